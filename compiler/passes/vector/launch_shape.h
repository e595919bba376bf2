#pragma once

#include <cstdint>

namespace syclemu::compiler {

// A vector form serves launches with up to this many items along each axis, and offsets below half
// of it. Then every id fits an int.
inline constexpr uint64_t kIdLimit = uint64_t{1} << 30;

// What a kernel's vector form takes for granted of its launches.
struct LaunchShape {
  static constexpr uint32_t kLongRow = 64;

  bool operator==(const LaunchShape&) const = default;

  uint32_t sub_group_size = 1;
  uint32_t survives_bad_divisions = 0;  // After their report, they divide by one.

  // For a kernel with work-groups.
  uint32_t local_size[3] = {1, 1, 1};
  uint32_t has_offset = 0;

  // For one without. Lanes lie along the first axis that has more than one item, and that axis'
  // size is rounded up to a power of two, or is at least kLongRow.
  uint32_t row_axis = 0;
  uint32_t row_length = kLongRow;
};

// What the code should suit.
struct Target {
  bool has_avx512 = false;
  bool is_amd = false;  // Its gathers are slow, and it does not prefetch for masked loads.
};

}  // namespace syclemu::compiler
