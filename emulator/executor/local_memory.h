// The local memory of one work-group at a time.
#pragma once

#include <cstddef>
#include <vector>

#include "runtime/intrinsics/call_site.h"

namespace syclemu::emulator {

// Local accessors or slm_init come first. Above them lie either slm_allocator's blocks or static
// local memory. The layout lasts for a launch. Growing past the limit throws backend::Error.
class LocalMemory {
 public:
  // The most that a profile may offer.
  static constexpr size_t kLargestLimit = size_t{1} << 20;
  // Leaves room for the gaps between blocks that --check needs.
  static constexpr size_t kCapacity = size_t{16} << 20;

  LocalMemory();
  LocalMemory(const LocalMemory&) = delete;
  LocalMemory& operator=(const LocalMemory&) = delete;
  ~LocalMemory();

  // The low 32 bits are zero, so that a truncated pointer is an offset.
  std::byte* data() const { return data_; }
  size_t used() const { return used_; }

  void BeginLaunch(size_t reserved, size_t limit);
  void Poison();

  void Reserve(size_t bytes);
  // Gives the offset of a block that lies `depth` bytes above the reserved part.
  size_t Stack(size_t depth, size_t bytes);

  // Gives null if the site has no memory yet, or has it under another record.
  void* Find(intrinsics::CallSite site, size_t bytes) const {
    for (const Static& block : statics_) {
      if (block.site.location == site.location && block.bytes == bytes) return data_ + block.offset;
    }
    return nullptr;
  }
  void* Place(intrinsics::CallSite site, size_t bytes, size_t alignment);

 private:
  struct Static {
    intrinsics::CallSite site;
    size_t bytes;
    size_t offset;
  };

  void GrowTo(size_t bytes);
  void RefuseStatics() const;

  std::byte* data_;
  size_t limit_ = 0;
  size_t reserved_ = 0;
  size_t used_ = 0;
  std::vector<Static> statics_;
};

// Whether two records stand for one place in the source.
bool SameLine(intrinsics::CallSite a, intrinsics::CallSite b);

}  // namespace syclemu::emulator
