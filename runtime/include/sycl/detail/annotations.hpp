// What annotated_ptr and annotated_arg share.
#pragma once

#include <sycl/ext/oneapi/properties/properties.hpp>
#include <type_traits>

namespace sycl::ext::oneapi::experimental {

// The promise that nothing else in the kernel reaches a pointer's memory.
struct unaliased_key : detail::CompileTimeKey {
  using value_t = property_value<unaliased_key>;
};
inline constexpr unaliased_key::value_t unaliased;

namespace detail {

// Adds property values, and the values of lists, to the list `Into`.
template <class Into, class... Given>
struct Merge {
  using type = Into;
};
template <class... Have, class Value, class... Rest>
struct Merge<properties<properties_type_list<Have...>>, Value, Rest...>
    : Merge<properties<typename std::conditional_t<(std::is_same_v<Have, Value> || ...),
                                                   Sorted<Have...>, Sorted<Have..., Value>>::type>,
            Rest...> {};
template <class... Have, class... Values, class... Rest>
struct Merge<properties<properties_type_list<Have...>>, properties<properties_type_list<Values...>>,
             Rest...> : Merge<properties<properties_type_list<Have...>>, Values..., Rest...> {};

template <class... Given>
using Merged = typename Merge<empty_properties_t, std::remove_const_t<Given>...>::type;

// Whether the properties `Given` are all among `Properties`.
template <class Properties, class... Given>
using IfAnnotations =
    std::enable_if_t<std::is_same_v<Merged<Properties, Given...>, std::remove_const_t<Properties>>,
                     int>;

template <class Properties>
struct Annotations {
  template <class Key>
  static constexpr bool has_property() {
    return Properties::template has_property<Key>();
  }
  template <class Key>
  static constexpr auto get_property() {
    return Properties::template get_property<Key>();
  }
};

}  // namespace detail
}  // namespace sycl::ext::oneapi::experimental
