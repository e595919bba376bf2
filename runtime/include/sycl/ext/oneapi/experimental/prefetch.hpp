// sycl_ext_oneapi_prefetch. A prefetch changes no result, and neither backend acts on one.
#pragma once

#include <cstddef>
#include <sycl/accessor.hpp>
#include <sycl/ext/oneapi/properties/properties.hpp>
#include <sycl/group.hpp>
#include <type_traits>

namespace sycl::ext::oneapi::experimental {

enum class cache_level { L1, L2, L3, L4 };
struct nontemporal;

struct prefetch_hint_key : detail::CompileTimeKey {
  template <cache_level Level, class Hint>
  using value_t =
      property_value<prefetch_hint_key, std::integral_constant<cache_level, Level>, Hint>;
};
template <cache_level Level, class Hint>
inline constexpr prefetch_hint_key::value_t<Level, Hint> prefetch_hint;

#define SYCLEMU_HINTS(level)                                                             \
  inline constexpr auto prefetch_hint_##level = prefetch_hint<cache_level::level, void>; \
  inline constexpr auto prefetch_hint_##level##_nt = prefetch_hint<cache_level::level, nontemporal>;
SYCLEMU_HINTS(L1)
SYCLEMU_HINTS(L2)
SYCLEMU_HINTS(L3)
SYCLEMU_HINTS(L4)
#undef SYCLEMU_HINTS

// A multi_ptr converts to the address.
template <class List = detail::properties_type_list<>>
void prefetch(const void* /*address*/, properties<List> /*hints*/ = {}) {}
template <class List = detail::properties_type_list<>>
void prefetch(const void* /*address*/, size_t /*count*/, properties<List> /*hints*/ = {}) {}

template <class T, int D, access_mode Mode, access::placeholder P,
          class List = detail::properties_type_list<>>
void prefetch(const accessor<T, D, Mode, target::device, P>& /*source*/,
              std::common_type_t<id<D>> /*offset*/, properties<List> /*hints*/ = {}) {}
template <class T, int D, access_mode Mode, access::placeholder P,
          class List = detail::properties_type_list<>>
void prefetch(const accessor<T, D, Mode, target::device, P>& /*source*/, size_t /*offset*/,
              size_t /*count*/, properties<List> /*hints*/ = {}) {}

template <class Group, class... Args, std::enable_if_t<is_group_v<Group>, int> = 0>
void joint_prefetch(Group /*group*/, const Args&... args) {
  experimental::prefetch(args...);
}

}  // namespace sycl::ext::oneapi::experimental
