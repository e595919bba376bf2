// The local memory of one work-group at a time.
#pragma once

#include <cstddef>
#include <vector>

#include "runtime/backend/command.h"
#include "runtime/backend/device_description.h"
#include "runtime/intrinsics/call_site.h"
#include "runtime/intrinsics/local_site.h"

namespace syclemu::emulator {

// Local accessors or slm_init come first. Above them lie either slm_allocator's blocks or static
// local memory. The layout lasts for a launch. Growing past the limit throws backend::Error.
class LocalMemory {
 public:
  // The most that a profile may offer.
  static constexpr size_t kLargestLimit = size_t{1} << 20;
  // Leaves room for the gaps between blocks that --check needs.
  static constexpr size_t kCapacity = size_t{16} << 20;

  // From now on blocks lie apart, so that an overrun of one does not land in the next.
  static void LeaveGaps();
  // How many bytes of gaps there are below the block with this number.
  static size_t GapsBefore(size_t block);

  LocalMemory();
  LocalMemory(const LocalMemory&) = delete;
  LocalMemory& operator=(const LocalMemory&) = delete;
  ~LocalMemory();

  // The low 32 bits are zero, so that a truncated pointer is an offset.
  std::byte* data() const { return data_; }
  // With any gaps, and without.
  size_t used() const { return used_; }
  size_t needed() const { return used_ - gap_bytes_; }

  void BeginLaunch(const backend::Launch& launch, const backend::DeviceDescription& device);
  void Poison();

  void Reserve(size_t bytes);
  // Gives the offset of a block that lies `depth` bytes above the reserved part.
  size_t Stack(size_t depth, size_t bytes);

  // Gives null if the site has no memory yet, or has it under another translation unit's name.
  void* Find(const intrinsics::LocalSite& site, size_t bytes) const {
    for (const Static& block : statics_) {
      if (block.site.key == site.key && block.bytes == bytes &&
          (site.unit == nullptr || block.site.call.location == site.call.location)) {
        return data_ + block.offset;
      }
    }
    return nullptr;
  }
  void* Place(const intrinsics::LocalSite& site, size_t bytes, size_t alignment);

  // Whether one block, such as an accessor, has all of these bytes.
  bool Holds(size_t offset, size_t bytes) const {
    for (const backend::LocalBlock& block : blocks_) {
      const size_t inside = offset - block.offset;
      if (inside < block.bytes && bytes <= block.bytes - inside) return true;
    }
    return false;
  }
  backend::LocalBlock NearestBlock(ptrdiff_t offset) const;

 private:
  struct Static {
    intrinsics::LocalSite site;
    size_t bytes;
    size_t offset;
  };

  // Whether `block` is the memory of this site, by the name that another translation unit has for
  // it.
  bool IsSameSiteElsewhere(const Static& block, const intrinsics::LocalSite& site) const;
  void GrowTo(size_t bytes);
  void GrowFirstBlock(size_t bytes);

  std::byte* data_;
  size_t limit_ = 0;
  size_t gap_bytes_ = 0;  // Of those in use.
  size_t reserved_ = 0;
  size_t used_ = 0;
  std::vector<backend::LocalBlock> blocks_;
  std::vector<Static> statics_;
};

// Whether two records stand for one place in the source.
bool SameLine(intrinsics::CallSite a, intrinsics::CallSite b);

}  // namespace syclemu::emulator
