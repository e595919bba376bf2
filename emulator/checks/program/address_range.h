#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>

namespace syclemu::emulator::checks {

struct AddressRange {
  static AddressRange At(const void* address, size_t bytes) {
    return {reinterpret_cast<uintptr_t>(address), reinterpret_cast<uintptr_t>(address) + bytes};
  }
  template <class T>
  static AddressRange Of(const T& object) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a pointer.
    return At(static_cast<const void*>(&object), sizeof(T));
  }

  bool Contains(uintptr_t address) const { return address - begin < end - begin; }
  bool Covers(AddressRange other) const { return begin <= other.begin && other.end <= end; }

  uintptr_t begin;
  uintptr_t end;
};

// Spans all ranges in some table, so that most addresses can be ruled out without the table's lock.
// Changing it needs that lock.
class BoundingRange {
 public:
  bool Overlaps(AddressRange range) const {
    return range.begin < end_.load(std::memory_order_relaxed) &&
           range.end > begin_.load(std::memory_order_relaxed);
  }
  void Add(AddressRange range) {
    begin_ = std::min(begin_.load(), range.begin);
    end_ = std::max(end_.load(), range.end);
  }
  void Clear() {
    begin_ = UINTPTR_MAX;
    end_ = 0;
  }

 private:
  std::atomic<uintptr_t> begin_ = UINTPTR_MAX;
  std::atomic<uintptr_t> end_ = 0;
};

}  // namespace syclemu::emulator::checks
