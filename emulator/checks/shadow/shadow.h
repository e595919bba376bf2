// Remembers who last wrote and read each byte of a piece of memory.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "emulator/checks/shadow/access_record.h"

namespace syclemu::emulator::checks {

// For each cell it keeps the last plain write. Of reads that nothing orders it keeps the first, and
// the last of each command, and likewise of atomic writes. Cells are as wide as the accesses to
// their page allow, so a page that was only filled or copied has just one.
//
// Threads may use different pages at the same time.
class Shadow {
 public:
  static constexpr int kPageShift = 12;

  struct Run {
    size_t begin;
    size_t end;
  };

  Shadow() = default;
  explicit Shadow(size_t bytes) : bytes_(bytes), tables_(bytes / kTableBytes + 1) {}

  // Gives an earlier access that `access` races with, if there is one. `is_safe` judges those that
  // conflict with it.
  template <class IsSafe>
  AccessRecord FindRace(size_t offset, size_t bytes, const AccessRecord& access,
                        const IsSafe& is_safe) {
    AccessRecord race;
    ForEachPage(offset, bytes, [&](Page& page, uint32_t begin, uint32_t end, uint32_t) {
      const auto search = [&](const Layer& layer) {
        for (const AccessRecord& earlier : layer.Overlapping(begin, end)) {
          if (earlier && !race && !is_safe(earlier)) race = earlier;
        }
      };
      const auto search_all = [&](const Unordered& kept) {
        search(kept.first);
        for (const Layer& layer : kept.last) search(layer);
      };
      search(page.write);
      if (access.writes) search_all(page.reads);
      search_all(page.atomic_writes);
    });
    return race;
  }

  // `precedes` tells whether an earlier access happens before this one, and `in_same_group` whether
  // it is of this one's work-group.
  template <class Precedes, class InSameGroup>
  void Record(size_t offset, size_t bytes, const AccessRecord& access, const Precedes& precedes,
              const InSameGroup& in_same_group) {
    ForEachPage(offset, bytes, [&](Page& page, uint32_t begin, uint32_t end, uint32_t length) {
      if (access.writes && !access.atomic) {
        for (AccessRecord& earlier : page.write.Exactly(begin, end, length)) earlier = access;
        return;
      }
      Unordered& kept = access.writes ? page.atomic_writes : page.reads;
      bool unordered = false;
      bool first_is_of_this_group = true;
      for (AccessRecord& earlier : kept.first.Exactly(begin, end, length)) {
        // An atomic read would hide a plain one from other items' atomic writes.
        const bool hides = access.atomic && !earlier.atomic && earlier.command == access.command;
        if (!earlier || (!hides && precedes(earlier))) {
          earlier = access;
        } else {
          unordered = true;
          first_is_of_this_group = first_is_of_this_group && in_same_group(earlier);
        }
      }
      if (!unordered) return;
      const auto may_go = [&](const AccessRecord& earlier) {
        return !earlier || earlier.command == access.command || precedes(earlier);
      };
      auto layer = std::ranges::find_if(kept.last, [&](const Layer& last) {
        return std::ranges::all_of(last.Overlapping(begin, end), may_go);
      });
      if (layer == kept.last.end()) {
        if (kept.last.size() < kMostCommands) kept.last.emplace_back();
        layer = kept.last.end() - 1;
      }
      for (AccessRecord& last : layer->Exactly(begin, end, length)) {
        // Groups run side by side. If both records were of one, its write after a barrier would
        // seem to race with nothing.
        const bool stays = first_is_of_this_group && last.command == access.command &&
                           !in_same_group(last) && !precedes(last);
        if (!stays) last = access;
      }
    });
  }

  // Whether any of the bytes has a write that `counts`.
  template <class Counts>
  bool AnyWritten(size_t offset, size_t bytes, const Counts& counts) {
    bool written = false;
    ForEachPage(offset, bytes, [&](Page& page, uint32_t begin, uint32_t end, uint32_t) {
      for (const Layer* layer : {&page.write, &page.atomic_writes.first}) {
        for (const AccessRecord& write : layer->Overlapping(begin, end)) {
          written = written || (write && !write.copies_unset && counts(write));
        }
      }
    });
    return written;
  }

  // Gives the runs of bytes that have had no plain write, counted from `offset`.
  std::vector<Run> Unwritten(size_t offset, size_t bytes) {
    std::vector<Run> runs;
    size_t done = 0;
    ForEachPage(offset, bytes, [&](Page& page, uint32_t begin, uint32_t end, uint32_t) {
      for (uint32_t step = 0; begin < end; begin += step, done += step) {
        step = std::min(page.write.CellEnd(begin), end) - begin;
        const std::span cell = page.write.Overlapping(begin, begin + 1);
        if (!cell.empty() && cell[0] && !cell[0].copies_unset) continue;
        if (runs.empty() || runs.back().end != done) runs.push_back({done, done});
        runs.back().end += step;
      }
    });
    return runs;
  }

 private:
  static constexpr size_t kMostCommands = 8;
  static constexpr size_t kPageBytes = size_t{1} << kPageShift;
  static constexpr size_t kTablePages = 512;
  static constexpr size_t kTableBytes = kTablePages * kPageBytes;

  class Layer {
   public:
    uint32_t CellEnd(uint32_t position) const { return ((position >> shift_) + 1) << shift_; }

    std::span<const AccessRecord> Overlapping(uint32_t begin, uint32_t end) const {
      if (cells_.empty()) return {};
      return {&cells_[begin >> shift_], &cells_[(end - 1) >> shift_] + 1};
    }

    // Narrows the cells until some cover just this range of a page that has `length` bytes.
    std::span<AccessRecord> Exactly(uint32_t begin, uint32_t end, uint32_t length) {
      const int shift = std::countr_zero(begin | (end == length ? 0 : end) | kPageBytes);
      if (shift < shift_ || cells_.empty()) [[unlikely]] {
        Narrow(shift, length);
      }
      return {&cells_[begin >> shift_], &cells_[(end - 1) >> shift_] + 1};
    }

   private:
    [[gnu::noinline]] void Narrow(int shift, uint32_t length) {
      std::vector<AccessRecord> narrow(((length - 1) >> shift) + 1);
      for (size_t i = 0; !cells_.empty() && i < narrow.size(); ++i) {
        narrow[i] = cells_[i >> (shift_ - shift)];
      }
      cells_.swap(narrow);
      shift_ = shift;
    }

    std::vector<AccessRecord> cells_;
    int shift_ = kPageShift;
  };

  struct Unordered {
    Layer first;
    std::vector<Layer> last;  // One for each command, of those that nothing orders.
  };

  struct Page {
    Layer write;
    Unordered reads;
    Unordered atomic_writes;
  };

  // The pages of kTableBytes. They are made on demand, so a huge allocation costs little.
  struct Table {
    ~Table() { delete[] pages.load(); }

    [[gnu::noinline]] Page* Create(size_t count) {
      Page* const made = new Page[count];
      Page* theirs = nullptr;
      if (pages.compare_exchange_strong(theirs, made)) return made;
      delete[] made;
      return theirs;
    }

    std::atomic<Page*> pages = nullptr;
  };

  // Calls visit(page, begin, end, length), with positions inside the page.
  template <class Visit>
  void ForEachPage(size_t offset, size_t bytes, const Visit& visit) {
    for (const size_t end = offset + bytes; offset < end;) {
      const size_t start = offset / kPageBytes * kPageBytes;
      const size_t stop = std::min(end, start + kPageBytes);
      Table& table = tables_[offset / kTableBytes];
      Page* pages = table.pages.load(std::memory_order_acquire);
      if (pages == nullptr) [[unlikely]] {
        pages = table.Create(std::min(kTablePages, bytes_ / kPageBytes + 1));
      }
      visit(pages[start / kPageBytes % kTablePages], offset - start, stop - start,
            std::min(kPageBytes, bytes_ - start));
      offset = stop;
    }
  }

  size_t bytes_ = 0;
  std::vector<Table> tables_;
};

}  // namespace syclemu::emulator::checks
