#include "emulator/transfer.h"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstring>
#include <functional>
#include <vector>

#include "emulator/executor/support/threads.h"

namespace syclemu::emulator {
namespace {

constexpr size_t kLeastBytesPerThread = size_t{512} << 10;

// Calls move(row, offset, bytes) for pieces that together cover all rows. Offsets are multiples of
// `unit`, as `width` is.
template <class Move>
void ForEachPiece(size_t rows, size_t width, size_t unit, uint32_t most_threads, Move move) {
  const auto move_range = [&](size_t begin, size_t end) {
    const Move own = move;  // No store can alias what this holds.
    const size_t row_bytes = width;
    for (size_t row = begin / width, offset = begin % width; begin < end; ++row, offset = 0) {
      const size_t bytes = std::min(row_bytes - offset, end - begin);
      own(row, offset, bytes);
      begin += bytes;
    }
  };
  const size_t total = rows * width;
  const size_t threads = std::min<size_t>(most_threads, total / kLeastBytesPerThread);
  if (threads <= 1) return move_range(0, total);

  const size_t piece = (total / (threads * unit * 64) + 1) * unit * 64;
  std::atomic<size_t> next = 0;
  RunOnThreads(threads, [&] {
    for (size_t begin = next.fetch_add(piece); begin < total; begin = next.fetch_add(piece)) {
      move_range(begin, std::min(begin + piece, total));
    }
  });
}

}  // namespace

void Transfer(const backend::Copy& copy, uint32_t threads) {
  size_t width = copy.size[0];
  size_t height = copy.size[1];
  if (copy.to_pitches.row == width && copy.from_pitches.row == width) {
    width *= height;
    height = 1;
  }
  const auto start = [height, flat = copy.size[2] == 1](const backend::Pitches& pitches,
                                                        size_t row) {
    if (flat) return row * pitches.row;
    return row / height * pitches.slice + row % height * pitches.row;
  };
  ForEachPiece(
      height * copy.size[2], width, 1, threads,
      [copy, start](size_t row, size_t offset, size_t bytes) {
        std::memmove(
            static_cast<std::byte*>(copy.to) + start(copy.to_pitches, row) + offset,
            static_cast<const std::byte*>(copy.from) + start(copy.from_pitches, row) + offset,
            bytes);
      });
}

void Transfer(const backend::Fill& fill, uint32_t threads) {
  const bool dense = fill.pitch == fill.width;
  const size_t rows = dense ? 1 : fill.height;
  const size_t width = dense ? fill.width * fill.height : fill.width;
  const auto start = [&](size_t row, size_t offset) {
    return static_cast<std::byte*>(fill.to) + row * fill.pitch + offset;
  };

  if (std::ranges::adjacent_find(fill.pattern, std::not_equal_to()) == fill.pattern.end()) {
    return ForEachPiece(rows, width, 1, threads, [&](size_t row, size_t offset, size_t bytes) {
      std::memset(start(row, offset), static_cast<int>(fill.pattern[0]), bytes);
    });
  }

  // Enough repeats for memcpy to reach its full speed, and few enough to stay in the cache.
  std::vector<std::byte> repeats = fill.pattern;
  while (repeats.size() < std::min<size_t>(width, 8 << 10)) {
    const size_t half = repeats.size();
    repeats.resize(2 * half);
    std::memcpy(repeats.data() + half, repeats.data(), half);
  }
  ForEachPiece(rows, width, fill.pattern.size(), threads,
               [&](size_t row, size_t offset, size_t bytes) {
                 for (size_t done = 0; done < bytes; done += repeats.size()) {
                   std::memcpy(start(row, offset + done), repeats.data(),
                               std::min(repeats.size(), bytes - done));
                 }
               });
}

}  // namespace syclemu::emulator
