// sycl_ext_oneapi_device_global: a variable that has one value on each device.
#pragma once

#include <cstddef>
#include <cstdint>
#include <sycl/detail/device_global_copies.hpp>
#include <sycl/ext/oneapi/device_global/properties.hpp>
#include <sycl/multi_ptr.hpp>
#include <type_traits>
#include <utility>

#include "runtime/intrinsics/work_item.h"

namespace sycl::detail {

#ifdef SYCLEMU_SPIRV

// The device pass finds variables by this type, and gives each its key. The empty array tells it
// the value's size and alignment. See compiler/passes/spirv/splitting.cc.
template <class T>
struct DeviceGlobalStorage {
  template <class... Args>
  constexpr explicit DeviceGlobalStorage(std::in_place_t, Args&&...) {}

  T* On(const device&) const { return nullptr; }  // Host code is merely parsed in this pass.
  T* InKernel() const { return static_cast<T*>(__syclemu_device_global(&key)); }

  mutable uint64_t key = 0;
  char shape[0][sizeof(T)][alignof(T)] = {};
};

#else

template <class T>
struct DeviceGlobalStorage {
  constexpr explicit DeviceGlobalStorage(std::in_place_t) : initial() {}
  template <class... Args>
  constexpr explicit DeviceGlobalStorage(std::in_place_t, Args&&... args)
      : initial{static_cast<Args&&>(args)...} {}

  T* On(const device& dev) const {
    return static_cast<T*>(instances.On(dev, sizeof(T), alignof(T)));
  }
  T* InKernel() const {
    return static_cast<T*>(
        instances.OnEmulated(syclemu::intrinsics::host::CurrentDevice(), sizeof(T), alignof(T)));
  }

  mutable DeviceGlobalInstances instances;
  T initial;
};

#endif

}  // namespace sycl::detail

namespace sycl::ext::oneapi::experimental {

template <class T, class Properties = empty_properties_t>
class device_global {
  static_assert(std::is_trivially_destructible_v<T>, "A device_global is never destroyed");

 public:
  using element_type = std::remove_extent_t<T>;

  constexpr device_global() : storage_(std::in_place) {}
  template <class... Args>
  constexpr explicit device_global(Args&&... args)
      : storage_(std::in_place, static_cast<Args&&>(args)...) {}

  device_global(const device_global&) = delete;
  device_global& operator=(const device_global&) = delete;

  T& get() noexcept { return *storage_.InKernel(); }
  const T& get() const noexcept { return *storage_.InKernel(); }
  operator T&() noexcept { return get(); }
  operator const T&() const noexcept { return get(); }

  device_global& operator=(const T& value) noexcept {
    get() = value;
    return *this;
  }

  template <class U = T>
  auto operator[](std::ptrdiff_t index) noexcept -> decltype(std::declval<U&>()[index]) {
    return get()[index];
  }
  template <class U = T>
  auto operator[](std::ptrdiff_t index) const noexcept
      -> decltype(std::declval<const U&>()[index]) {
    return get()[index];
  }
  T& operator->() noexcept { return get(); }
  const T& operator->() const noexcept { return get(); }

  template <access::decorated IsDecorated>
  global_ptr<T, IsDecorated> get_multi_ptr() noexcept {
    return global_ptr<T, IsDecorated>(&get());
  }
  template <access::decorated IsDecorated>
  global_ptr<const T, IsDecorated> get_multi_ptr() const noexcept {
    return global_ptr<const T, IsDecorated>(&get());
  }

  template <class Key>
  static constexpr bool has_property() {
    return Properties::template has_property<Key>();
  }
  template <class Key>
  static constexpr auto get_property() {
    return Properties::template get_property<Key>();
  }

 private:
  template <class Derived, class After>
  friend class sycl::detail::DeviceGlobalCopies;

  static constexpr bool AllowsHost([[maybe_unused]] bool writes) {
    if constexpr (has_property<host_access_key>()) {
      constexpr host_access_enum kAllowed = decltype(get_property<host_access_key>())::value;
      return kAllowed == host_access_enum::read_write ||
             kAllowed == (writes ? host_access_enum::write : host_access_enum::read);
    }
    return true;
  }

  sycl::detail::DeviceGlobalStorage<std::remove_const_t<T>> storage_;
};

}  // namespace sycl::ext::oneapi::experimental
