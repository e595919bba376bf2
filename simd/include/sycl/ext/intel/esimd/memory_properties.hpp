// The compile-time properties of memory operations: alignment and cache hints.
#pragma once

#include <cstdint>
#include <sycl/ext/oneapi/properties/properties.hpp>
#include <type_traits>

#define SYCL_EXT_INTEL_ESIMD_MEMORY_PROPERTIES 1

namespace sycl::ext::intel::esimd {

enum class cache_level : uint8_t { L1 = 1, L2, L3 };

enum class cache_hint : uint8_t {
  none,
  uncached,
  cached,
  write_back,
  write_through,
  streaming,
  read_invalidate,
  const_cached,
};

template <class List>
class properties : public oneapi::experimental::properties<List> {
 public:
  using oneapi::experimental::properties<List>::properties;
};

template <class... Values, class = oneapi::experimental::detail::IfPropertyValues<Values...>>
properties(Values...) -> properties<typename oneapi::experimental::detail::Sorted<Values...>::type>;

using oneapi::experimental::alignment;
using oneapi::experimental::alignment_key;

namespace detail {

template <cache_level Level>
struct CacheHintKey : oneapi::experimental::detail::CompileTimeKey {
  template <cache_hint Hint>
  using value_t =
      oneapi::experimental::property_value<CacheHintKey, std::integral_constant<cache_hint, Hint>>;
};

using oneapi::experimental::is_property_list_v;

// The value that `List` gives to `Key`, or `fallback`.
template <class List, class Key, class Value>
constexpr Value getPropertyValue(Value fallback) {
  if constexpr (List::template has_property<Key>()) {
    return List::template get_property<Key>().value;
  } else {
    return fallback;
  }
}

}  // namespace detail

using cache_hint_L1_key = detail::CacheHintKey<cache_level::L1>;
using cache_hint_L2_key = detail::CacheHintKey<cache_level::L2>;
using cache_hint_L3_key = detail::CacheHintKey<cache_level::L3>;

template <cache_hint Hint>
inline constexpr cache_hint_L1_key::value_t<Hint> cache_hint_L1;
template <cache_hint Hint>
inline constexpr cache_hint_L2_key::value_t<Hint> cache_hint_L2;
template <cache_hint Hint>
inline constexpr cache_hint_L3_key::value_t<Hint> cache_hint_L3;

using default_cache_hint_L1 = cache_hint_L1_key::value_t<cache_hint::none>;
using default_cache_hint_L2 = cache_hint_L2_key::value_t<cache_hint::none>;
using default_cache_hint_L3 = cache_hint_L3_key::value_t<cache_hint::none>;

}  // namespace sycl::ext::intel::esimd

namespace sycl::ext::oneapi::experimental {

template <class List>
struct is_property_list<intel::esimd::properties<List>> : std::true_type {};

template <intel::esimd::cache_level Level, intel::esimd::cache_hint Hint>
struct property_value<intel::esimd::detail::CacheHintKey<Level>,
                      std::integral_constant<intel::esimd::cache_hint, Hint>>
    : detail::PropertyArguments<std::integral_constant<intel::esimd::cache_hint, Hint>> {
  using key_t = intel::esimd::detail::CacheHintKey<Level>;
  static constexpr intel::esimd::cache_level level = Level;
  static constexpr intel::esimd::cache_hint hint = Hint;
};

}  // namespace sycl::ext::oneapi::experimental
