// sycl_ext_oneapi_group_load_store: a group moves one contiguous block, and each member holds a
// part.
#pragma once

#include <cstddef>
#include <sycl/ext/oneapi/properties/properties.hpp>
#include <sycl/group_barrier.hpp>
#include <sycl/sycl_span.hpp>
#include <type_traits>

namespace sycl::ext::oneapi::experimental {

enum class data_placement_enum { blocked, striped };

struct data_placement_key : detail::CompileTimeKey {
  template <data_placement_enum Placement>
  using value_t =
      property_value<data_placement_key, std::integral_constant<data_placement_enum, Placement>>;
};
template <data_placement_enum Placement>
inline constexpr data_placement_key::value_t<Placement> data_placement;
inline constexpr auto data_placement_blocked = data_placement<data_placement_enum::blocked>;
inline constexpr auto data_placement_striped = data_placement<data_placement_enum::striped>;

// These two are promises that allow block messages. Results do not depend on them.
struct contiguous_memory_key : detail::CompileTimeKey {
  using value_t = property_value<contiguous_memory_key>;
};
inline constexpr contiguous_memory_key::value_t contiguous_memory;

struct full_group_key : detail::CompileTimeKey {
  using value_t = property_value<full_group_key>;
};
inline constexpr full_group_key::value_t full_group;

}  // namespace sycl::ext::oneapi::experimental

namespace sycl::detail {

// Where element `i` of a member's `count` lies in the group's block.
constexpr size_t PlaceInBlock(bool striped, size_t member, size_t members, size_t i, size_t count) {
  return striped ? i * members + member : member * count + i;
}

// A member's part of a block: one value, or the elements of a vec or a span.
template <class T>
span<T, 1> PartOf(T& value) {
  return {&value, 1};
}
template <class T, int N>
span<T, N> PartOf(vec<T, N>& values) {
  return {&values[0], N};
}
template <class T, int N>
span<const T, N> PartOf(const vec<T, N>& values) {
  return {&values[0], N};
}
template <class T, size_t N>
span<T, N> PartOf(const span<T, N>& values) {
  static_assert(N != dynamic_extent, "The span's size must be part of its type");
  return values;
}
template <class T, size_t N>
span<T, N> PartOf(span<T, N>& values) {
  return PartOf(static_cast<const span<T, N>&>(values));
}

// Calls `move(element, its place in the block)` between two barriers.
template <class Properties, class Group, class T, size_t N, class Move>
void MoveBlock(Group g, span<T, N> part, Move move, intrinsics::CallSite site) {
  namespace experimental = ext::oneapi::experimental;
  bool striped = false;
  if constexpr (Properties::template has_property<experimental::data_placement_key>()) {
    striped = Properties::template get_property<experimental::data_placement_key>() ==
              experimental::data_placement_striped;
  }
  group_barrier(g, site);
  for (size_t i = 0; i < N; ++i) {
    move(part[i], PlaceInBlock(striped, g.get_local_linear_id(), g.get_local_linear_range(), i, N));
  }
  group_barrier(g, site);
}

}  // namespace sycl::detail

namespace sycl::ext::oneapi::experimental {

template <class Group, class Iterator, class Part, class Properties = empty_properties_t>
sycl::detail::IfGroup<Group, void> group_load(Group g, Iterator from, Part&& part,
                                              Properties /*properties*/ = {}, SYCLEMU_CALL_SITE) {
  sycl::detail::MoveBlock<Properties>(
      g, sycl::detail::PartOf(part), [&](auto& element, size_t at) { element = from[at]; }, site);
}

template <class Group, class Part, class Iterator, class Properties = empty_properties_t>
sycl::detail::IfGroup<Group, void> group_store(Group g, const Part& part, Iterator to,
                                               Properties /*properties*/ = {}, SYCLEMU_CALL_SITE) {
  sycl::detail::MoveBlock<Properties>(
      g, sycl::detail::PartOf(part), [&](auto& element, size_t at) { to[at] = element; }, site);
}

}  // namespace sycl::ext::oneapi::experimental
