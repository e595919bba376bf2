// sycl_ext_oneapi_device_global. Its values are ordinary memory of the process, so it works on the
// emulator only.
#pragma once

#include <cstddef>
#include <memory>
#include <sycl/detail/device_global_copies.hpp>
#include <sycl/ext/oneapi/properties/properties.hpp>
#include <sycl/multi_ptr.hpp>
#include <type_traits>
#include <utility>

#include "runtime/intrinsics/scheduling.h"

namespace sycl::ext::oneapi::experimental {

struct device_image_scope_key : detail::CompileTimeKey {
  using value_t = property_value<device_image_scope_key>;
};
inline constexpr device_image_scope_key::value_t device_image_scope;

enum class host_access_enum { read, write, read_write, none };

struct host_access_key : detail::CompileTimeKey {
  template <host_access_enum Access>
  using value_t = property_value<host_access_key, std::integral_constant<host_access_enum, Access>>;
};
template <host_access_enum Access>
inline constexpr host_access_key::value_t<Access> host_access;
inline constexpr auto host_access_read = host_access<host_access_enum::read>;
inline constexpr auto host_access_write = host_access<host_access_enum::write>;
inline constexpr auto host_access_read_write = host_access<host_access_enum::read_write>;
inline constexpr auto host_access_none = host_access<host_access_enum::none>;

template <class T, class Properties = empty_properties_t>
class device_global {
  static_assert(std::is_trivially_destructible_v<T>, "A device_global is never destroyed");

 public:
  using element_type = std::remove_extent_t<T>;

  template <class... Args>
  constexpr explicit device_global(Args&&... args) : initial_{static_cast<Args&&>(args)...} {}
  constexpr device_global() : initial_() {}
  device_global(const device_global&) = delete;
  device_global& operator=(const device_global&) = delete;

  T& get() noexcept { return *InKernel(); }
  const T& get() const noexcept { return *InKernel(); }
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

  T* On(const void* device) const {
    return static_cast<T*>(instances_.On(device, std::addressof(initial_), sizeof(T), alignof(T)));
  }
  T* InKernel() const {
    T* const instance = On(syclemu::intrinsics::RunningDevice());
#ifdef SYCLEMU_CHECK
    syclemu::intrinsics::host::AllowHostMemory(instance, sizeof(T));
#endif
    return instance;
  }

  T initial_;
  mutable sycl::detail::DeviceGlobalInstances instances_;
};

template <class T, class Properties>
struct is_property_key_of<device_image_scope_key, device_global<T, Properties>> : std::true_type {};
template <class T, class Properties>
struct is_property_key_of<host_access_key, device_global<T, Properties>> : std::true_type {};

}  // namespace sycl::ext::oneapi::experimental
