#pragma once

#include <sycl/access/access.hpp>
#include <sycl/property_list.hpp>

namespace sycl {
namespace property {

struct no_init : detail::Property<detail::PropertyKey::kNoInit> {};
using noinit = no_init;

}  // namespace property

inline constexpr property::no_init no_init{};
inline constexpr property::no_init noinit{};

template <class T, int D, access_mode Mode, target Target, access::placeholder P>
struct is_property_of<property::no_init, accessor<T, D, Mode, Target, P>> : std::true_type {};
template <class T, int D, access_mode Mode>
struct is_property_of<property::no_init, host_accessor<T, D, Mode>> : std::true_type {};

}  // namespace sycl
