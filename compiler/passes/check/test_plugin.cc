#include "compiler/passes/common/test_plugin.h"
#include "compiler/passes/check/check.h"

namespace syclemu::compiler {

void OfferPasses(llvm::PassBuilder& builder) {
  OfferPass(builder, "check-device-code", AddChecksToDeviceCode);
  OfferPass(builder, "check-optimized-code", AddChecksToOptimizedCode);
}

}  // namespace syclemu::compiler
