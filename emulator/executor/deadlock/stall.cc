#include "emulator/executor/deadlock/stall.h"

#include <unistd.h>

#include <algorithm>
#include <mutex>
#include <utility>

#include "emulator/executor/deadlock/host_threads.h"
#include "emulator/executor/support/sanitizers.h"
#include "emulator/report/allocations.h"
#include "runtime/backend/event.h"
#include "runtime/backend/immortal.h"

namespace syclemu::emulator {
namespace {

constexpr uint64_t kNanosecondsBetweenLooks = 50'000'000;
constexpr size_t kMostBytesToCompare = size_t{1} << 30;

struct Stalls {
  std::mutex mutex;
  uint64_t epoch = 0;
  std::map<int, uint64_t> laps;
};

std::optional<uint64_t> FingerprintOfAllocations() {
  uint64_t fingerprint = 0;
  size_t bytes = 0;
  ForEachBlock([&](const Block& block) {
    bytes += block.request.bytes;
    if (bytes > kMostBytesToCompare) return;
    fingerprint =
        MixBytes(fingerprint, reinterpret_cast<const void*>(block.address), block.request.bytes);
  });
  return bytes > kMostBytesToCompare ? std::nullopt : std::optional(fingerprint);
}

}  // namespace

Stall::Stall() {
  auto& stalls = backend::Immortal<Stalls>();
  const std::lock_guard lock(stalls.mutex);
  ++stalls.epoch;
  stalls.laps[gettid()] = 0;
}

Stall::~Stall() {
  auto& stalls = backend::Immortal<Stalls>();
  const std::lock_guard lock(stalls.mutex);
  ++stalls.epoch;
  stalls.laps.erase(gettid());
}

bool Stall::AnyExists() {
  auto& stalls = backend::Immortal<Stalls>();
  const std::lock_guard lock(stalls.mutex);
  return !stalls.laps.empty();
}

void Stall::Observe(const void* group, uint64_t fingerprint, size_t residents) {
  Cycle& cycle = cycles_[group];
  if (cycle.closed || !cycle.detector.Repeats(fingerprint)) return;
  cycle.closed = true;
  if (++closed_ != residents) return;
  cycles_.clear();
  closed_ = 0;
  auto& stalls = backend::Immortal<Stalls>();
  const std::lock_guard lock(stalls.mutex);
  ++stalls.laps[gettid()];
}

std::optional<Stall::Snapshot> Stall::TakeSnapshot() {
  auto& stalls = backend::Immortal<Stalls>();
  std::unique_lock lock(stalls.mutex);
  Snapshot snapshot = {stalls.epoch, stalls.laps, {}, 0};
  lock.unlock();

  const std::vector<int> threads = ThreadIds();
  if (threads.empty() || CanBeWokenFromOutside()) return {};
  for (const int thread : threads) {
    if (const auto stalled = snapshot.laps.find(thread); stalled != snapshot.laps.end()) {
      if (stalled->second == 0) return {};
    } else if (const std::optional<uint64_t> switches = SwitchesOfSleeper(thread)) {
      snapshot.sleepers[thread] = *switches;
    } else {
      return {};
    }
  }
  const std::optional<uint64_t> memory = FingerprintOfAllocations();
  if (!memory) return {};
  snapshot.memory = *memory;
  return snapshot;
}

bool Stall::IsDeadlock() {
  // AddressSanitizer keeps variables off the stack, where fingerprints would miss them.
  if (UnderAsan() || backend::Now() < next_look_) return false;
  std::optional<Snapshot> later = TakeSnapshot();
  next_look_ = backend::Now() + kNanosecondsBetweenLooks;
  if (!earlier_ || !later || later->epoch != earlier_->epoch || later->memory != earlier_->memory ||
      later->sleepers != earlier_->sleepers) {
    earlier_ = std::move(later);
    return false;
  }
  // The lap that was under way at the earlier snapshot does not count.
  return std::ranges::equal(earlier_->laps, later->laps, [](const auto& before, const auto& after) {
    return after.second >= before.second + 2;
  });
}

}  // namespace syclemu::emulator
