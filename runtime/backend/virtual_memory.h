#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace syclemu::backend {

// A backend's address ranges, and memory to map into them. The runtime has checked each request:
// addresses and sizes are multiples of the granularity, and lie where they should.
class VirtualMemory {
 public:
  enum class Access { kNone, kRead, kReadWrite };  // The values of address_access_mode.

  // Gives its memory back when it is destroyed, which is after its last mapping is removed.
  class Physical {
   public:
    virtual ~Physical() = default;
    virtual void Map(uintptr_t address, size_t bytes, size_t offset, Access access) = 0;
  };

  virtual ~VirtualMemory() = default;

  virtual size_t granularity() const = 0;
  virtual std::unique_ptr<Physical> CreatePhysical(size_t bytes) = 0;

  // A range serves every device of the backend. `wish` may be ignored.
  virtual uintptr_t Reserve(uintptr_t wish, size_t bytes) = 0;
  virtual void Release(uintptr_t address, size_t bytes) = 0;

  virtual void SetAccess(uintptr_t address, size_t bytes, Access access) = 0;
  virtual void Unmap(uintptr_t address, size_t bytes) = 0;
};

}  // namespace syclemu::backend
