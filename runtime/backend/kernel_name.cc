#include "runtime/backend/kernel_name.h"

#include <string_view>

namespace syclemu::backend {

std::string KernelName(const Kernel& kernel) {
  // g++ writes "f() [with Name = X]" and clang "f() [Name = X]".
  std::string_view name = kernel.signature;
  if (const size_t equals = name.find(" = "); equals != std::string_view::npos) {
    name.remove_prefix(equals + 3);
    name.remove_suffix(1);
  }
  return std::string(name);
}

}  // namespace syclemu::backend
