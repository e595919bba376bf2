// Spin locks that are chosen by address, so that threads in different pages do not contend.
#pragma once

#include <sched.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

namespace syclemu::emulator::checks {

// Holds the locks of some bytes, each for a unit of 2^UnitShift bytes. Every `Tag` has its own
// locks.
template <class Tag, int UnitShift>
class AddressLock {
 public:
  // Holds the locks of all addresses.
  AddressLock() { LockAll(); }

  AddressLock(uintptr_t address, size_t bytes) {
    const uintptr_t first = address >> UnitShift;
    const uintptr_t last = (address + bytes - 1) >> UnitShift;
    if (last - first > 1) [[unlikely]] {
      LockAll();
      return;
    }
    // Locks are always taken in the order of their indexes.
    low_ = std::min(IndexOf(first), IndexOf(last));
    high_ = std::max(IndexOf(first), IndexOf(last));
    Lock(low_);
    if (high_ != low_) Lock(high_);
  }

  AddressLock(const AddressLock&) = delete;
  AddressLock& operator=(const AddressLock&) = delete;
  ~AddressLock() { Unlock(); }

  // May be called early.
  void Unlock() {
    if (low_ < kCount) [[likely]] {
      locks_[low_].taken.store(false, std::memory_order_release);
      if (high_ != low_) locks_[high_].taken.store(false, std::memory_order_release);
    } else if (low_ == kAll) {
      for (Flag& flag : locks_) flag.taken.store(false, std::memory_order_release);
    }
    low_ = kNone;
  }

 private:
  static constexpr uint32_t kCount = 256;
  static constexpr uint32_t kAll = kCount;
  static constexpr uint32_t kNone = kCount + 1;

  struct alignas(64) Flag {
    std::atomic<bool> taken;
  };

  // Threads often work a power of two apart, so the low bits alone would collide.
  static uint32_t IndexOf(uintptr_t unit) { return unit * 0x9e3779b97f4a7c15 >> 56; }

  static void Lock(uint32_t index) {
    if (locks_[index].taken.exchange(true, std::memory_order_acquire)) [[unlikely]] {
      Contend(locks_[index].taken);
    }
  }

  [[gnu::noinline]] static void Contend(std::atomic<bool>& taken) {
    constexpr int kSpinsBeforeYield = 64;
    for (int spins = 0;
         taken.load(std::memory_order_relaxed) || taken.exchange(true, std::memory_order_acquire);
         ++spins) {
      spins < kSpinsBeforeYield ? __builtin_ia32_pause() : static_cast<void>(sched_yield());
    }
  }

  [[gnu::noinline]] void LockAll() {
    for (uint32_t index = 0; index < kCount; ++index) Lock(index);
  }

  static inline std::array<Flag, kCount> locks_ = {};

  uint32_t low_ = kAll;
  uint32_t high_ = kAll;
};

}  // namespace syclemu::emulator::checks
