#include "compiler/passes/vector/vector_form.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <climits>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "compiler/passes/common/form_branches.h"
#include "compiler/passes/common/labels.h"
#include "compiler/passes/vector/barriers.h"
#include "compiler/passes/vector/built_ins.h"
#include "compiler/passes/vector/division.h"
#include "compiler/passes/vector/entry_point.h"
#include "compiler/passes/vector/item_function.h"
#include "compiler/passes/vector/legalise.h"
#include "compiler/passes/vector/memory_access.h"
#include "compiler/passes/vector/obstacles.h"
#include "compiler/passes/vector/private_memory.h"
#include "compiler/passes/vector/widening.h"

namespace syclemu::compiler {
namespace {

#define SYCLEMU_COMBINE "instcombine<no-verify-fixpoint>"

constexpr char kInline[] =
    "cgscc(devirt<4>(inline<only-mandatory>,function(sroa,early-cse,simplifycfg))),globaldce";
constexpr char kSimplify[] = "lower-expect,sroa,early-cse,simplifycfg," SYCLEMU_COMBINE;
// None of these copies a block for the sake of a branch, which would keep lanes from rejoining.
constexpr char kOptimiseItem[] =
    "lower-constant-intrinsics,sroa,early-cse<memssa>,correlated-propagation,"
    "simplifycfg," SYCLEMU_COMBINE ",loop-mssa(loop-rotate,licm),simplifycfg," SYCLEMU_COMBINE
    ",loop(loop-deletion,loop-unroll-full),sroa,gvn,sccp,correlated-propagation," SYCLEMU_COMBINE
    ",dse,loop-mssa(licm),adce,simplifycfg," SYCLEMU_COMBINE
    ",infer-alignment,scalarizer<load-store>";
constexpr char kTidyItem[] = "instsimplify,adce,lower-switch,unreachableblockelim";
constexpr char kNormaliseLoops[] = "fix-irreducible,loop-simplify,lcssa";
constexpr char kTidyVector[] =
    "simplifycfg,mem2reg,early-cse,adce,simplifycfg," SYCLEMU_COMBINE ",simplifycfg,adce";
constexpr char kOptimiseVector[] =
    "sroa,early-cse<memssa>,simplifycfg," SYCLEMU_COMBINE
    ",loop-mssa(licm),loop(indvars,loop-deletion,loop-unroll-full),sroa,early-cse<memssa>,"
    "jump-threading,correlated-propagation,simplifycfg," SYCLEMU_COMBINE
    ",loop-mssa(loop-rotate,licm),loop(indvars,loop-deletion,loop-unroll-full),sroa,"
    "gvn," SYCLEMU_COMBINE ",dse,loop-mssa(licm),adce,simplifycfg,loop-sink";

#undef SYCLEMU_COMBINE

// LLVM must not move, merge or copy what lanes do together.
void DescribeBuiltIns(llvm::Module& module) {
  for (llvm::Function& function : module) {
    const llvm::StringRef name = function.getName();
    function.setConvergent();
    if (!function.isDeclaration() && !function.isVarArg()) {
      function.addFnAttr(llvm::Attribute::AlwaysInline);
    }
    if (name == built_in::kShuffle || name == built_in::kGroupScratch) {
      function.setOnlyAccessesInaccessibleMemory();
      function.setWillReturn();
    } else if (name == built_in::kStaticLocal) {
      function.setDoesNotAccessMemory();
      function.setWillReturn();
      function.setNotConvergent();
    } else if (function.isDeclaration() && name != built_in::kGroupBarrier &&
               name != built_in::kActiveLanes && name != built_in::kOrderLanes &&
               name != built_in::kKeepInStep) {
      function.setNotConvergent();
    }
  }
}

std::string ObstacleInShape(llvm::Function& body, const LaunchShape& shape) {
  const auto calls = [&](llvm::StringRef name) { return !built_in::CallsOf(body, name).empty(); };
  if (!HasGroups(body) &&
      (UsesSubGroups(body) || calls(built_in::kGroupBarrier) || calls(built_in::kStaticLocal))) {
    return "it uses a work-group, and its launch has none";
  }
  return UsesSubGroups(body) && shape.sub_group_size < 8 ? "its sub-groups have under 8 lanes" : "";
}

void InlineAllInto(llvm::ArrayRef<llvm::Function*> roots, const Optimiser& optimiser) {
  llvm::Module& module = *roots.front()->getParent();
  DescribeBuiltIns(module);
  for (llvm::Function* root : roots) {
    root->removeFnAttr(llvm::Attribute::AlwaysInline);
    root->setLinkage(llvm::GlobalValue::ExternalLinkage);
  }
  optimiser.Run(module, kInline);
  for (llvm::Function* root : roots) root->setLinkage(llvm::GlobalValue::InternalLinkage);
}

llvm::Function* PrepareItem(llvm::Function& body, const LaunchShape& shape,
                            const VectorLayout& layout, const Optimiser& optimiser) {
  llvm::Function& item = *MakeItemFunction(body, shape, layout);
  optimiser.Run(item, kSimplify);
  ExpandMemoryCalls(item);
  optimiser.Run(item, kOptimiseItem);
  ExpandMemoryCalls(item);
  Legalise(item);
  optimiser.Run(item, kTidyItem);
  if (shape.survives_bad_divisions != 0) SurviveBadDivisions(item);
  optimiser.Run(item, kNormaliseLoops);
  return &item;
}

struct VectorFunction {
  llvm::Function* function;
  VectorLayout layout;
};

// `body` has had its callees inlined.
llvm::Expected<VectorFunction> Vectorise(llvm::Function& body, const LaunchShape& shape,
                                         Target target, const Optimiser& optimiser) {
  ChooseForm(body, /*is_vector=*/true);
  optimiser.Run(body, kSimplify);
  std::string obstacle = ObstacleInShape(body, shape);
  if (!obstacle.empty()) return llvm::createStringError(obstacle);

  VectorLayout layout = ChooseLayout(body, shape, target, UINT_MAX);
  llvm::Function* item = PrepareItem(body, shape, layout, optimiser);
  obstacle = ObstacleInInstructions(*item);
  if (obstacle.empty()) obstacle = ObstacleInLoops(*item);
  if (!obstacle.empty()) return llvm::createStringError(obstacle);
  const VectorLayout narrow = ChooseLayout(body, shape, target, MostLanesForMemory(*item, layout));
  if (narrow.width < layout.width) {
    llvm::Function* const narrow_item = PrepareItem(body, shape, narrow, optimiser);
    if (ObstacleInInstructions(*narrow_item).empty())
      std::tie(item, layout) = std::tie(narrow_item, narrow);
  }
  PlacePrivateMemory(*item, layout);
  optimiser.Run(*item, kNormaliseLoops);

  llvm::Function* const vector = Widen(*item, layout);
  vector->addFnAttr(llvm::Attribute::AlwaysInline);
  optimiser.Run(*vector, kTidyVector);
  return VectorFunction{vector, layout};
}

// The only function that an inner loop calls.
llvm::Function* BodyOf(llvm::Function& loop) {
  for (llvm::Instruction& instruction : llvm::instructions(loop)) {
    const auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    if (call != nullptr && call->getIntrinsicID() == llvm::Intrinsic::not_intrinsic) {
      return call->getCalledFunction();
    }
  }
  return nullptr;
}

}  // namespace

llvm::Expected<int> VectoriseInnerLoops(llvm::Function& root, const LaunchShape& shape,
                                        Target target, const Optimiser& optimiser) {
  std::vector<llvm::Function*> kept = {&root};
  std::vector<std::pair<llvm::Function*, llvm::Function*>> loops;
  for (llvm::Function& loop : *root.getParent()) {
    if (label::Value(loop, label::kIntrinsic) != "ForEachIndependent") continue;
    loops.emplace_back(&loop, BodyOf(loop));
    kept.insert(kept.end(), {&loop, loops.back().second});
    const std::string obstacle = ObstacleInCalls(*loops.back().second);
    if (!obstacle.empty()) return llvm::createStringError(obstacle);
  }
  if (loops.empty()) return 0;
  if (IsTooLongToInline(root)) return llvm::createStringError("it is too long");
  InlineAllInto(kept, optimiser);
  llvm::Error obstacles = llvm::Error::success();
  for (const auto& [loop, body] : loops) {
    llvm::ValueToValueMapTy unused;
    auto vector = Vectorise(*llvm::CloneFunction(body, unused), shape, target, optimiser);
    if (vector) {
      RewriteInnerLoop(*loop, *vector->function, vector->layout);
    } else {
      obstacles = joinErrors(std::move(obstacles), vector.takeError());
    }
    loop->addFnAttr(llvm::Attribute::AlwaysInline);
  }
  if (obstacles) return obstacles;
  return static_cast<int>(loops.size());
}

llvm::Expected<llvm::Function*> MakeVectorForm(llvm::Function& body, const LaunchShape& shape,
                                               Target target, const Optimiser& optimiser) {
  llvm::Module& module = *body.getParent();
  const std::string obstacle = ObstacleInCalls(body);
  if (!obstacle.empty()) return llvm::createStringError(obstacle);
  InlineAllInto(&body, optimiser);
  auto result = Vectorise(body, shape, target, optimiser);
  if (!result) return result.takeError();
  // What is still a function is called through a pointer, by the emulator and for one work-item.
  for (llvm::Function& function : module) ChooseForm(function, /*is_vector=*/false);
  llvm::StripDebugInfo(module);
  llvm::Function& vector = *result->function;
  const VectorLayout& layout = result->layout;
  llvm::Function* entry = nullptr;
  if (HasGroups(body)) {
    optimiser.Run(vector, kNormaliseLoops);
    LoopOverVectors(vector, layout.vectors());
    entry = LoopOverGroups(vector);
  } else {
    entry = LoopOverRange(vector, shape, layout);
  }
  optimiser.Run(module, "globaldce");
  optimiser.Run(*entry, kOptimiseVector);
  return entry;
}

}  // namespace syclemu::compiler
