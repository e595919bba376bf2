// What a kernel, or an exported function, needs of the device that runs it.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Module.h>

#include <cstdint>

#include "compiler/passes/common/call_graph.h"

namespace syclemu::compiler {

// Each function with device_has starts with a call of this, whose argument is a bit for each
// aspect.
inline constexpr llvm::StringLiteral kRequireAspects = "__syclemu_require_aspects";

struct DeviceNeeds {
  uint64_t aspects = 0;
  bool fp64 = false;
  bool xe_operations = false;
  llvm::SetVector<llvm::Function*> imports;  // Whose needs are known only after linking.
};

// Like DPC++, it judges unoptimised code, so `x * 0.5` needs fp64 at every optimisation level.
class NeedsFinder {
 public:
  DeviceNeeds Of(llvm::Function& root);

 private:
  bool UsesDouble(const llvm::Function& function);

  CallGraph graph_;
  llvm::DenseMap<const llvm::Function*, bool> uses_double_;
};

}  // namespace syclemu::compiler
