#include "runtime/core/support/region.h"

#include <string>
#include <sycl/exception.hpp>

#include "runtime/core/support/sizes.h"

namespace syclemu::runtime {

void CheckInside(const Region& region, const char* what) {
  for (int axis = 0; axis < 3; ++axis) {
    if (SaturatingSum(region.offset[axis], region.size[axis]) <= region.buffer_size[axis]) continue;
    int dimensions = 3;
    while (dimensions > axis + 1 && region.buffer_size[dimensions - 1] == 1) --dimensions;
    throw sycl::exception(sycl::errc::invalid,
                          std::string(what) + " of range " + SpellExtent(region.size, dimensions) +
                              " at offset " + SpellExtent(region.offset, dimensions) +
                              " exceeds its buffer's range " +
                              SpellExtent(region.buffer_size, dimensions));
  }
}

bool IsContiguous(const Region& region) {
  const bool whole_rows = region.size[0] == region.buffer_size[0];
  const bool whole_slices = whole_rows && region.size[1] == region.buffer_size[1];
  return region.size.Product() == 0 || whole_slices ||
         (region.size[2] == 1 && (whole_rows || region.size[1] == 1));
}

}  // namespace syclemu::runtime
