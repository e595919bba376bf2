#pragma once

#include <array>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

#define SYCL_DEVICE_COPYABLE 1

namespace sycl {
namespace detail {

// DPC++'s name. Libraries such as XeTLA specialise it for whole families of types.
template <class T, class = void>
struct is_device_copyable_impl : std::is_trivially_copyable<T> {};

}  // namespace detail

template <class T>
struct is_device_copyable : detail::is_device_copyable_impl<T> {};

template <class T>
inline constexpr bool is_device_copyable_v = is_device_copyable<T>::value;

template <class T>
struct is_device_copyable<const T> : is_device_copyable<T> {};
template <class T>
struct is_device_copyable<volatile T> : is_device_copyable<T> {};
template <class T>
struct is_device_copyable<const volatile T> : is_device_copyable<T> {};

template <class T, size_t N>
struct is_device_copyable<std::array<T, N>>
    : std::bool_constant<N == 0 || is_device_copyable_v<T>> {};
template <class T>
struct is_device_copyable<std::optional<T>> : is_device_copyable<T> {};
template <class A, class B>
struct is_device_copyable<std::pair<A, B>>
    : std::bool_constant<is_device_copyable_v<A> && is_device_copyable_v<B>> {};
template <class... Ts>
struct is_device_copyable<std::tuple<Ts...>>
    : std::bool_constant<(is_device_copyable_v<Ts> && ...)> {};
template <class... Ts>
struct is_device_copyable<std::variant<Ts...>>
    : std::bool_constant<(is_device_copyable_v<Ts> && ...)> {};

}  // namespace sycl
