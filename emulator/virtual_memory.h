#pragma once

#include "emulator/memory.h"
#include "runtime/backend/virtual_memory.h"

namespace syclemu::emulator {

// Physical memory is shared pages of the host, so one part may be mapped at several addresses.
class VirtualMemory final : public backend::VirtualMemory {
 public:
  explicit VirtualMemory(Memory& memory) : memory_(memory) {}

  size_t granularity() const override;
  std::unique_ptr<Physical> CreatePhysical(size_t bytes) override;
  uintptr_t Reserve(uintptr_t wish, size_t bytes) override;
  void Release(uintptr_t address, size_t bytes) override;
  void SetAccess(uintptr_t address, size_t bytes, Access access) override;
  void Unmap(uintptr_t address, size_t bytes) override;

 private:
  Memory& memory_;
};

}  // namespace syclemu::emulator
