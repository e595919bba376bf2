#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace syclemu::compiler::spirv {

// In an image a device_global is only a key. Its value is in memory that the runtime allocates, so
// that all images share it. A kernel finds that memory by the key, in a table that it is passed.
struct DeviceGlobal {
  std::string symbol;  // The same in the host pass.
  std::uint64_t key;
  std::uint64_t bytes;
  std::uint64_t alignment;
};

// What becomes one backend::DeviceImage.
struct Image {
  std::unique_ptr<llvm::Module> module;  // Ready for llc. Its kernels keep their labels.
  std::vector<std::string> imports;      // Signatures of SYCL_EXTERNAL functions.
  std::vector<std::string> exports;
  std::vector<DeviceGlobal> device_globals;
  std::uint64_t aspects = 0;  // What its functions ask for with device_has.
  std::string spirv;          // Empty until llc has run.
};

// Splits a lowered module. Code that needs doubles, aspects, a sub-group size, a large closure or
// other sources gets an image of its own, so that what a device lacks stops no other kernel.
// Fails if a kernel or an exported function reaches something that a GPU cannot run.
llvm::Expected<std::vector<Image>> Split(llvm::Module& module);

}  // namespace syclemu::compiler::spirv
