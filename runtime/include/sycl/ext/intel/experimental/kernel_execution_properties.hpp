// sycl_ext_intel_cache_config. It tunes the split of the L1 cache, and neither backend acts on it.
#pragma once

#include <cstdint>
#include <sycl/ext/oneapi/properties/properties.hpp>

namespace sycl::ext::intel::experimental {

enum class cache_config_enum : uint16_t { large_slm, large_data };
inline constexpr cache_config_enum large_slm = cache_config_enum::large_slm;
inline constexpr cache_config_enum large_data = cache_config_enum::large_data;

struct cache_config : oneapi::experimental::detail::RunTimeKey {
  constexpr cache_config(cache_config_enum config) : value(config) {}
  friend constexpr bool operator==(cache_config a, cache_config b) { return a.value == b.value; }
  friend constexpr bool operator!=(cache_config a, cache_config b) { return !(a == b); }

  cache_config_enum value;
};
using cache_config_key = cache_config;

}  // namespace sycl::ext::intel::experimental
