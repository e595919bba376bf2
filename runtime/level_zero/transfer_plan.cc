#include "runtime/level_zero/transfer_plan.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <utility>

namespace syclemu::level_zero {
namespace {

// Large enough to save most doublings, and small enough to cost no time on the bus.
constexpr size_t kSeedBytes = size_t{16} << 10;

// Intel's driver copies a region in work-groups that divide its width, so a wide one should have a
// round width.
void AddRowAsRegions(const Transfer& row, TransferPlan& plan) {
  constexpr size_t kRound = 1024;
  constexpr size_t kWide = size_t{64} << 10;
  constexpr size_t kWidest = size_t{1} << 31;
  for (size_t done = 0; done < row.width; done += plan.transfers.back().width) {
    const size_t left = row.width - done;
    const size_t width = left < kWide ? left : std::min(left, kWidest) / kRound * kRound;
    plan.transfers.push_back(
        {row.to + done, row.from + done, width, 1, width, width, 0, false, /*region=*/true});
  }
}

// Adds `rows` as one piece if it is contiguous, and otherwise in regions of at most 4 GiB.
void AddRows(Transfer rows, TransferPlan& plan) {
  if (rows.height == 1 || (rows.to_pitch == rows.width && rows.from_pitch == rows.width)) {
    rows.width *= rows.height;
    rows.height = 1;
    plan.transfers.push_back(rows);
    return;
  }
  const size_t batch = std::max<size_t>(
      1, std::numeric_limits<uint32_t>::max() / std::max(rows.to_pitch, rows.from_pitch));
  for (size_t row = 0; row < rows.height; row += batch) {
    Transfer& region = plan.transfers.emplace_back(rows);
    region.to += row * rows.to_pitch;
    region.from += row * rows.from_pitch;
    region.height = std::min(batch, rows.height - row);
    region.region = region.height > 1;
    region.after_previous = rows.after_previous && row == 0;
  }
}

// Given the first `done` of `count` pieces, which lie `pitch` apart, adds the copies for the rest.
void AddDoublings(std::byte* first, size_t width, size_t pitch, size_t done, size_t count,
                  TransferPlan& plan) {
  for (; done < count; done *= 2) {
    const size_t height = std::min(done, count - done);
    AddRows({first + done * pitch, first, width, height, pitch, pitch, 0, true}, plan);
  }
}

}  // namespace

TransferPlan Plan(const backend::Copy& copy, bool has_ordinary_memory) {
  backend::Pitches to = copy.to_pitches;
  backend::Pitches from = copy.from_pitches;
  size_t height = copy.size[1];
  size_t depth = copy.size[2];
  if (height == 1) {
    to.row = to.slice;
    from.row = from.slice;
  }
  if (to.slice == to.row * height && from.slice == from.row * height) {
    height *= depth;
    depth = 1;
  }
  TransferPlan plan;
  for (size_t slice = 0; slice < depth; ++slice) {
    AddRows({static_cast<std::byte*>(copy.to) + slice * to.slice,
             static_cast<const std::byte*>(copy.from) + slice * from.slice, copy.size[0], height,
             to.row, from.row},
            plan);
  }
  if (!has_ordinary_memory) return plan;
  for (const Transfer& transfer : std::exchange(plan.transfers, {})) {
    if (transfer.region) {
      plan.transfers.push_back(transfer);
    } else {
      AddRowAsRegions(transfer, plan);
    }
  }
  return plan;
}

TransferPlan Plan(const backend::Fill& fill, size_t max_pattern) {
  auto* const to = static_cast<std::byte*>(fill.to);
  const size_t pattern = fill.pattern.size();
  const bool contiguous = fill.pitch == fill.width;
  const size_t width = contiguous ? fill.width * fill.height : fill.width;
  const bool native = std::has_single_bit(pattern) && pattern <= max_pattern &&
                      reinterpret_cast<uintptr_t>(to) % pattern == 0;
  const size_t seeds = native ? 1 : std::clamp<size_t>(kSeedBytes / pattern, 1, width / pattern);

  TransferPlan plan;
  for (size_t seed = 0; seed < seeds; ++seed) {
    plan.source.insert(plan.source.end(), fill.pattern.begin(), fill.pattern.end());
  }
  if (native) {
    plan.transfers.push_back({to, plan.source.data(), width, 1, 0, 0, pattern});
  } else {
    AddRowAsRegions({to, plan.source.data(), plan.source.size()}, plan);
    AddDoublings(to, pattern, pattern, seeds, width / pattern, plan);
  }
  if (!contiguous) AddDoublings(to, width, fill.pitch, 1, fill.height, plan);
  return plan;
}

void RunOnHost(const TransferPlan& plan) {
  for (const Transfer& rows : plan.transfers) {
    for (size_t row = 0; row < rows.height; ++row) {
      std::memcpy(rows.to + row * rows.to_pitch, rows.from + row * rows.from_pitch, rows.width);
    }
  }
}

}  // namespace syclemu::level_zero
