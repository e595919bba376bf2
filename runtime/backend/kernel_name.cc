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
  // A lambda with attributes is wrapped as Attributed<LAMBDA, AttributeList<...>>.
  if (constexpr std::string_view kWrapper = "sycl::detail::Attributed<";
      name.starts_with(kWrapper)) {
    name.remove_prefix(kWrapper.size());
    name = name.substr(0, name.rfind(", sycl::detail::AttributeList<"));
  }
  return std::string(name);
}

}  // namespace syclemu::backend
