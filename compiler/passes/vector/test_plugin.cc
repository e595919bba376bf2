#include <llvm/Support/raw_ostream.h>

#include "compiler/passes/common/test_plugin.h"
#include "compiler/passes/vector/barriers.h"
#include "compiler/passes/vector/obstacles.h"
#include "compiler/passes/vector/private_memory.h"
#include "compiler/passes/vector/slow_masks.h"
#include "compiler/passes/vector/widening.h"

namespace syclemu::compiler {
namespace {

constexpr VectorLayout kLayout = {
    .width = 8, .segment = 8, .target = {.has_avx512 = true}, .items = 32};

template <void (*Pass)(llvm::Function&)>
void OnEachFunction(llvm::Module& module) {
  std::vector<llvm::Function*> defined;
  for (llvm::Function& function : module) {
    if (!function.isDeclaration()) defined.push_back(&function);
  }
  for (llvm::Function* function : defined) Pass(*function);
}

void Replace(llvm::Function& item) {
  Widen(item, kLayout)->takeName(&item);
  item.eraseFromParent();
}
void PlaceVariables(llvm::Function& item) { PlacePrivateMemory(item, kLayout); }
void SplitAtBarriers(llvm::Function& vector) { LoopOverVectors(vector, kLayout.vectors()); }
void PrintObstacle(llvm::Function& item) {
  llvm::errs() << item.getName() << ": [" << ObstacleInLoops(item) << "]\n";
}
void BypassForAmd(llvm::Module& module) { BypassSlowMasks(module, {.is_amd = true}); }

}  // namespace

void OfferPasses(llvm::PassBuilder& builder) {
  OfferPass(builder, "widen", OnEachFunction<Replace>);
  OfferPass(builder, "private-memory", OnEachFunction<PlaceVariables>);
  OfferPass(builder, "barriers", OnEachFunction<SplitAtBarriers>);
  OfferPass(builder, "slow-masks", BypassForAmd);
  OfferPass(builder, "waiting-loops", OnEachFunction<PrintObstacle>);
}

}  // namespace syclemu::compiler
