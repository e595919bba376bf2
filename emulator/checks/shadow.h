// Remembers who last wrote and read each byte of a piece of memory.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace syclemu::emulator::checks {

struct Access {
  static constexpr uint32_t kHost = ~uint32_t{0};

  explicit operator bool() const { return command != 0; }

  uint32_t command = 0;  // Its id on the timeline, or kHost.
  uint32_t item = 0;     // Counted group by group.
  uint32_t time = 0;     // On the clock of the item's group, or for the host on the timeline's.
  uint32_t site : 30 = 0;
  bool writes : 1 = false;
  bool atomic : 1 = false;
};

// It keeps one write and two unordered reads for each cell. Cells are as wide as the accesses to
// their page allow, so a page that was only filled or copied has just one.
class Shadow {
 public:
  Shadow() = default;
  explicit Shadow(size_t bytes) : bytes_(bytes), books_(bytes / kBookBytes + 1) {}

  // Gives an earlier access that `access` races with, if there is one. `precedes` tells whether an
  // earlier access happens before this one.
  template <class Precedes>
  Access FindRace(size_t offset, size_t bytes, const Access& access, const Precedes& precedes) {
    Access race;
    const auto search = [&](std::span<const Access> cells) {
      for (const Access& earlier : cells) {
        if (earlier && !(earlier.atomic && access.atomic) && !race && !precedes(earlier)) {
          race = earlier;
        }
      }
    };
    ForEachPage(offset, bytes, [&](Page& page, uint32_t begin, uint32_t end, uint32_t) {
      search(page.write.Overlapping(begin, end));
      if (!access.writes) return;
      search(page.read.Overlapping(begin, end));
      search(page.other_read.Overlapping(begin, end));
    });
    return race;
  }

  template <class Precedes>
  void Record(size_t offset, size_t bytes, const Access& access, const Precedes& precedes) {
    ForEachPage(offset, bytes, [&](Page& page, uint32_t begin, uint32_t end, uint32_t length) {
      if (access.writes) {
        for (Access& earlier : page.write.Exactly(begin, end, length)) {
          // Of unordered atomics, the last would hide the others from its own item.
          if (!(access.atomic && earlier.atomic) || precedes(earlier)) earlier = access;
        }
        return;
      }
      bool unordered = false;
      for (Access& earlier : page.read.Exactly(begin, end, length)) {
        if (!earlier || precedes(earlier)) {
          earlier = access;
        } else {
          unordered = true;
        }
      }
      if (unordered) std::ranges::fill(page.other_read.Exactly(begin, end, length), access);
    });
  }

  // Whether any of the bytes has a write that `counts`.
  template <class Counts>
  bool AnyWritten(size_t offset, size_t bytes, const Counts& counts) {
    bool written = false;
    ForEachPage(offset, bytes, [&](Page& page, uint32_t begin, uint32_t end, uint32_t) {
      for (const Access& write : page.write.Overlapping(begin, end)) {
        written = written || (write && counts(write));
      }
    });
    return written;
  }

 private:
  static constexpr int kPageShift = 12;
  static constexpr size_t kPageBytes = size_t{1} << kPageShift;
  static constexpr size_t kBookPages = 512;
  static constexpr size_t kBookBytes = kBookPages * kPageBytes;

  class Layer {
   public:
    std::span<const Access> Overlapping(uint32_t begin, uint32_t end) const {
      if (cells_.empty()) return {};
      return {&cells_[begin >> shift_], &cells_[(end - 1) >> shift_] + 1};
    }

    // Narrows the cells until some cover just this range of a page that has `length` bytes.
    std::span<Access> Exactly(uint32_t begin, uint32_t end, uint32_t length) {
      const int shift = std::countr_zero(begin | (end == length ? 0 : end) | kPageBytes);
      if (shift < shift_ || cells_.empty()) [[unlikely]] {
        Narrow(shift, length);
      }
      return {&cells_[begin >> shift_], &cells_[(end - 1) >> shift_] + 1};
    }

   private:
    [[gnu::noinline]] void Narrow(int shift, uint32_t length) {
      std::vector<Access> narrow(((length - 1) >> shift) + 1);
      for (size_t i = 0; !cells_.empty() && i < narrow.size(); ++i) {
        narrow[i] = cells_[i >> (shift_ - shift)];
      }
      cells_.swap(narrow);
      shift_ = shift;
    }

    std::vector<Access> cells_;
    int shift_ = kPageShift;
  };

  struct Page {
    Layer write;
    Layer read;
    Layer other_read;
  };

  // Calls visit(page, begin, end, length), with positions inside the page.
  template <class Visit>
  void ForEachPage(size_t offset, size_t bytes, const Visit& visit) {
    for (const size_t end = offset + bytes; offset < end;) {
      const size_t start = offset / kPageBytes * kPageBytes;
      const size_t stop = std::min(end, start + kPageBytes);
      std::vector<Page>& book = books_[offset / kBookBytes];
      if (book.empty()) [[unlikely]] {
        book.resize(std::min(kBookPages, bytes_ / kPageBytes + 1));
      }
      visit(book[start / kPageBytes % kBookPages], offset - start, stop - start,
            std::min(kPageBytes, bytes_ - start));
      offset = stop;
    }
  }

  size_t bytes_ = 0;
  std::vector<std::vector<Page>> books_;  // Made on demand, so a huge allocation costs little.
};

}  // namespace syclemu::emulator::checks
