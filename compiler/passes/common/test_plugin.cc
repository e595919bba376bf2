#include <llvm/Support/raw_ostream.h>

#include "compiler/passes/common/device_needs.h"
#include "compiler/passes/common/language_rules.h"
#include "compiler/passes/common/restrict.h"
#include "compiler/passes/common/test_plugin.h"

namespace syclemu::compiler {
namespace {

void PrintFaults(llvm::Module& module) { llvm::errs() << toString(CheckLanguageRules(module)); }

void PrintNeeds(llvm::Module& module) {
  NeedsFinder finder;
  for (llvm::Function* root : DeviceRoots(module)) {
    const DeviceNeeds needs = finder.Of(*root);
    llvm::errs() << root->getName() << ": aspects " << needs.aspects << ", fp64 " << needs.fp64
                 << ", imports " << needs.imports.size() << "\n";
  }
}

}  // namespace

void OfferPasses(llvm::PassBuilder& builder) {
  OfferPass(builder, "language-rules", PrintFaults);
  OfferPass(builder, "restrict", DropRestrictAroundBarriers);
  OfferPass(builder, "device-needs", PrintNeeds);
}

}  // namespace syclemu::compiler
