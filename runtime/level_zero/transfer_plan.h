// Breaks copies and fills into the pieces that Level Zero has commands for.
#pragma once

#include <cstddef>
#include <vector>

#include "runtime/backend/command.h"

namespace syclemu::level_zero {

// A copy of rows, or a fill of one row.
struct Transfer {
  std::byte* to;
  const std::byte* from;
  size_t width;
  size_t height = 1;
  size_t to_pitch = 0;
  size_t from_pitch = 0;
  size_t pattern_bytes = 0;     // Makes this a fill with the pattern at `from`.
  bool after_previous = false;  // Reads what earlier transfers wrote.
  bool region = false;          // Goes by the command for 2D copies. Its offsets fit 32 bits.
};

struct TransferPlan {
  std::vector<Transfer> transfers;
  std::vector<std::byte> source;  // What a fill's first transfer reads. Must outlive it.
};

// Intel's driver may do a plain copy of ordinary host memory inside the append: it then blocks
// until earlier commands end, or reads the source too early. It does neither for a region. So all
// transfers of such memory are regions, even those of one row.
TransferPlan Plan(const backend::Copy& copy, bool has_ordinary_memory = false);

// A device fills only with a power of two up to `max_pattern`, at an address aligned to it.
// Anything else is seeded from the host and then doubled by copies.
TransferPlan Plan(const backend::Fill& fill, size_t max_pattern);

// The plan must hold only copies.
void RunOnHost(const TransferPlan& plan);

}  // namespace syclemu::level_zero
