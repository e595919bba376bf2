#include "compiler/passes/spirv/level_zero.h"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>

#include <optional>
#include <string>
#include <utility>

#include "compiler/passes/spirv/c_library.h"
#include "compiler/passes/spirv/embedding.h"
#include "compiler/passes/spirv/integer_widths.h"
#include "compiler/passes/spirv/legalise.h"
#include "compiler/passes/spirv/markers.h"
#include "compiler/passes/spirv/pointee_types.h"
#include "compiler/passes/spirv/spin_waits.h"
#include "compiler/passes/spirv/spirv_repair.h"
#include "compiler/passes/spirv/splitting.h"

namespace syclemu::compiler {
namespace {

// Intel's older drivers lack instructions of later versions.
constexpr char kTarget[] = "-mtriple=spirv64v1.2-unknown-unknown";
constexpr char kExtensions[] =
    "--spirv-ext=+SPV_INTEL_subgroups,+SPV_KHR_bit_instructions,"
    "+SPV_EXT_shader_atomic_float_add,+SPV_EXT_relaxed_printf_string_address_space,"
    "+SPV_INTEL_2d_block_io,+SPV_INTEL_subgroup_matrix_multiply_accumulate,"
    "+SPV_INTEL_split_barrier,+SPV_INTEL_bfloat16_conversion,+SPV_INTEL_tensor_float32_conversion";

struct TemporaryFile {
  std::error_code Create(llvm::StringRef suffix) {
    const std::error_code error = llvm::sys::fs::createTemporaryFile("syclemu", suffix, path);
    remover.setFile(path, !error);
    return error;
  }

  std::string Contents() const {
    const auto buffer = llvm::MemoryBuffer::getFile(path);
    return buffer ? (*buffer)->getBuffer().str() : "";
  }

  llvm::SmallString<128> path;
  llvm::FileRemover remover;
};

// LLVM's SPIR-V backend aborts on what it cannot compile, so it runs in a process of its own.
llvm::Expected<std::string> RunLlc(llvm::StringRef llc, const llvm::Module& module) {
  TemporaryFile input;
  TemporaryFile output;
  TemporaryFile log;
  for (const std::error_code error :
       {input.Create("bc"), output.Create("spv"), log.Create("log")}) {
    if (error) return llvm::createStringError("cannot make a temporary file: " + error.message());
  }
  if (llvm::Error error = llvm::writeToOutput(input.path, [&module](llvm::raw_ostream& out) {
        llvm::WriteBitcodeToFile(module, out);
        return llvm::Error::success();
      })) {
    return error;
  }
  std::string failure;
  if (llvm::sys::ExecuteAndWait(
          llc, {llc, "-O0", kTarget, kExtensions, "-filetype=obj", input.path, "-o", output.path},
          std::nullopt, {std::nullopt, std::nullopt, log.path.str()}, 0, 0, &failure) != 0) {
    return llvm::createStringError(
        llc + " could not compile the device code to SPIR-V: " + failure + "\n" + log.Contents());
  }
  return spirv::WithValidConstantPointers(output.Contents());
}

}  // namespace

llvm::Expected<std::unique_ptr<llvm::Module>> CompileForLevelZero(llvm::Module& optimised,
                                                                  llvm::StringRef llc,
                                                                  const llvm::Triple& host_triple,
                                                                  llvm::StringRef host_layout) {
  spirv::Legalise(optimised);
  spirv::LowerCLibrary(optimised);
  spirv::LowerMarkers(optimised);
  spirv::RefuseSpinWaits(optimised);
  spirv::WidenIntegers(optimised);
  spirv::SteerPointeeTypes(optimised);
  llvm::Expected<std::vector<spirv::Image>> images = spirv::Split(optimised);
  if (!images) return images.takeError();

  // A rewritten source is in a temporary folder, whose name must not reach the object.
  auto host = std::make_unique<llvm::Module>(
      llvm::sys::path::filename(optimised.getSourceFileName()), optimised.getContext());
  host->setTargetTriple(host_triple);
  host->setDataLayout(host_layout);
  for (spirv::Image& image : *images) {
    if (llvm::Error error = RunLlc(llc, *image.module).moveInto(image.spirv)) return error;
    spirv::Embed(image, *host);
  }
  return host;
}

}  // namespace syclemu::compiler
