#include "emulator/checks/heap.h"

#include <sys/mman.h>
#include <sys/sysinfo.h>

#include <algorithm>
#include <bit>
#include <deque>
#include <map>
#include <mutex>

#include "emulator/checks/timeline.h"
#include "runtime/backend/error.h"
#include "runtime/backend/immortal.h"

namespace syclemu::emulator::checks {
namespace {

constexpr size_t kHeapBytes = size_t{1} << 42;

// Freed addresses are used again only once this many plots of their size, or bytes, are idle.
constexpr size_t kQuarantinePlots = 4096;
constexpr size_t kQuarantineBytes = kHeapBytes / 64;

struct Supply {
  std::mutex mutex;
  size_t used = 0;
  std::map<size_t, std::deque<Plot*>> idle;  // By size, oldest first.
};

Supply& TheSupply() { return backend::Immortal<Supply>(); }

// With an address, this replaces what was there.
void* MapZeros(void* address, size_t bytes) {
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (address ? MAP_FIXED : 0);
  void* const memory = mmap(address, bytes, PROT_READ | PROT_WRITE, flags, -1, 0);
  if (memory == MAP_FAILED) return nullptr;
  madvise(memory, bytes, MADV_DONTDUMP);
  madvise(memory, bytes, MADV_NOHUGEPAGE);
  return memory;
}

uint64_t HostBytes() {
  struct sysinfo host = {};
  sysinfo(&host);
  return (host.totalram + host.totalswap) * host.mem_unit;
}

}  // namespace

void Heap::Reserve() {
  void* const memory = MapZeros(nullptr, kHeapBytes);
  plots_ = static_cast<Plot**>(MapZeros(nullptr, kHeapBytes / kSlotBytes * sizeof(void*)));
  if (memory == nullptr || plots_ == nullptr) {
    throw backend::Error(backend::Error::Code::kMemoryAllocation,
                         "--check needs 4 TiB of address space, which the host refuses; lift "
                         "`ulimit -v` and strict overcommit, or build without --check");
  }
  base_ = reinterpret_cast<uintptr_t>(memory);
  reserved_ = kHeapBytes;
}

Plot* Heap::TakePlot(size_t bytes) {
  Supply& supply = TheSupply();
  const std::lock_guard lock(supply.mutex);
  std::deque<Plot*>& idle = supply.idle[bytes];
  const bool has_room = bytes <= kHeapBytes - supply.used;
  if (idle.size() > std::min(kQuarantinePlots, has_room ? kQuarantineBytes / bytes : 0)) {
    Plot* const plot = idle.front();
    idle.pop_front();
    return plot;
  }
  if (!has_room) return nullptr;
  auto* const plot = new Plot;
  plot->start_ = base_ + supply.used;
  plot->bytes_ = bytes;
  for (size_t done = 0; done < bytes; done += kSlotBytes, supply.used += kSlotBytes) {
    std::atomic_ref(plots_[supply.used / kSlotBytes]).store(plot, std::memory_order_release);
  }
  return plot;
}

bool Heap::Allocate(Block& block) {
  const backend::Allocation& request = block.request;
  if (request.bytes > HostBytes() || request.alignment > HostBytes()) return false;
  // An index that is wrong by a few times the size still lands in a gap.
  const size_t gap = std::clamp(4 * std::bit_ceil(request.bytes), kSlotBytes, size_t{64} << 20);
  Plot* const plot = TakePlot(std::bit_ceil(request.bytes + request.alignment + 3 * gap));
  if (plot == nullptr) return false;
  block.address = (plot->start_ + gap + request.alignment - 1) & ~(request.alignment - 1);

  const std::lock_guard lock(*plot);
  plot->block = block;
  plot->shadow = Shadow(request.bytes);
  plot->freed_at = Plot::kLive;
  plot->returned = false;
  return true;
}

void Heap::Free(const void* address) {
  Plot& plot = *PlotAt(reinterpret_cast<uintptr_t>(address));
  {
    const std::lock_guard lock(plot);
    plot.freed_at = std::min(plot.freed_at, Timeline::Now());
    plot.returned = true;
    plot.shadow = {};
  }
  MapZeros(reinterpret_cast<void*>(plot.start_), plot.bytes_);
  const std::lock_guard lock(TheSupply().mutex);
  TheSupply().idle[plot.bytes_].push_back(&plot);
}

}  // namespace syclemu::emulator::checks
