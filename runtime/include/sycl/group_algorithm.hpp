// The group algorithms. Those here share a range between the members of a group, and each starts
// with a barrier, so that they see what the members wrote before the call.
#pragma once

#include <cstddef>
#include <iterator>
#include <sycl/detail/collectives.hpp>
#include <sycl/group_barrier.hpp>
#include <sycl/known_identity.hpp>
#include <type_traits>

#include "runtime/intrinsics/scheduling.h"
#include "runtime/intrinsics/work_item.h"

namespace sycl {
namespace detail {

template <class Ptr>
using RangeValue = std::remove_cv_t<typename std::iterator_traits<Ptr>::value_type>;

template <class Group, class Ptr, class Predicate>
bool AnyElement(Group g, Ptr first, Ptr last, Predicate holds, bool wanted,
                intrinsics::CallSite site) {
  SYCLEMU_IF_CHECKED(ExpectUniformRange(first, last));
  group_barrier(g, site);
  const std::ptrdiff_t count = last - first;
  const std::ptrdiff_t members = g.get_local_linear_range();
  bool found = false;
  for (std::ptrdiff_t i = g.get_local_linear_id(); i < count && !found; i += members) {
    found = static_cast<bool>(holds(first[i])) == wanted;
  }
  return AnyMember(g, found, site);
}

// What a member brings when the range has no element for it. No result depends on it.
template <class T, class Op, class Ptr>
T Padding([[maybe_unused]] Ptr element) {
  if constexpr (has_known_identity_v<Op, T>) {
    return known_identity<Op, T>::value;
  } else {
    return static_cast<T>(*element);
  }
}

// Where items take turns, each collective costs more than an element.
template <bool Inclusive, class InPtr, class OutPtr, class T, class Op>
void ScanAlone(InPtr first, std::ptrdiff_t count, OutPtr result, T carry, Op op) {
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    const T before = carry;
    // No result of an exclusive scan depends on the last element, which programs leave unset.
    if (Inclusive || i + 1 < count) carry = static_cast<T>(op(before, static_cast<T>(first[i])));
    result[i] = static_cast<RangeValue<OutPtr>>(Inclusive ? carry : before);
  }
}

// Scans one element for each member at a time, so `result` may be `first`.
template <bool Inclusive, class Group, class InPtr, class OutPtr, class T, class Op>
OutPtr JointScan(Group g, InPtr first, InPtr last, OutPtr result, T carry, Op op,
                 intrinsics::CallSite site) {
  SYCLEMU_IF_CHECKED(ExpectUniformRange(first, last));
  SYCLEMU_IF_CHECKED(ExpectUniform("result", result, /*tolerated=*/false));
  SYCLEMU_IF_CHECKED(ExpectUniform("init", carry, /*tolerated=*/true));
  group_barrier(g, site);
  const std::ptrdiff_t count = last - first;
  if constexpr (!intrinsics::kItemsRunInLockstep) {
    if (g.leader()) ScanAlone<Inclusive>(first, count, result, carry, op);
    group_barrier(g, site);
    return result + count;
  }
  const std::ptrdiff_t members = g.get_local_linear_range();
  for (std::ptrdiff_t start = 0; start < count; start += members) {
    const std::ptrdiff_t i = start + static_cast<std::ptrdiff_t>(g.get_local_linear_id());
    const T x = i < count ? static_cast<T>(first[i]) : Padding<T, Op>(first + start);
    const T before = intrinsics::ExclusiveScan(MembersOf(g), x, carry, op, site);
    if (!Inclusive && i < count) result[i] = static_cast<RangeValue<OutPtr>>(before);
    const bool more = start + members < count;
    if (!Inclusive && !more) break;
    carry = static_cast<T>(op(before, x));
    if (Inclusive && i < count) result[i] = static_cast<RangeValue<OutPtr>>(carry);
    if (more) carry = group_broadcast(g, carry, g.get_local_linear_range() - 1, site);
  }
  group_barrier(g, site);
  return result + count;
}

template <class Group, class Ptr, class T, class Op>
T JointReduce(Group g, Ptr first, Ptr last, T init, Op op, intrinsics::CallSite site) {
  SYCLEMU_IF_CHECKED(ExpectUniformRange(first, last));
  group_barrier(g, site);
  const std::ptrdiff_t count = last - first;
  if (count <= 0) return init;
  const std::ptrdiff_t members = g.get_local_linear_range();
  std::ptrdiff_t i = g.get_local_linear_id();
  T part = i < count ? static_cast<T>(first[i]) : Padding<T, Op>(first);
  while ((i += members) < count) part = static_cast<T>(op(part, static_cast<T>(first[i])));
  if (has_known_identity_v<Op, T> || count >= members) {
    return reduce_over_group(g, part, init, op, site);
  }
  return group_broadcast(g, inclusive_scan_over_group(g, part, op, init, site),
                         static_cast<typename Group::linear_id_type>(count - 1), site);
}

}  // namespace detail

template <class Group, class Ptr, class Predicate>
detail::IfGroup<Group, bool> joint_any_of(Group g, Ptr first, Ptr last, Predicate holds,
                                          SYCLEMU_CALL_SITE) {
  return detail::AnyElement(g, first, last, holds, true, site);
}

template <class Group, class Ptr, class Predicate>
detail::IfGroup<Group, bool> joint_all_of(Group g, Ptr first, Ptr last, Predicate holds,
                                          SYCLEMU_CALL_SITE) {
  return !detail::AnyElement(g, first, last, holds, false, site);
}

template <class Group, class Ptr, class Predicate>
detail::IfGroup<Group, bool> joint_none_of(Group g, Ptr first, Ptr last, Predicate holds,
                                           SYCLEMU_CALL_SITE) {
  return !detail::AnyElement(g, first, last, holds, true, site);
}

template <class Group, class Ptr, class T, class BinaryOperation>
detail::IfGroup<Group, T> joint_reduce(Group g, Ptr first, Ptr last, T init, BinaryOperation op,
                                       SYCLEMU_CALL_SITE) {
  return detail::JointReduce(g, first, last, init, op, site);
}

template <class Group, class Ptr, class BinaryOperation>
detail::IfGroup<Group, detail::RangeValue<Ptr>> joint_reduce(Group g, Ptr first, Ptr last,
                                                             BinaryOperation op,
                                                             SYCLEMU_CALL_SITE) {
  return detail::JointReduce(g, first, last,
                             detail::RequiredIdentity<BinaryOperation, detail::RangeValue<Ptr>>(),
                             op, site);
}

template <class Group, class InPtr, class OutPtr, class T, class BinaryOperation>
detail::IfGroup<Group, OutPtr> joint_exclusive_scan(Group g, InPtr first, InPtr last, OutPtr result,
                                                    T init, BinaryOperation op, SYCLEMU_CALL_SITE) {
  return detail::JointScan<false>(g, first, last, result, init, op, site);
}

template <class Group, class InPtr, class OutPtr, class BinaryOperation>
detail::IfGroup<Group, OutPtr> joint_exclusive_scan(Group g, InPtr first, InPtr last, OutPtr result,
                                                    BinaryOperation op, SYCLEMU_CALL_SITE) {
  return detail::JointScan<false>(
      g, first, last, result,
      detail::RequiredIdentity<BinaryOperation, detail::RangeValue<OutPtr>>(), op, site);
}

template <class Group, class InPtr, class OutPtr, class T, class BinaryOperation>
detail::IfGroup<Group, OutPtr> joint_inclusive_scan(Group g, InPtr first, InPtr last, OutPtr result,
                                                    BinaryOperation op, T init, SYCLEMU_CALL_SITE) {
  return detail::JointScan<true>(g, first, last, result, init, op, site);
}

template <class Group, class InPtr, class OutPtr, class BinaryOperation>
detail::IfGroup<Group, OutPtr> joint_inclusive_scan(Group g, InPtr first, InPtr last, OutPtr result,
                                                    BinaryOperation op, SYCLEMU_CALL_SITE) {
  return detail::JointScan<true>(
      g, first, last, result,
      detail::RequiredIdentity<BinaryOperation, detail::RangeValue<OutPtr>>(), op, site);
}

}  // namespace sycl
