#include <llvm/Support/raw_ostream.h>

#include "compiler/passes/common/test_plugin.h"
#include "compiler/passes/xe/batching.h"
#include "compiler/passes/xe/lowering.h"

namespace syclemu::compiler {

void OfferPasses(llvm::PassBuilder& builder) {
  OfferPass(builder, "batches", BatchXeOperations);
  OfferPass(builder, "xe",
            [](llvm::Module& module) { llvm::errs() << toString(LowerXeOperations(module)); });
}

}  // namespace syclemu::compiler
