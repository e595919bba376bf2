// sycl_ext_oneapi_work_group_static: an object in local memory for each declaration.
#pragma once

#include <sycl/detail/position.hpp>
#include <type_traits>

#include "runtime/intrinsics/work_item.h"

namespace sycl::ext::oneapi::experimental {

template <class T>
class work_group_static final {
  static_assert(std::is_trivially_default_constructible_v<T> && std::is_trivially_destructible_v<T>,
                "work_group_static neither constructs nor destroys its object");

 public:
  template <class U = T, int Use = sycl::detail::intrinsics::NextUse<U>()>
  SYCLEMU_INLINE constexpr work_group_static(SYCLEMU_CALL_SITE)
      : site_(sycl::detail::intrinsics::LocalSite::Numbered<T, Use>(site)) {}
  work_group_static(const work_group_static&) = delete;
  work_group_static& operator=(const work_group_static&) = delete;

  SYCLEMU_INLINE T* operator&() const noexcept {
#ifdef SYCLEMU_CHECK
    sycl::detail::intrinsics::host::AllowHostMemory(this, sizeof(*this));
#endif
#ifdef SYCLEMU_SPIRV
    // The site of a variable with static storage is no constant to the optimiser.
    return sycl::detail::intrinsics::spirv::Generic<T>(
        __syclemu_static_local(site_.call.location, sizeof(T), alignof(T), this));
#else
    return sycl::detail::intrinsics::StaticLocalMemory<T>(site_.key, site_.call, site_.unit);
#endif
  }
  SYCLEMU_INLINE operator T&() const noexcept { return *operator&(); }

  template <class U = T, std::enable_if_t<!std::is_array_v<U>, int> = 0>
  const work_group_static& operator=(  // NOLINT(misc-unconventional-assign-operator)
      const T& value) const noexcept {
    *operator&() = value;
    return *this;
  }

 private:
  sycl::detail::intrinsics::LocalSite site_;
};

}  // namespace sycl::ext::oneapi::experimental
