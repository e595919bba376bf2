#include "emulator/checks/shadow/heap.h"

#include <sys/mman.h>
#include <sys/sysinfo.h>

#include <algorithm>
#include <bit>
#include <deque>
#include <map>
#include <mutex>
#include <utility>

#include "runtime/backend/error.h"
#include "runtime/backend/immortal.h"

namespace syclemu::emulator::checks {
namespace {

constexpr size_t kHeapBytes = size_t{1} << 42;

// Freed addresses are used again only once this many chunks of their size, or bytes, are idle.
constexpr size_t kQuarantineChunks = 4096;
constexpr size_t kQuarantineBytes = kHeapBytes / 64;

struct FreeLists {
  std::mutex mutex;
  size_t used = 0;
  std::map<size_t, std::deque<Chunk*>> idle;  // By size, oldest first.
};

FreeLists& TheFreeLists() { return backend::Immortal<FreeLists>(); }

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
  chunks_ = static_cast<Chunk**>(MapZeros(nullptr, kHeapBytes / kSlotBytes * sizeof(void*)));
  if (memory == nullptr || chunks_ == nullptr) {
    throw backend::Error(backend::Error::Code::kMemoryAllocation,
                         "--check needs 4 TiB of address space, which the host refuses; lift "
                         "`ulimit -v` and strict overcommit, or build without --check");
  }
  base_ = reinterpret_cast<uintptr_t>(memory);
  reserved_ = kHeapBytes;
}

Chunk* Heap::TakeChunk(size_t bytes) {
  FreeLists& lists = TheFreeLists();
  const std::lock_guard lock(lists.mutex);
  std::deque<Chunk*>& idle = lists.idle[bytes];
  const bool has_room = bytes <= kHeapBytes - lists.used;
  if (idle.size() > std::min(kQuarantineChunks, has_room ? kQuarantineBytes / bytes : 0)) {
    Chunk* const chunk = idle.front();
    idle.pop_front();
    return chunk;
  }
  if (!has_room) return nullptr;
  auto* const chunk = new Chunk;
  chunk->start_ = base_ + lists.used;
  chunk->bytes_ = bytes;
  for (size_t done = 0; done < bytes; done += kSlotBytes, lists.used += kSlotBytes) {
    std::atomic_ref(chunks_[lists.used / kSlotBytes]).store(chunk, std::memory_order_release);
  }
  return chunk;
}

bool Heap::Allocate(Block& block) {
  const backend::Allocation& request = block.request;
  if (request.bytes > HostBytes() || request.alignment > HostBytes()) return false;
  // An index that is wrong by a few times the size still lands in a gap.
  const size_t gap = std::clamp(4 * std::bit_ceil(request.bytes), kSlotBytes, size_t{64} << 20);
  Chunk* const chunk = TakeChunk(std::bit_ceil(request.bytes + request.alignment + 3 * gap));
  if (chunk == nullptr) return false;
  block.address = (chunk->start_ + gap + request.alignment - 1) & ~(request.alignment - 1);

  Shadow shadow(request.bytes);
  const Chunk::Lock all;
  chunk->block = block;
  chunk->shadow = std::move(shadow);
  chunk->freed_at = Chunk::kLive;
  chunk->returned = false;
  return true;
}

void Heap::Free(const void* address, uint32_t now) {
  Chunk& chunk = *ChunkAt(reinterpret_cast<uintptr_t>(address));
  Shadow old;  // Destroyed after the lock is released.
  {
    const Chunk::Lock all;
    chunk.freed_at = std::min(chunk.freed_at, now);
    chunk.returned = true;
    std::swap(chunk.shadow, old);
  }
  MapZeros(reinterpret_cast<void*>(chunk.start_), chunk.bytes_);
  const std::lock_guard lock(TheFreeLists().mutex);
  TheFreeLists().idle[chunk.bytes_].push_back(&chunk);
}

}  // namespace syclemu::emulator::checks
