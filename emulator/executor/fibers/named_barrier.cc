// Named and split barriers on the emulator. A group's items share one thread, so nothing is locked.
#include "runtime/intrinsics/named_barrier.h"

#include <array>
#include <bitset>
#include <cstdint>
#include <utility>

#include "emulator/executor/fibers/group_waits.h"
#include "runtime/backend/device_description.h"
#include "runtime/intrinsics/host/check.h"
#include "runtime/intrinsics/host/services.h"

namespace syclemu::intrinsics {
namespace {

constexpr uint32_t kMaxBarriers = 32;
constexpr uint32_t kMaxThreads = 256;
constexpr ReportKind kMisuse = ReportKind::kDivergentBarrier;

enum Mode : uint32_t { kBoth, kProducer, kConsumer };

// All zeros is a barrier that nobody has signalled.
struct BarrierState {
  uint32_t producers;  // What the first signal of this round asked for.
  uint32_t consumers;
  uint32_t producers_arrived;
  uint32_t consumers_arrived;
  std::bitset<kMaxThreads> held;      // Consumers of this round.
  std::bitset<kMaxThreads> released;  // Consumers of a finished round that have yet to wait.

  // For --check: a consumer learns of the signals of its own round, and none of the next.
  std::array<char, 2> rounds;  // Only their addresses count.
  bool round_is_odd;
  std::bitset<kMaxThreads> signalled_in_odd_round;
};

struct Allocation {
  const void* site;
  uint32_t first;
};

struct GroupBarriers {
  uint32_t last_id;
  std::array<Allocation, kMaxBarriers> allocations;
  std::array<BarrierState, kMaxBarriers> named;
  BarrierState split;
};

GroupBarriers& Barriers(CallSite site) {
  if (host::current_item == nullptr) {
    host::ReportFatal(ReportKind::kUnsupported, site, "host code has no barriers");
  }
  if (SubGroupCount() > kMaxThreads) {
    host::ReportFatal(ReportKind::kUnsupported, site,
                      "a barrier among %u threads, where the limit is %u", SubGroupCount(),
                      kMaxThreads);
  }
  static constexpr char kKey = 0;
  return *static_cast<GroupBarriers*>(emulator::GroupStorage(&kKey, sizeof(GroupBarriers)));
}

void CheckCount(uint32_t count, CallSite site) {
  const backend::DeviceDescription& device = *host::CurrentDevice();
  if (count > device.named_barriers) {
    host::ReportError(ReportKind::kUnsupported, site,
                      "the kernel needs %u named barriers, and %s has %u", count,
                      device.name.c_str(), device.named_barriers);
  }
}

BarrierState& Named(uint32_t id, CallSite site) {
  GroupBarriers& barriers = Barriers(site);
  if (id >= kMaxBarriers) {
    host::ReportFatal(ReportKind::kOutOfBounds, site, "named barrier %u, where ids are below %u",
                      id, kMaxBarriers);
  }
  if (id > barriers.last_id) {
    host::ReportError(ReportKind::kOutOfBounds, site,
                      "named barrier %u, where named_barrier_init gave the ids up to %u", id,
                      barriers.last_id);
  }
  return barriers.named[id];
}

void Open(BarrierState& barrier) {
  barrier = {0,
             0,
             0,
             0,
             {},
             barrier.released | barrier.held,
             {},
             !barrier.round_is_odd,
             barrier.signalled_in_odd_round};
}

void Signal(BarrierState& barrier, uint32_t mode, uint32_t producers, uint32_t consumers,
            CallSite site) {
  const uint32_t thread = SubGroupId();
  const bool produces = mode != kConsumer;
  const bool consumes = mode != kProducer;
  const auto is_unused = [&] { return barrier.producers == 0; };
  const auto has_room = [&] {
    return is_unused() || ((!produces || barrier.producers_arrived < barrier.producers) &&
                           (!consumes || barrier.consumers_arrived < barrier.consumers));
  };
  if (!is_unused() && (producers != barrier.producers || consumers != barrier.consumers)) {
    host::ReportFatal(kMisuse, site,
                      "a barrier is signalled for %u producers and %u consumers, after another "
                      "work-item signalled it for %u and %u",
                      producers, consumers, barrier.producers, barrier.consumers);
  }
  if (!has_room() || barrier.held[thread]) {
    host::ReportError(kMisuse, site,
                      "a barrier for %u producers and %u consumers gets a signal too many before "
                      "it has opened",
                      producers, consumers);
    emulator::WaitUntil([&] { return has_room() && !barrier.held[thread]; }, "a barrier to open",
                        site);
  }
  barrier.producers = producers;
  barrier.consumers = consumers;
  barrier.producers_arrived += produces;
  barrier.consumers_arrived += consumes;
  host::NoteSignal(&barrier.rounds[barrier.round_is_odd]);
  if (consumes) {
    barrier.signalled_in_odd_round[thread] = barrier.round_is_odd;
    barrier.held.set(thread);
    barrier.released.reset(thread);
  }
  if (barrier.producers_arrived == producers && barrier.consumers_arrived == consumers) {
    Open(barrier);
  }
}

// Whether every thread that has not signalled has ended. Call it once all items have started.
bool OthersHaveLeft(const BarrierState& barrier) {
  const host::ItemState* const* const items = host::current_item->group->items;
  for (uint32_t item = 0; item < host::ItemCount(); ++item) {
    if (items[item] != nullptr && !barrier.held[item >> host::SubGroupShift()]) return false;
  }
  return true;
}

// A GPU's barrier of the whole group does not wait for threads that have ended, and kernels for
// causal attention rely on that.
void WaitForThoseLeft(BarrierState& barrier, const char* what, CallSite site) {
  const uint32_t thread = SubGroupId();
  bool has_slept = false;  // Sleepers are tested only once all items have started.
  const auto is_over = [&] {
    return !barrier.held[thread] || (std::exchange(has_slept, true) && OthersHaveLeft(barrier));
  };
  emulator::WaitUntil(is_over, what, site);
  if (!barrier.held[thread]) return;
  host::ReportWarning(kMisuse, site, "%u of %u threads left the kernel without signalling %s",
                      barrier.producers - barrier.producers_arrived, barrier.producers, what);
  Open(barrier);
}

void Wait(BarrierState& barrier, const char* what, CallSite site) {
  const uint32_t thread = SubGroupId();
  if (!barrier.held[thread] && !barrier.released[thread]) {
    host::ReportFatal(ReportKind::kDeadlock, site,
                      "the work-item waits for %s that it has not signalled as a consumer", what);
  }
  if (barrier.held[thread]) emulator::WaitUntil([&] { return !barrier.held[thread]; }, what, site);
  barrier.released.reset(thread);
  host::NoteAwaited(&barrier.rounds[barrier.signalled_in_odd_round[thread]]);
}

}  // namespace

void InitNamedBarriers(uint32_t count, CallSite site) {
  GroupBarriers& barriers = Barriers(site);
  CheckCount(count, site);
  if (count > barriers.last_id) barriers.last_id = count;
}

uint32_t AllocateNamedBarriers(uint32_t count, CallSite site) {
  GroupBarriers& barriers = Barriers(site);
  for (Allocation& allocation : barriers.allocations) {
    if (allocation.site == nullptr) {
      allocation = {site.location, barriers.last_id + 1};
      barriers.last_id += count;
      CheckCount(barriers.last_id + 1, site);
    }
    if (allocation.site == site.location) return allocation.first;
  }
  host::ReportFatal(ReportKind::kUnsupported, site, "more than %u calls of named_barrier_allocate",
                    kMaxBarriers);
}

void SignalNamedBarrier(uint32_t id, uint32_t mode, uint32_t producers, uint32_t consumers,
                        CallSite site) {
  BarrierState& barrier = Named(id, site);
  CheckCount(1, site);
  const uint32_t threads = SubGroupCount();
  if (mode > kConsumer || producers < 1 || producers > threads || consumers < 1 ||
      consumers > threads) {
    host::ReportFatal(kMisuse, site,
                      "named barrier %u is signalled in mode %u for %u producers and %u consumers; "
                      "the mode must be 0, 1 or 2, and each count from 1 to %u",
                      id, mode, producers, consumers, threads);
  }
  Signal(barrier, mode, producers, consumers, site);
}

void WaitAtNamedBarrier(uint32_t id, CallSite site) {
  Wait(Named(id, site), "a named barrier", site);
}

void SignalSplitBarrier(CallSite site) {
  BarrierState& barrier = Barriers(site).split;
  Signal(barrier, kBoth, SubGroupCount(), SubGroupCount(), site);
}

void WaitAtSplitBarrier(CallSite site) {
  static constexpr char kWhat[] = "a split barrier";
  BarrierState& barrier = Barriers(site).split;
  WaitForThoseLeft(barrier, kWhat, site);
  Wait(barrier, kWhat, site);
}

}  // namespace syclemu::intrinsics
