#pragma once

#include <stdexcept>
#include <string>

namespace syclemu::backend {

// What a backend throws, or stores in a failed event. Users see it as a sycl::exception with the
// errc of the same name.
class Error : public std::runtime_error {
 public:
  enum class Code {
    kRuntime,
    kKernel,
    kNdRange,
    kKernelArgument,
    kBuild,
    kInvalid,
    kMemoryAllocation,
    kFeatureNotSupported,
    kKernelNotSupported,
  };

  Error(Code code, const std::string& message) : std::runtime_error(message), code_(code) {}

  Code code() const { return code_; }

 private:
  Code code_;
};

}  // namespace syclemu::backend
