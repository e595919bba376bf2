// The properties of a device_global. Only host_access has an effect.
#pragma once

#include <sycl/ext/oneapi/properties/properties.hpp>
#include <type_traits>

namespace sycl::ext::oneapi::experimental {

template <class T, class Properties>
class device_global;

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

enum class init_mode_enum { reprogram, reset };

struct init_mode_key : detail::CompileTimeKey {
  template <init_mode_enum Trigger>
  using value_t = property_value<init_mode_key, std::integral_constant<init_mode_enum, Trigger>>;
};
template <init_mode_enum Trigger>
inline constexpr init_mode_key::value_t<Trigger> init_mode;
inline constexpr auto init_mode_reprogram = init_mode<init_mode_enum::reprogram>;
inline constexpr auto init_mode_reset = init_mode<init_mode_enum::reset>;

struct implement_in_csr_key : detail::CompileTimeKey {
  template <bool Enable>
  using value_t = property_value<implement_in_csr_key, std::bool_constant<Enable>>;
};
template <bool Enable>
inline constexpr implement_in_csr_key::value_t<Enable> implement_in_csr;
inline constexpr auto implement_in_csr_on = implement_in_csr<true>;
inline constexpr auto implement_in_csr_off = implement_in_csr<false>;

template <class T, class Properties>
struct is_property_key_of<device_image_scope_key, device_global<T, Properties>> : std::true_type {};
template <class T, class Properties>
struct is_property_key_of<host_access_key, device_global<T, Properties>> : std::true_type {};
template <class T, class Properties>
struct is_property_key_of<init_mode_key, device_global<T, Properties>> : std::true_type {};
template <class T, class Properties>
struct is_property_key_of<implement_in_csr_key, device_global<T, Properties>> : std::true_type {};

}  // namespace sycl::ext::oneapi::experimental
