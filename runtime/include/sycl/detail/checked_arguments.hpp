// What --check asks of the arguments of group functions. Call these inside SYCLEMU_IF_CHECKED.
#pragma once

#include <cstddef>
#include <cstdint>
#include <sycl/memory_enums.hpp>
#include <type_traits>

#include "runtime/intrinsics/work_item.h"

namespace sycl::detail {

#ifdef SYCLEMU_CHECK

// Every member must give the same `value` to the barrier or collective that follows at once. Only
// scalars are compared, since equal objects of a class may differ in their bytes.
template <class T>
SYCLEMU_INLINE void ExpectUniform([[maybe_unused]] const char* name,
                                  [[maybe_unused]] const T& value,
                                  [[maybe_unused]] bool tolerated) {
  uint64_t bits = 0;
  if constexpr (std::is_pointer_v<T>) {
    bits = reinterpret_cast<uintptr_t>(value);
  } else if constexpr (std::is_integral_v<T>) {
    bits = static_cast<uint64_t>(value);
  } else if constexpr (std::is_floating_point_v<T>) {
    bits = __builtin_bit_cast(std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>, value);
  } else {
    return;
  }
  syclemu::intrinsics::host::NoteUniformArgument(name, bits, tolerated);
}

// A lane of a sub-group gets some value all the same, which a correct kernel may leave unused.
template <class Group>
SYCLEMU_INLINE void ExpectMember(const Group& g, size_t source,
                                 syclemu::intrinsics::CallSite site) {
  namespace host = syclemu::intrinsics::host;
  const size_t members = g.get_local_linear_range();
  if (source < members) return;
  (Group::fence_scope == memory_scope::sub_group ? host::ReportWarning : host::ReportError)(
      syclemu::ReportKind::kGroupArgument, site,
      "a value is taken from member %zu of a group of %zu", source, members);
}

// The lanes at the edge of any shift have no source, so only a shift that is too long for all is
// reported.
SYCLEMU_INLINE void ExpectShift(uint32_t delta, syclemu::intrinsics::CallSite site) {
  if (const uint32_t lanes = syclemu::intrinsics::SubGroupMaxSize(); delta >= lanes) {
    syclemu::intrinsics::host::ReportWarning(
        syclemu::ReportKind::kGroupArgument, site,
        "a shift by %u finds no source for any lane of a sub-group of %u", delta, lanes);
  }
  ExpectUniform("delta", delta, /*tolerated=*/true);
}

// For the joint algorithms.
template <class Ptr>
SYCLEMU_INLINE void ExpectUniformRange(const Ptr& first, const Ptr& last) {
  ExpectUniform("first", first, /*tolerated=*/false);
  ExpectUniform("last - first", static_cast<std::ptrdiff_t>(last - first), /*tolerated=*/false);
}

#define SYCLEMU_IF_CHECKED(...) __VA_ARGS__

#else

#define SYCLEMU_IF_CHECKED(...) static_cast<void>(0)

#endif

}  // namespace sycl::detail
