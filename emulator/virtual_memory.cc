#include "emulator/virtual_memory.h"

#include <sys/mman.h>

#include <cerrno>
#include <string>
#include <system_error>

#include "emulator/checks/program/reservations.h"
#include "runtime/backend/error.h"

namespace syclemu::emulator {
namespace {

using Access = backend::VirtualMemory::Access;

// The smallest page of Intel's discrete GPUs.
constexpr size_t kGranularity = size_t{64} << 10;
constexpr int kUnbacked = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;

void* Pointer(uintptr_t address) { return reinterpret_cast<void*>(address); }

[[noreturn]] void Refuse(const char* action, size_t bytes, const std::string& reason) {
  throw backend::Error(
      backend::Error::Code::kMemoryAllocation,
      "cannot " + std::string(action) + " " + std::to_string(bytes) + " bytes: " + reason);
}

void Check(bool succeeded, const char* action, size_t bytes) {
  if (!succeeded) Refuse(action, bytes, std::generic_category().message(errno));
}

int Protection(Access access) {
  if (access == Access::kNone) return PROT_NONE;
  return access == Access::kRead ? PROT_READ : PROT_READ | PROT_WRITE;
}

class SharedPages final : public backend::VirtualMemory::Physical {
 public:
  SharedPages(Memory& memory, size_t bytes) : memory_(memory), bytes_(bytes) {
    if (!memory.Charge(bytes)) Refuse("allocate", bytes, "the device is out of memory");
    pages_ = mmap(nullptr, bytes, PROT_NONE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (pages_ == MAP_FAILED) memory.Refund(bytes);
    Check(pages_ != MAP_FAILED, "allocate", bytes);
  }
  ~SharedPages() override {
    munmap(pages_, bytes_);
    memory_.Refund(bytes_);
  }

  // With an old size of zero, mremap gives a second view of shared pages. Unlike a memfd, that
  // takes no file descriptor.
  void Map(uintptr_t address, size_t bytes, size_t offset, Access access) override {
    Check(mremap(static_cast<std::byte*>(pages_) + offset, 0, bytes, MREMAP_MAYMOVE | MREMAP_FIXED,
                 Pointer(address)) != MAP_FAILED &&
              mprotect(Pointer(address), bytes, Protection(access)) == 0,
          "map", bytes);
  }

 private:
  Memory& memory_;
  const size_t bytes_;
  void* pages_;
};

}  // namespace

size_t VirtualMemory::granularity() const { return kGranularity; }

std::unique_ptr<VirtualMemory::Physical> VirtualMemory::CreatePhysical(size_t bytes) {
  return std::make_unique<SharedPages>(memory_, bytes);
}

uintptr_t VirtualMemory::Reserve(uintptr_t wish, size_t bytes) {
  const size_t padded = bytes + kGranularity;  // Zero on overflow, which mmap refuses.
  void* const mapped = mmap(Pointer(wish), padded, PROT_NONE, kUnbacked, -1, 0);
  Check(mapped != MAP_FAILED, "reserve", bytes);
  const size_t lead = -reinterpret_cast<uintptr_t>(mapped) % kGranularity;
  const uintptr_t address = reinterpret_cast<uintptr_t>(mapped) + lead;
  if (lead != 0) munmap(mapped, lead);
  munmap(Pointer(address + bytes), kGranularity - lead);
  checks::AddReservation(address, bytes);
  return address;
}

void VirtualMemory::Release(uintptr_t address, size_t bytes) {
  checks::RemoveReservation(address);
  munmap(Pointer(address), bytes);
}

void VirtualMemory::SetAccess(uintptr_t address, size_t bytes, Access access) {
  Check(mprotect(Pointer(address), bytes, Protection(access)) == 0, "set the access to", bytes);
}

void VirtualMemory::Unmap(uintptr_t address, size_t bytes) {
  Check(mmap(Pointer(address), bytes, PROT_NONE, kUnbacked | MAP_FIXED, -1, 0) != MAP_FAILED,
        "unmap", bytes);
}

}  // namespace syclemu::emulator
