// CUDA's warp functions. A sub-group is split into segments of `width` lanes, a power of two, and a
// lane whose source is outside its segment keeps its own value.
#pragma once

#include <cstdint>
#include <sycl/functional.hpp>
#include <sycl/sub_group.hpp>

#include "runtime/intrinsics/work_item.h"

namespace syclcompat {
namespace detail {

using Members = syclemu::intrinsics::Members;

inline bool InMask(sycl::sub_group g, unsigned mask) {
  return (mask >> g.get_local_linear_id() & 1) != 0;
}

// `source` counts from the start of the caller's segment. Lanes outside `mask` take no part.
template <class T>
T FromSegment(unsigned mask, sycl::sub_group g, T x, int64_t source, int width,
              syclemu::intrinsics::CallSite site) {
  if (!InMask(g, mask)) return x;
  const uint32_t lane = g.get_local_linear_id();
  const uint32_t from =
      source >= 0 && source < width ? lane - lane % width + static_cast<uint32_t>(source) : lane;
  return syclemu::intrinsics::Shuffle(Members::SubGroup(mask), x, from, site);
}

inline int64_t PlaceInSegment(sycl::sub_group g, int width) {
  return g.get_local_linear_id() % width;
}

}  // namespace detail

// The form in `experimental` takes a mask of the lanes that make the call.
#define SYCLEMU_SHUFFLE(name, Operand, source)                                                  \
  namespace experimental {                                                                      \
  template <class T>                                                                            \
  T name(unsigned mask, sycl::sub_group g, T x, Operand n, int width = 32, SYCLEMU_CALL_SITE) { \
    return detail::FromSegment(mask, g, x, source, width, site);                                \
  }                                                                                             \
  }                                                                                             \
  template <class T>                                                                            \
  T name(sycl::sub_group g, T x, Operand n, int width = 32, SYCLEMU_CALL_SITE) {                \
    return experimental::name(detail::Members::kAllLanes, g, x, n, width, site);                \
  }
SYCLEMU_SHUFFLE(select_from_sub_group, int, n&(width - 1))
SYCLEMU_SHUFFLE(shift_sub_group_left, unsigned, detail::PlaceInSegment(g, width) + n)
SYCLEMU_SHUFFLE(shift_sub_group_right, unsigned, detail::PlaceInSegment(g, width) - n)
SYCLEMU_SHUFFLE(permute_sub_group_by_xor, unsigned, detail::PlaceInSegment(g, width) ^ n)
#undef SYCLEMU_SHUFFLE

// The lanes of `mask` whose value equals the caller's, or zero when the caller is outside it.
template <class T>
unsigned match_any_over_sub_group(sycl::sub_group g, unsigned mask, T value, SYCLEMU_CALL_SITE) {
  if (!detail::InMask(g, mask)) return 0;
  unsigned equal = 0;
  for (uint32_t lane = 0; lane < g.get_local_linear_range(); ++lane) {
    if ((mask >> lane & 1) == 0) continue;
    if (syclemu::intrinsics::Shuffle(detail::Members::SubGroup(mask), value, lane, site) == value) {
      equal |= 1U << lane;
    }
  }
  return equal;
}

// `mask` when the caller is in it and all its lanes hold one value, and otherwise zero.
template <class T>
unsigned match_all_over_sub_group(sycl::sub_group g, unsigned mask, T value, int* all_equal,
                                  SYCLEMU_CALL_SITE) {
  *all_equal = 0;
  if (!detail::InMask(g, mask)) return 0;
  const auto members = detail::Members::SubGroup(mask);
  const T first = syclemu::intrinsics::Shuffle(members, value, __builtin_ctz(mask), site);
  *all_equal =
      syclemu::intrinsics::Reduce(members, int{first == value}, sycl::bit_and<int>(), site);
  return *all_equal != 0 ? mask : 0;
}

}  // namespace syclcompat
