#include "emulator/poisoning.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <span>
#include <variant>
#include <vector>

#include "emulator/executor/support/poison.h"
#include "runtime/backend/immortal.h"
#include "runtime/intrinsics/always_on.h"

namespace syclemu::emulator {
namespace {

constexpr size_t kPoisonFileBytes = size_t{8} << 20;

// Less than this is not worth putting off, and more ranges than this not worth searching.
constexpr size_t kLeastDeferredBytes = size_t{16} << 10;
constexpr size_t kMostDeferredRanges = 32;

// The start of a range is poisoned at once. If that has changed, the host has written device
// memory behind our back, and poison must not replace what it wrote.
constexpr size_t kHeadBytes = 256;

// Gives -1 if it cannot be made.
int CreatePoisonFile() {
  const int file = memfd_create("syclemu-poison", MFD_CLOEXEC);
  std::byte block[64 << 10];
  Poison(block, sizeof block);
  for (size_t written = 0; written < kPoisonFileBytes; written += sizeof block) {
    if (write(file, block, sizeof block) != sizeof block) {
      close(file);
      return -1;
    }
  }
  return file;
}

using Range = std::span<std::byte>;

struct Deferred {
  std::mutex mutex;
  std::vector<Range> ranges;
};

// A running kernel may be handed new memory at any time, so nothing is put off while there is one.
std::atomic<size_t> running_kernels = 0;
std::atomic<bool> any_deferred = false;

Deferred& TheDeferred() { return backend::Immortal<Deferred>(); }

size_t HeadBytes(Range range) { return std::min(range.size(), kHeadBytes); }
bool IsUntouched(Range range) { return HoldsPoison(range.data(), HeadBytes(range)); }

bool Overlap(Range range, const void* start, size_t bytes) {
  const auto* const begin = static_cast<const std::byte*>(start);
  return begin < range.data() + range.size() && range.data() < begin + bytes;
}

// These two leave in `range` what can still wait.

void Settle(Range& range) {
  if (IsUntouched(range)) Poison(range.data(), range.size());
  range = {};
}

void SettleForWrite(Range& range, const void* to, const backend::Extent& size,
                    const backend::Pitches& pitches) {
  const size_t bytes = SpanOf(size, pitches);
  if (!Overlap(range, to, bytes)) return;
  if (to > range.data() || bytes != size.Product() || !IsUntouched(range)) return Settle(range);
  const size_t covered = static_cast<const std::byte*>(to) + bytes - range.data();
  range = range.subspan(std::min(covered, range.size()));
  Poison(range.data(), HeadBytes(range));
}

void SettleFor(const backend::Command& command, Range& range) {
  if (const auto* copy = std::get_if<backend::Copy>(&command)) {
    if (Overlap(range, copy->from, SpanOf(copy->size, copy->from_pitches))) return Settle(range);
    SettleForWrite(range, copy->to, copy->size, copy->to_pitches);
  } else if (const auto* fill = std::get_if<backend::Fill>(&command)) {
    SettleForWrite(range, fill->to, {{fill->width, fill->height, 1}}, {fill->pitch, 0});
  } else if (!std::holds_alternative<backend::Prefetch>(command)) {
    Settle(range);  // A kernel may touch anything, and so may a host task after a marker.
  }
}

// Calls `change` for each range, and forgets those that it leaves empty.
template <class Change>
void ChangeDeferred(const Change& change) {
  if (!any_deferred) return;
  Deferred& deferred = TheDeferred();
  const std::lock_guard lock(deferred.mutex);
  std::ranges::for_each(deferred.ranges, change);
  std::erase_if(deferred.ranges, std::ranges::empty);
  any_deferred = !deferred.ranges.empty();
}

}  // namespace

bool MapPoison(std::byte* memory, size_t bytes) {
  static const int file = CreatePoisonFile();
  for (size_t done = 0; done < bytes; done += kPoisonFileBytes) {
    if (mmap(memory + done, std::min(kPoisonFileBytes, bytes - done), PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_FIXED, file, 0) == MAP_FAILED) {
      return false;
    }
  }
  return true;
}

void PoisonBeforeUse(std::byte* memory, size_t bytes) {
  if (bytes >= kLeastDeferredBytes) {
    Deferred& deferred = TheDeferred();
    const std::lock_guard lock(deferred.mutex);
    any_deferred = true;  // First, so that a kernel that starts just now waits for the lock.
    if (running_kernels == 0 && deferred.ranges.size() < kMostDeferredRanges) {
      deferred.ranges.emplace_back(memory, bytes);
      return Poison(memory, kHeadBytes);
    }
  }
  Poison(memory, bytes);
}

void CancelPoison(const std::byte* memory, size_t bytes) {
  ChangeDeferred([&](Range& range) {
    if (Overlap(range, memory, bytes)) range = {};
  });
}

PoisonSettled::PoisonSettled(const backend::Command& command)
    : is_kernel_(intrinsics::kAlwaysOnChecks && std::holds_alternative<backend::Launch>(command)) {
  if (is_kernel_) ++running_kernels;
  ChangeDeferred([&command](Range& range) { SettleFor(command, range); });
}

PoisonSettled::~PoisonSettled() {
  if (is_kernel_) --running_kernels;
}

}  // namespace syclemu::emulator
