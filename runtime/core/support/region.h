// The geometry of a box of elements in a buffer.
#pragma once

#include <cstddef>
#include <sycl/detail/binding.hpp>

#include "runtime/backend/command.h"

namespace syclemu::runtime {

using sycl::detail::Region;

// Throws errc::invalid if the box leaves the buffer. `what` names the box in the message.
void CheckInside(const Region& region, const char* what);

bool IsContiguous(const Region& region);

inline size_t ByteSize(const Region& region) { return region.size.Product() * region.element_size; }

inline backend::Pitches PitchesOf(const Region& region) {
  const size_t row = region.buffer_size[0] * region.element_size;
  return {row, row * region.buffer_size[1]};
}

// Of the box's first element, from the buffer's.
inline size_t ByteOffset(const Region& region) {
  const backend::Pitches pitches = PitchesOf(region);
  return region.offset[0] * region.element_size + region.offset[1] * pitches.row +
         region.offset[2] * pitches.slice;
}

// From the box's first byte to its last.
inline size_t ByteSpan(const Region& region) {
  if (region.size.Product() == 0) return 0;
  const backend::Pitches pitches = PitchesOf(region);
  return region.size[0] * region.element_size + (region.size[1] - 1) * pitches.row +
         (region.size[2] - 1) * pitches.slice;
}

}  // namespace syclemu::runtime
