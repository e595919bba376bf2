#pragma once

#include <filesystem>
#include <string>

#include "tools/driver/precompiled_header.h"
#include "tools/driver/system.h"

namespace syclemu::driver {

// Compiles sources a second time, to SPIR-V. The host pass must use the same clang, since other
// compilers name lambdas and lay out their captures differently.
class DevicePass {
 public:
  // Installs the pinned clang if this is its first use. It takes the C++ library of
  // `host_compiler`.
  DevicePass(const std::filesystem::path& prefix, const Arguments& host_compiler, Runner& runner);

  const Arguments& clang() const { return clang_; }

  // Returns what to add to the host pass's `options` for it to embed the source's images.
  // The source starts with `headers`, which are precompiled in `cache`.
  Arguments Compile(const std::string& source, const Arguments& options, const Arguments& headers,
                    HeaderCache& cache);

 private:
  std::string CompileToIr(const std::string& source, const Arguments& options,
                          const Arguments& headers, HeaderCache& cache);
  std::string CompileToSpirv(const std::string& ir);

  Runner& runner_;
  std::filesystem::path programs_;
  Arguments clang_;
};

}  // namespace syclemu::driver
