#pragma once

#include <cstddef>
#include <sycl/ext/oneapi/bfloat16.hpp>
#include <sycl/half_type.hpp>
#include <type_traits>

namespace syclcompat {

template <class T>
struct type_identity {
  using type = T;
};
template <class T>
using type_identity_t = typename type_identity<T>::type;

// What is added to a T.
template <class T>
struct arith : std::conditional<std::is_pointer_v<T>, std::ptrdiff_t, T> {};
template <class T>
using arith_t = typename arith<T>::type;

template <auto F, class... Args>
struct device_fn_invocable : std::is_invocable<decltype(F), Args...> {};
template <auto F, class... Args>
struct device_fn_lmem_invocable : device_fn_invocable<F, Args..., char*> {};

template <class LaunchPolicy, auto F, class... Args>
inline constexpr bool args_compatible =
    LaunchPolicy::HasLocalMem ? device_fn_lmem_invocable<F, Args...>::value
                              : device_fn_invocable<F, Args...>::value;

template <class T>
inline constexpr bool is_floating_point_v =
    std::is_floating_point_v<T> || std::is_same_v<T, sycl::half> ||
    std::is_same_v<T, sycl::ext::oneapi::bfloat16>;
template <class T>
struct is_floating_point : std::bool_constant<is_floating_point_v<T>> {};

}  // namespace syclcompat
