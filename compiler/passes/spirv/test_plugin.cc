#include <llvm/IR/Verifier.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include "compiler/passes/common/test_plugin.h"
#include "compiler/passes/spirv/c_library.h"
#include "compiler/passes/spirv/integer_widths.h"
#include "compiler/passes/spirv/legalise.h"
#include "compiler/passes/spirv/level_zero.h"
#include "compiler/passes/spirv/markers.h"
#include "compiler/passes/spirv/pointee_types.h"
#include "compiler/passes/spirv/spin_waits.h"
#include "compiler/passes/spirv/splitting.h"

namespace syclemu::compiler::spirv {
namespace {

// Shows a new module, which opt would neither verify nor print.
void Show(const llvm::Module& module) {
  if (llvm::verifyModule(module, &llvm::errs())) llvm::errs() << "Broken module\n";
  llvm::errs() << module;
}

void ShowImages(llvm::Module& module) {
  llvm::Expected<std::vector<Image>> images = Split(module);
  if (!images) return llvm::logAllUnhandledErrors(images.takeError(), llvm::errs());
  for (const Image& image : *images) {
    llvm::errs() << "image: aspects " << image.aspects << "\n";
    for (const std::string& name : image.imports) llvm::errs() << "imports " << name << "\n";
    for (const std::string& name : image.exports) llvm::errs() << "exports " << name << "\n";
    Show(*image.module);
  }
  llvm::errs() << "end of images\n";
}

// Splits once for each kernel and exported function, so that one file can test many refusals.
void ShowRefusals(llvm::Module& module) {
  while (!module.empty()) {
    llvm::logAllUnhandledErrors(Split(module).takeError(), llvm::errs());
    if (!module.begin()->use_empty()) return;
    module.begin()->eraseFromParent();
  }
}

void ShowHostModule(llvm::Module& module) {
  llvm::SmallString<128> llc(llvm::sys::fs::getMainExecutable(nullptr, nullptr));
  llvm::sys::path::remove_filename(llc);
  llvm::sys::path::append(llc, "llc-22");
  auto host =
      CompileForLevelZero(module, llc, llvm::Triple("x86_64-unknown-linux-gnu"), "e-i64:64");
  if (!host) return llvm::logAllUnhandledErrors(host.takeError(), llvm::errs());
  Show(**host);
}

}  // namespace
}  // namespace syclemu::compiler::spirv

void syclemu::compiler::OfferPasses(llvm::PassBuilder& builder) {
  using namespace spirv;
  OfferPass(builder, "legalise", Legalise);
  OfferPass(builder, "c-library", LowerCLibrary);
  OfferPass(builder, "markers", LowerMarkers);
  OfferPass(builder, "spin-waits", RefuseSpinWaits);
  OfferPass(builder, "integer-widths", WidenIntegers);
  OfferPass(builder, "pointee-types", SteerPointeeTypes);
  OfferPass(builder, "show-images", ShowImages);
  OfferPass(builder, "show-refusals", ShowRefusals);
  OfferPass(builder, "show-host-module", ShowHostModule);
}
