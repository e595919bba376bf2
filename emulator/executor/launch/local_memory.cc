#include "emulator/executor/launch/local_memory.h"

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstring>
#include <mutex>
#include <string>

#include "emulator/executor/support/poison.h"
#include "runtime/backend/error.h"
#include "runtime/backend/immortal.h"

namespace syclemu::emulator {
namespace {

using backend::Error;
using backend::Immortal;

constexpr size_t kGapBytes = size_t{32} << 10;
constexpr size_t kMostGaps = 128;  // Further blocks follow one another closely.

std::atomic<bool> leaves_gaps = false;

// Mappings at multiples of 4 GiB. They are found by hints, since reserving enough to align one
// would break under a cap on address space.
class Arenas {
 public:
  std::byte* Take() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) return Map();
    std::byte* arena = idle_.back();
    idle_.pop_back();
    return arena;
  }

  void PutBack(std::byte* arena) {
    madvise(arena, LocalMemory::kCapacity, MADV_DONTNEED);
    const std::lock_guard lock(mutex_);
    idle_.push_back(arena);
  }

 private:
  static constexpr int64_t kSlots = 1 << 15;

  // Sanitizers and valgrind allow only some addresses, so the search spreads out from ours.
  std::byte* Map() {
    const auto near = static_cast<int64_t>(reinterpret_cast<uintptr_t>(&SameLine) >> 32);
    while (++attempts_ < 2 * kSlots) {
      const int64_t slot = near + (attempts_ % 2 == 0 ? attempts_ : -attempts_) / 2;
      if (slot <= 0) continue;
      void* const wanted = reinterpret_cast<void*>(slot << 32);
      void* const given = mmap(wanted, LocalMemory::kCapacity, PROT_READ | PROT_WRITE,
                               MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
      if (given == wanted) {
        madvise(given, LocalMemory::kCapacity, MADV_NOHUGEPAGE);
        return static_cast<std::byte*>(given);
      }
      if (given == MAP_FAILED) break;
      munmap(given, LocalMemory::kCapacity);
    }
    throw Error(Error::Code::kMemoryAllocation,
                "the host has no room for a work-group's local memory");
  }

  std::mutex mutex_;
  std::vector<std::byte*> idle_;
  int64_t attempts_ = 1;
};

}  // namespace

bool SameLine(intrinsics::CallSite a, intrinsics::CallSite b) {
  if (a.location == b.location) return true;
  return a.location != nullptr && b.location != nullptr && a.record().line == b.record().line &&
         a.record().column == b.record().column &&
         std::strcmp(a.record().file, b.record().file) == 0;
}

void LocalMemory::LeaveGaps() { leaves_gaps = true; }

size_t LocalMemory::GapsBefore(size_t block) {
  return leaves_gaps ? std::min(block, kMostGaps) * kGapBytes : 0;
}

LocalMemory::LocalMemory() : data_(Immortal<Arenas>().Take()) {}

LocalMemory::~LocalMemory() { Immortal<Arenas>().PutBack(data_); }

void LocalMemory::BeginLaunch(const backend::Launch& launch,
                              const backend::DeviceDescription& device) {
  limit_ = device.local_memory_bytes;
  blocks_ = launch.local_blocks;
  if (blocks_.empty()) blocks_.push_back({0, launch.local_memory_bytes});
  reserved_ = used_ = blocks_.back().offset + blocks_.back().bytes;
  gap_bytes_ = used_ - launch.local_memory_bytes;
  statics_.clear();
}

void LocalMemory::Poison() {
  for (const backend::LocalBlock& block : blocks_) {
    emulator::Poison(data_ + block.offset, block.bytes);
  }
}

backend::LocalBlock LocalMemory::NearestBlock(ptrdiff_t offset) const {
  return std::ranges::min(blocks_, {}, [offset](const backend::LocalBlock& block) {
    const auto begin = static_cast<ptrdiff_t>(block.offset);
    return std::max(begin - offset, offset - begin - static_cast<ptrdiff_t>(block.bytes));
  });
}

void LocalMemory::GrowTo(size_t bytes) {
  if (bytes <= used_) return;
  if (bytes - gap_bytes_ > limit_) {
    throw Error(Error::Code::kMemoryAllocation,
                "a work-group needs " + std::to_string(bytes - gap_bytes_) +
                    " bytes of local memory, but the device has " + std::to_string(limit_));
  }
  emulator::Poison(data_ + used_, bytes - used_);
  used_ = bytes;
}

void LocalMemory::GrowFirstBlock(size_t bytes) {
  if (!statics_.empty()) {
    throw Error(Error::Code::kKernel,
                "slm_init and slm_allocator cannot follow group_local_memory or local_mem");
  }
  GrowTo(bytes);
  blocks_.front().bytes = std::max(blocks_.front().bytes, bytes);
}

void LocalMemory::Reserve(size_t bytes) {
  if (bytes <= reserved_) return;
  GrowFirstBlock(bytes);
  reserved_ = bytes;
}

size_t LocalMemory::Stack(size_t depth, size_t bytes) {
  GrowFirstBlock(reserved_ + depth + bytes);
  return reserved_ + depth;
}

// Sites of one unit are all distinct. Several that look alike pair up with those of another unit in
// the order in which they run.
bool LocalMemory::IsSameSiteElsewhere(const Static& block,
                                      const intrinsics::LocalSite& site) const {
  return site.unit != nullptr && block.site.unit != nullptr &&
         SameLine(block.site.call, site.call) &&
         std::strcmp(block.site.call.record().function, site.call.record().function) == 0 &&
         std::ranges::none_of(statics_, [&](const Static& other) {
           return other.offset == block.offset && other.site.unit == site.unit;
         });
}

void* LocalMemory::Place(const intrinsics::LocalSite& site, size_t bytes, size_t alignment) {
  for (const Static block : statics_) {
    if (block.bytes == bytes && IsSameSiteElsewhere(block, site)) {
      statics_.push_back({site, bytes, block.offset});
      return data_ + block.offset;
    }
  }
  // Kernels read arrays of scalars through vector types, as the GPU's compiler lets them.
  if (alignment < 16 && bytes >= 16) alignment = 16;
  if (used_ != 0) {
    const size_t gap = GapsBefore(blocks_.size()) - GapsBefore(blocks_.size() - 1);
    used_ += gap;
    gap_bytes_ += gap;
  }
  const size_t offset = (used_ + alignment - 1) / alignment * alignment;
  GrowTo(offset + bytes);
  if (offset == 0) blocks_.clear();
  blocks_.push_back({offset, bytes});
  statics_.push_back({site, bytes, offset});
  return data_ + offset;
}

}  // namespace syclemu::emulator
