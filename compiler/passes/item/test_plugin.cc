#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/raw_ostream.h>

#include "compiler/passes/common/test_plugin.h"
#include "compiler/passes/item/floating_point.h"
#include "compiler/passes/item/host_link.h"
#include "compiler/passes/item/item_form.h"

namespace syclemu::compiler {
namespace {

// The device's module is in the file whose name is the host's with ".device" added.
void LinkDeviceFile(llvm::Module& host) {
  llvm::SMDiagnostic error;
  auto device = llvm::parseIRFile(host.getModuleIdentifier() + ".device", error, host.getContext());
  if (device == nullptr) return error.print("", llvm::errs());
  llvm::errs() << toString(LinkIntoHost(host, std::move(device), nullptr));
}

}  // namespace

void OfferPasses(llvm::PassBuilder& builder) {
  OfferPass(builder, "item-form", [](llvm::Module& module) { MakeItemForm(module, true); });
  OfferPass(builder, "floating-point", PinFloatingPoint);
  OfferPass(builder, "host-link", LinkDeviceFile);
}

}  // namespace syclemu::compiler
