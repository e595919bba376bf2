#include "compiler/passes/item/lock_step.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "compiler/passes/common/call_graph.h"
#include "compiler/passes/common/labels.h"
#include "compiler/passes/item/flat_copy.h"
#include "compiler/passes/item/shared_accesses.h"
#include "compiler/passes/item/step_points.h"

namespace syclemu::compiler {
namespace {

// Declared in runtime/intrinsics/host/services.h.
constexpr llvm::StringLiteral kKeepInStep = "syclemu_keep_in_step";
// Lanes inside a function of another source are behind those that have returned from it.
constexpr uint32_t kFirstPositionOfKernels = uint32_t{1} << 30;

struct Step {
  llvm::ArrayRef<llvm::Instruction*> path;
  uint32_t position;
  bool needs_local_memory;
};

// A quick test that spares most kernels the analysis.
bool MayShareMemory(CallGraph& graph, llvm::Function& kernel) {
  return llvm::any_of(graph.Reach(&kernel), [](const auto& entry) {
    const llvm::Function& function = *entry.first;
    if (label::Has(function, label::kIntrinsic)) {
      return GivesLocalMemory(label::Value(function, label::kIntrinsic));
    }
    return IsImport(function) ||
           llvm::any_of(llvm::instructions(function), [](auto& i) { return i.isVolatile(); });
  });
}

void InsertStep(llvm::Instruction& before, const Step& step) {
  llvm::IRBuilder<> builder(&before);
  const llvm::FunctionCallee keep_in_step = before.getModule()->getOrInsertFunction(
      kKeepInStep, builder.getVoidTy(), builder.getInt32Ty(), builder.getInt32Ty());
  builder
      .CreateCall(keep_in_step,
                  {builder.getInt32(step.position), builder.getInt32(step.needs_local_memory)})
      ->setDoesNotThrow();
}

llvm::Function* CopyWithSteps(llvm::Function& function, llvm::ArrayRef<Step> steps) {
  llvm::ValueToValueMapTy copies;
  llvm::Function* const copy = llvm::CloneFunction(&function, copies);
  copy->setLinkage(llvm::GlobalValue::InternalLinkage);
  copy->removeFnAttr(label::kExternal);
  llvm::MapVector<llvm::Instruction*, std::vector<Step>> steps_by_call;
  for (Step step : steps) {
    auto* const instruction = llvm::cast<llvm::Instruction>(copies[step.path.consume_front()]);
    if (step.path.empty()) {
      InsertStep(*instruction, step);
    } else {
      steps_by_call[instruction].push_back(step);
    }
  }
  for (const auto& [instruction, inner_steps] : steps_by_call) {
    auto& call = llvm::cast<llvm::CallBase>(*instruction);
    call.setCalledFunction(CopyWithSteps(*call.getCalledFunction(), inner_steps));
  }
  return copy;
}

}  // namespace

std::vector<llvm::Function*> InLockStep(llvm::ArrayRef<LockStepRoot> roots) {
  CallGraph graph;
  FlatCopies flat;
  std::vector<llvm::Function*> results;
  for (const auto& [function, is_kernel] : roots) {
    std::vector<StepPoint> points;
    if (!is_kernel || MayShareMemory(graph, *function)) {
      points = FindStepPoints(flat.Of(*function), is_kernel);
    }
    std::vector<CallPath> paths;
    paths.reserve(points.size());
    std::vector<Step> steps;
    for (const StepPoint& point : points) {
      const CallPath& path = paths.emplace_back(flat.OriginOf(*point.before));
      if (path.empty()) continue;
      steps.push_back({path, point.position + (is_kernel ? kFirstPositionOfKernels : 0),
                       point.needs_local_memory});
    }
    results.push_back(steps.empty() ? function : CopyWithSteps(*function, steps));
  }
  return results;
}

}  // namespace syclemu::compiler
