#include "emulator/report/allocations.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <map>
#include <mutex>
#include <sstream>
#include <utility>

#include "runtime/backend/immortal.h"
#include "runtime/backend/per_thread.h"

namespace syclemu::emulator {
namespace {

constexpr size_t kRemembered = 256;

struct Table {
  using Blocks = std::map<uintptr_t, Block, std::greater<>>;

  std::mutex mutex;
  Blocks blocks;
  std::array<Blocks::node_type, kRemembered> removed;  // A ring.
  size_t removals = 0;
  Blocks::node_type spare;  // The last to leave the ring.
};

Table& TheTable() { return backend::Immortal<Table>(); }

// Addresses that all lie in one block, or between the same two.
struct Stretch {
  size_t RoomAt(uintptr_t place) const { return in_block ? end - place : SIZE_MAX; }

  uintptr_t begin;
  uintptr_t end;
  bool in_block;
  uint64_t version;
};

// Rises whenever a block comes or goes.
std::atomic<uint64_t> version = 0;

// The thread's last few, since a program copies between the same places again and again.
struct RecentStretches {
  std::array<Stretch, 4> stretches;
  uint32_t evictions;
};
using Recent = backend::PerThread<RecentStretches>;

const Stretch& Remember(const Stretch& stretch) {
  auto& [stretches, evictions] = Recent::Get();
  const auto stale = [&](const Stretch& known) { return known.version != stretch.version; };
  auto* const slot = std::ranges::find_if(stretches, stale);
  return (slot != stretches.end() ? *slot : stretches[evictions++ % stretches.size()]) = stretch;
}

// Needs the table's lock. What this thread knows of other addresses stays true.
void RaiseVersion(const Block& changed) {
  const uint64_t old = version.load(std::memory_order_relaxed);
  version.store(old + 1, std::memory_order_relaxed);
  for (Stretch& known : Recent::Get().stretches) {
    const bool apart =
        known.end <= changed.address || changed.address + changed.request.bytes <= known.begin;
    if (known.version == old && apart) ++known.version;
  }
}

[[gnu::noinline]] Stretch FindStretch(uintptr_t place) {
  Table& table = TheTable();
  const std::lock_guard lock(table.mutex);
  Stretch stretch = {0, UINTPTR_MAX, false, version};
  const auto below = table.blocks.lower_bound(place);
  if (below != table.blocks.end()) {
    stretch.begin = below->first + below->second.request.bytes;
    if (place < stretch.begin) return {below->first, stretch.begin, true, version};
  }
  if (below != table.blocks.begin()) stretch.end = std::prev(below)->first;
  return stretch;
}

// Needs the table's lock.
const Block* Around(const Table& table, uintptr_t place) {
  const auto below = table.blocks.lower_bound(place);
  return below != table.blocks.end() && below->second.Contains(place) ? &below->second : nullptr;
}

const char* Noun(const backend::Allocation& request) {
  if (request.storage == backend::Storage::kBuffer) return "a buffer";
  if (request.kind == backend::MemoryKind::kDevice) return "device USM";
  return request.kind == backend::MemoryKind::kHost ? "host USM" : "shared USM";
}

}  // namespace

std::string Block::ToString() const {
  if (request.storage == backend::Storage::kDeviceGlobal) {
    return "the allocation is a device_global, first used at " + UserLine(*origin);
  }
  std::ostringstream text;
  text << "the allocation is " << request.bytes << " bytes of " << Noun(request) << " at "
       << reinterpret_cast<void*>(address) << ", made at " << UserLine(*origin);
  if (freed != nullptr) text << " and freed at " << UserLine(*freed);
  return text.str();
}

void AddBlock(const Block& block) {
  Table& table = TheTable();
  const std::lock_guard lock(table.mutex);
  if (table.spare.empty()) {
    table.blocks.emplace(block.address, block);
  } else {
    table.spare.key() = block.address;
    table.spare.mapped() = block;
    table.blocks.insert(std::exchange(table.spare, {}));
  }
  RaiseVersion(block);
  Remember({block.address, block.address + block.request.bytes, true, version});
}

void MarkBlockFreed(const void* address, const Backtrace& where) {
  Table& table = TheTable();
  const std::lock_guard lock(table.mutex);
  const auto found = table.blocks.find(reinterpret_cast<uintptr_t>(address));
  if (found != table.blocks.end()) found->second.freed = &where;
}

void RemoveBlock(const void* address) {
  Table& table = TheTable();
  const std::lock_guard lock(table.mutex);
  auto node = table.blocks.extract(reinterpret_cast<uintptr_t>(address));
  RaiseVersion(node.mapped());
  table.spare = std::exchange(table.removed[table.removals++ % kRemembered], std::move(node));
}

void ForEachBlock(const std::function<void(const Block&)>& visit) {
  const std::lock_guard lock(TheTable().mutex);
  for (const auto& [address, block] : TheTable().blocks) {
    if (block.freed == nullptr) visit(block);
  }
}

std::optional<Block> FindBlock(const void* address) {
  const std::lock_guard lock(TheTable().mutex);
  const Block* const block = Around(TheTable(), reinterpret_cast<uintptr_t>(address));
  return block == nullptr ? std::nullopt : std::optional(*block);
}

size_t RoomAt(const void* address) {
  const auto place = reinterpret_cast<uintptr_t>(address);
  const uint64_t now = version.load(std::memory_order_relaxed);
  for (const Stretch& known : Recent::Get().stretches) {
    if (known.begin <= place && place < known.end && known.version == now) {
      return known.RoomAt(place);
    }
  }
  return Remember(FindStretch(place)).RoomAt(place);
}

std::optional<Block> FindRecentBlock(const void* address) {
  if (std::optional<Block> live = FindBlock(address)) return live;
  Table& table = TheTable();
  const std::lock_guard lock(table.mutex);
  for (size_t age = 1; age <= std::min(table.removals, kRemembered); ++age) {
    const Block& block = table.removed[(table.removals - age) % kRemembered].mapped();
    if (block.Contains(reinterpret_cast<uintptr_t>(address))) return block;
  }
  return std::nullopt;
}

}  // namespace syclemu::emulator
