// Lists a program's kernels as it loads, so that kernel bundles know them before any launch.
#pragma once

#include "runtime/backend/kernel.h"

namespace sycl::detail {

// Its address stands for the name, which may be an incomplete type.
template <class Name>
inline constexpr char kKernelNameTag = 0;

struct KernelRegistration {
  using Describe = const syclemu::backend::Kernel& (*)();

  KernelRegistration(const void* name, Describe describe) noexcept;
  KernelRegistration(const KernelRegistration&) = delete;
  KernelRegistration& operator=(const KernelRegistration&) = delete;
  ~KernelRegistration();

  const void* name;
  Describe describe;
  KernelRegistration* previous = nullptr;
  KernelRegistration* next = nullptr;
};

// Each shared library has its own, whose destructor tells the runtime of a dlclose.
template <class Name, KernelRegistration::Describe Describe>
[[gnu::visibility("hidden")]] inline KernelRegistration registered_kernel(&kKernelNameTag<Name>,
                                                                          Describe);

}  // namespace sycl::detail
