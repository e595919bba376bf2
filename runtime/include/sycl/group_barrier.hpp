#pragma once

#include <sycl/atomic_fence.hpp>
#include <sycl/detail/lane_group.hpp>
#include <sycl/group.hpp>
#include <sycl/memory_enums.hpp>
#include <sycl/sub_group.hpp>
#include <type_traits>

#include "runtime/intrinsics/root_barrier.h"
#include "runtime/intrinsics/work_item.h"

namespace sycl {

template <class T>
struct is_group : std::is_base_of<detail::LaneGroup, T> {};
template <int Dimensions>
struct is_group<group<Dimensions>> : std::true_type {};
template <>
struct is_group<sub_group> : std::true_type {};
template <class T>
inline constexpr bool is_group_v = is_group<T>::value;

namespace detail {

template <class Group, class Result>
using IfGroup = std::enable_if_t<is_group_v<Group>, Result>;
// A sub-group, or a part of one.
template <class Group, class Result>
using IfSubGroup =
    std::enable_if_t<is_group_v<Group> && Group::fence_scope == memory_scope::sub_group, Result>;

template <class Group>
SYCLEMU_INLINE intrinsics::Members MembersOf([[maybe_unused]] const Group& g) {
  static_assert(Group::fence_scope != memory_scope::device,
                "Of the group functions and algorithms, a root_group has only group_barrier");
  if constexpr (std::is_base_of_v<LaneGroup, Group>) {
    return intrinsics::Members::SubGroup(Internal::Impl(g).lanes);
  } else {
    return {std::is_same_v<Group, sub_group>, intrinsics::Members::kAllLanes};
  }
}

// How the intrinsics name the member whose linear id in `g` is `index`.
template <class Group>
SYCLEMU_INLINE uint32_t SourceOf([[maybe_unused]] const Group& g, size_t index) {
  if constexpr (std::is_base_of_v<LaneGroup, Group>) {
    return LaneOfMember(Internal::Impl(g).lanes, static_cast<uint32_t>(index));
  } else {
    return static_cast<uint32_t>(index);
  }
}

}  // namespace detail

template <class Group>
SYCLEMU_INLINE detail::IfGroup<Group, void> group_barrier([[maybe_unused]] Group g,
                                                          SYCLEMU_CALL_SITE) {
  if constexpr (Group::fence_scope == memory_scope::device) {
    detail::intrinsics::RootBarrier(site);
  } else {
    detail::intrinsics::Barrier(detail::MembersOf(g), site);
  }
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
