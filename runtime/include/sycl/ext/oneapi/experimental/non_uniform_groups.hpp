// sycl_ext_oneapi_non_uniform_groups: parts of a sub-group that the group algorithms accept.
// fragment, chunk and tangle are the newer names of the first four classes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <sycl/detail/collectives.hpp>
#include <sycl/detail/kernel_attributes.hpp>
#include <sycl/detail/lane_group.hpp>
#include <sycl/group_barrier.hpp>
#include <type_traits>

namespace sycl::detail {

template <class Group>
uint32_t LanesOf(const Group& g) {
  return MembersOf(g).lanes & (~uint32_t{0} >> (32 - intrinsics::SubGroupSize()));
}

// As in DPC++, the members for which the predicate holds are part 1.
template <class Group>
LaneGroup::Part SplitByPredicate(const Group& parent, bool predicate, intrinsics::CallSite site) {
  group_barrier(parent, site);
  const uint32_t chosen = reduce_over_group(
      parent, uint32_t{predicate} << intrinsics::SubGroupLane(), bit_or<uint32_t>(), site);
  return {predicate ? chosen : LanesOf(parent) & ~chosen, uint32_t{predicate}, 2};
}

// The parent's lanes are consecutive.
template <size_t Size, class Group>
LaneGroup::Part SplitEvenly(const Group& parent, intrinsics::CallSite site) {
  static_assert(Size > 0 && Size <= 32 && (Size & (Size - 1)) == 0,
                "The size of a fixed_size_group or a chunk is a power of two, up to 32");
  constexpr uint32_t kSize = Size;
  if (parent.get_local_linear_range() % kSize != 0) {
    intrinsics::Fail(syclemu::ReportKind::kUnsupported,
                     "the size of a fixed_size_group or a chunk does not divide its parent's",
                     site);
  }
  const uint32_t first = intrinsics::SubGroupLane() / kSize * kSize;
  return {~uint32_t{0} >> (32 - kSize) << first, parent.get_local_linear_id() / kSize,
          parent.get_local_linear_range() / kSize};
}

// How many lanes count as simultaneous is the implementation's choice.
template <class Group>
Group CallerAlone() {
  return Internal::Make<Group>(LaneGroup::Part{uint32_t{1} << intrinsics::SubGroupLane()});
}

// Neither fibers nor SPIR-V 1.2 can tell which lanes took the same branches. So no device has the
// aspect, and a kernel that can get here is refused.
template <class Tangle, aspect Aspect>
Tangle RefuseTangle(intrinsics::CallSite site) {
  RequireAspects<AspectBits(Aspect)>(site);
  return CallerAlone<Tangle>();
}

}  // namespace sycl::detail

namespace sycl::ext::oneapi::experimental {

#define SYCLEMU_LANE_GROUP(name)                  \
  class name : public sycl::detail::LaneGroup {   \
    friend struct sycl::detail::Internal;         \
    explicit name(Part part) : LaneGroup(part) {} \
  }
template <class ParentGroup>
SYCLEMU_LANE_GROUP(ballot_group);
template <size_t PartitionSize, class ParentGroup>
SYCLEMU_LANE_GROUP(fixed_size_group);
template <class ParentGroup>
SYCLEMU_LANE_GROUP(tangle_group);
SYCLEMU_LANE_GROUP(opportunistic_group);
template <class ParentGroup>
SYCLEMU_LANE_GROUP(fragment);
#undef SYCLEMU_LANE_GROUP

template <size_t ChunkSize, class ParentGroup>
class chunk : public sycl::detail::LaneGroup {
 public:
  operator fragment<ParentGroup>() const {
    return sycl::detail::Internal::Make<fragment<ParentGroup>>(impl_);
  }

 private:
  friend struct sycl::detail::Internal;
  explicit chunk(Part part) : LaneGroup(part) {}
};

template <class ParentGroup>
class tangle : public sycl::detail::LaneGroup {
 public:
  operator fragment<ParentGroup>() const {
    return sycl::detail::Internal::Make<fragment<ParentGroup>>(impl_);
  }

 private:
  friend struct sycl::detail::Internal;
  explicit tangle(Part part) : LaneGroup(part) {}
};

template <class T>
struct is_user_constructed_group : std::is_base_of<sycl::detail::LaneGroup, T> {};
template <class T>
inline constexpr bool is_user_constructed_group_v = is_user_constructed_group<T>::value;

template <class T>
struct is_fixed_topology_group
    : std::bool_constant<is_group_v<T> && !is_user_constructed_group_v<T>> {};
template <class T>
inline constexpr bool is_fixed_topology_group_v = is_fixed_topology_group<T>::value;

inline ballot_group<sycl::sub_group> get_ballot_group(sycl::sub_group parent, bool predicate,
                                                      SYCLEMU_CALL_SITE) {
  return sycl::detail::Internal::Make<ballot_group<sycl::sub_group>>(
      sycl::detail::SplitByPredicate(parent, predicate, site));
}

template <class Parent>
sycl::detail::IfSubGroup<Parent, fragment<Parent>> binary_partition(Parent parent, bool predicate,
                                                                    SYCLEMU_CALL_SITE) {
  return sycl::detail::Internal::Make<fragment<Parent>>(
      sycl::detail::SplitByPredicate(parent, predicate, site));
}

template <size_t Size>
fixed_size_group<Size, sycl::sub_group> get_fixed_size_group(sycl::sub_group parent,
                                                             SYCLEMU_CALL_SITE) {
  return sycl::detail::Internal::Make<fixed_size_group<Size, sycl::sub_group>>(
      sycl::detail::SplitEvenly<Size>(parent, site));
}

template <size_t Size>
chunk<Size, sycl::sub_group> chunked_partition(sycl::sub_group parent, SYCLEMU_CALL_SITE) {
  return sycl::detail::Internal::Make<chunk<Size, sycl::sub_group>>(
      sycl::detail::SplitEvenly<Size>(parent, site));
}

template <size_t Size, size_t ParentSize, class Grandparent>
chunk<Size, chunk<ParentSize, Grandparent>> chunked_partition(chunk<ParentSize, Grandparent> parent,
                                                              SYCLEMU_CALL_SITE) {
  static_assert(Size <= ParentSize, "A chunk is no larger than its parent");
  return sycl::detail::Internal::Make<chunk<Size, decltype(parent)>>(
      sycl::detail::SplitEvenly<Size>(parent, site));
}

template <class Parent>
sycl::detail::IfSubGroup<Parent, tangle_group<Parent>> get_tangle_group(Parent /*parent*/,
                                                                        SYCLEMU_CALL_SITE) {
  return sycl::detail::RefuseTangle<tangle_group<Parent>, aspect::ext_oneapi_tangle_group>(site);
}

template <class Parent>
sycl::detail::IfSubGroup<Parent, tangle<Parent>> entangle(Parent /*parent*/, SYCLEMU_CALL_SITE) {
  return sycl::detail::RefuseTangle<tangle<Parent>, aspect::ext_oneapi_tangle>(site);
}

namespace this_kernel {
inline opportunistic_group get_opportunistic_group() {
  return sycl::detail::CallerAlone<opportunistic_group>();
}
}  // namespace this_kernel

namespace this_work_item {
inline fragment<sycl::sub_group> get_opportunistic_group() {
  return sycl::detail::CallerAlone<fragment<sycl::sub_group>>();
}
}  // namespace this_work_item

}  // namespace sycl::ext::oneapi::experimental
