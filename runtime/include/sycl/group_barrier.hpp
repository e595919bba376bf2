#pragma once

#include <sycl/atomic_fence.hpp>
#include <sycl/group.hpp>
#include <sycl/memory_enums.hpp>
#include <sycl/sub_group.hpp>
#include <type_traits>

#include "runtime/intrinsics/work_item.h"

namespace sycl {

template <class T>
struct is_group : std::false_type {};
template <int Dimensions>
struct is_group<group<Dimensions>> : std::true_type {};
template <>
struct is_group<sub_group> : std::true_type {};
template <class T>
inline constexpr bool is_group_v = is_group<T>::value;

namespace detail {

template <class Group, class Result>
using IfGroup = std::enable_if_t<is_group_v<Group>, Result>;
template <class Group, class Result>
using IfSubGroup = std::enable_if_t<std::is_same_v<Group, sub_group>, Result>;

template <class Group>
SYCLEMU_INLINE constexpr intrinsics::Members MembersOf() {
  return {std::is_same_v<Group, sub_group>, intrinsics::Members::kAllLanes};
}

}  // namespace detail

template <class Group>
SYCLEMU_INLINE detail::IfGroup<Group, void> group_barrier(Group /*g*/, SYCLEMU_CALL_SITE) {
  detail::intrinsics::Barrier(detail::MembersOf<Group>(), site);
}

template <class Group>
SYCLEMU_INLINE detail::IfGroup<Group, void> group_barrier(Group g, memory_scope scope,
                                                          SYCLEMU_CALL_SITE) {
  const bool wider = scope > Group::fence_scope;
  if (wider) atomic_fence(memory_order::release, scope);
  group_barrier(g, site);
  if (wider) atomic_fence(memory_order::acquire, scope);
}

}  // namespace sycl
