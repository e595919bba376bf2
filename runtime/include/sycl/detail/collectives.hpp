// Functions in which each member of a group brings one value.
#pragma once

#include <cstdint>
#include <sycl/detail/checked_arguments.hpp>
#include <sycl/functional.hpp>
#include <sycl/group_barrier.hpp>
#include <sycl/known_identity.hpp>

#include "runtime/intrinsics/work_item.h"

namespace sycl {

template <class Group, class T>
detail::IfGroup<Group, T> group_broadcast(Group g, T x, typename Group::linear_id_type source,
                                          SYCLEMU_CALL_SITE) {
  static_assert(std::is_trivially_copyable_v<T>, "Work-items exchange trivially copyable types");
  SYCLEMU_IF_CHECKED(detail::ExpectMember(g, source, site));
  return detail::intrinsics::Broadcast(detail::MembersOf(g), x, detail::SourceOf(g, source), site);
}

template <class Group, class T>
detail::IfGroup<Group, T> group_broadcast(Group g, T x, typename Group::id_type source,
                                          SYCLEMU_CALL_SITE) {
  using Linear = typename Group::linear_id_type;
  return group_broadcast(g, x, static_cast<Linear>(detail::Linearize(source, g.get_local_range())),
                         site);
}

template <class Group, class T>
detail::IfGroup<Group, T> group_broadcast(Group g, T x, SYCLEMU_CALL_SITE) {
  return group_broadcast(g, x, typename Group::linear_id_type{0}, site);
}

namespace detail {

template <class Group, class T>
SYCLEMU_INLINE T ValueOfMember(const Group& g, const T& x, size_t source,
                               intrinsics::CallSite site) {
  static_assert(std::is_trivially_copyable_v<T>, "Work-items exchange trivially copyable types");
  return intrinsics::Shuffle(MembersOf(g), x, SourceOf(g, source), site);
}

}  // namespace detail

// Only in a sub-group may the source differ between callers.

template <class Group, class T>
detail::IfSubGroup<Group, T> select_from_group(Group g, T x, id<1> source, SYCLEMU_CALL_SITE) {
  SYCLEMU_IF_CHECKED(detail::ExpectMember(g, source[0], site));
  return detail::ValueOfMember(g, x, source[0], site);
}

template <class Group, class T>
detail::IfSubGroup<Group, T> shift_group_left(Group g, T x, uint32_t delta = 1, SYCLEMU_CALL_SITE) {
  SYCLEMU_IF_CHECKED(detail::ExpectShift(delta, site));
  return detail::ValueOfMember(g, x, g.get_local_linear_id() + delta, site);
}

template <class Group, class T>
detail::IfSubGroup<Group, T> shift_group_right(Group g, T x, uint32_t delta = 1,
                                               SYCLEMU_CALL_SITE) {
  SYCLEMU_IF_CHECKED(detail::ExpectShift(delta, site));
  return detail::ValueOfMember(g, x, g.get_local_linear_id() - delta, site);
}

template <class Group, class T>
detail::IfSubGroup<Group, T> permute_group_by_xor(Group g, T x, uint32_t mask, SYCLEMU_CALL_SITE) {
  SYCLEMU_IF_CHECKED(detail::ExpectUniform("mask", mask, /*tolerated=*/true));
  return select_from_group(g, x, g.get_local_linear_id() ^ mask, site);
}

template <class Group, class T, class BinaryOperation>
detail::IfGroup<Group, T> reduce_over_group(Group g, T x, BinaryOperation op, SYCLEMU_CALL_SITE) {
  return detail::intrinsics::Reduce(detail::MembersOf(g), x, op, site);
}

template <class Group, class V, class T, class BinaryOperation>
detail::IfGroup<Group, T> reduce_over_group(Group g, V x, T init, BinaryOperation op,
                                            SYCLEMU_CALL_SITE) {
  SYCLEMU_IF_CHECKED(detail::ExpectUniform("init", init, /*tolerated=*/true));
  return static_cast<T>(
      op(init, detail::intrinsics::Reduce(detail::MembersOf(g), static_cast<T>(x), op, site)));
}

template <class Group, class T, class BinaryOperation>
detail::IfGroup<Group, T> inclusive_scan_over_group(Group g, T x, BinaryOperation op,
                                                    SYCLEMU_CALL_SITE) {
  return detail::intrinsics::InclusiveScan(detail::MembersOf(g), x, op, site);
}

template <class Group, class V, class T, class BinaryOperation>
detail::IfGroup<Group, T> inclusive_scan_over_group(Group g, V x, BinaryOperation op, T init,
                                                    SYCLEMU_CALL_SITE) {
  auto value = static_cast<T>(x);
  if (g.leader()) value = static_cast<T>(op(init, value));
  SYCLEMU_IF_CHECKED(detail::ExpectUniform("init", init, /*tolerated=*/true));
  return detail::intrinsics::InclusiveScan(detail::MembersOf(g), value, op, site);
}

template <class Group, class V, class T, class BinaryOperation>
detail::IfGroup<Group, T> exclusive_scan_over_group(Group g, V x, T init, BinaryOperation op,
                                                    SYCLEMU_CALL_SITE) {
  SYCLEMU_IF_CHECKED(detail::ExpectUniform("init", init, /*tolerated=*/true));
  return detail::intrinsics::ExclusiveScan(detail::MembersOf(g), static_cast<T>(x), init, op, site);
}

template <class Group, class T, class BinaryOperation>
detail::IfGroup<Group, T> exclusive_scan_over_group(Group g, T x, BinaryOperation op,
                                                    SYCLEMU_CALL_SITE) {
  return detail::intrinsics::ExclusiveScan(
      detail::MembersOf(g), x, detail::RequiredIdentity<BinaryOperation, T>(), op, site);
}

namespace detail {

template <class Group>
bool AnyMember(const Group& g, bool holds, intrinsics::CallSite site) {
  return intrinsics::Reduce(MembersOf(g), uint32_t{holds}, bit_or<uint32_t>(), site) != 0;
}

}  // namespace detail

template <class Group>
detail::IfGroup<Group, bool> any_of_group(Group g, bool holds, SYCLEMU_CALL_SITE) {
  return detail::AnyMember(g, holds, site);
}
template <class Group, class T, class Predicate>
detail::IfGroup<Group, bool> any_of_group(Group g, T x, Predicate holds, SYCLEMU_CALL_SITE) {
  return detail::AnyMember(g, holds(x), site);
}

template <class Group>
detail::IfGroup<Group, bool> all_of_group(Group g, bool holds, SYCLEMU_CALL_SITE) {
  return !detail::AnyMember(g, !holds, site);
}
template <class Group, class T, class Predicate>
detail::IfGroup<Group, bool> all_of_group(Group g, T x, Predicate holds, SYCLEMU_CALL_SITE) {
  return !detail::AnyMember(g, !holds(x), site);
}

template <class Group>
detail::IfGroup<Group, bool> none_of_group(Group g, bool holds, SYCLEMU_CALL_SITE) {
  return !detail::AnyMember(g, holds, site);
}
template <class Group, class T, class Predicate>
detail::IfGroup<Group, bool> none_of_group(Group g, T x, Predicate holds, SYCLEMU_CALL_SITE) {
  return !detail::AnyMember(g, holds(x), site);
}

}  // namespace sycl
