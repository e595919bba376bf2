#include "emulator/executor/fibers/stack.h"

#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <cstdint>
#include <string>

#include "emulator/executor/support/valgrind.h"
#include "runtime/backend/error.h"

namespace syclemu::emulator {
namespace {

// Linux 6.13's MADV_GUARD_INSTALL, which adds a guard without splitting the mapping.
constexpr int kInstallGuard = 102;

// On older kernels each guard costs two of the 65,530 mappings that a process may usually have.
// Stacks beyond this budget have only an unused gap below them.
std::atomic<int> protected_guards_left = 16384;

// An odd number of pages, or else the tops of all stacks compete for a few sets of the TLB.
size_t Spacing(size_t stack_bytes) {
  const size_t page = getpagesize();
  return (((StackSlab::kGuardBytes + stack_bytes) / page + 2) | 1) * page;
}

}  // namespace

StackSlab::StackSlab(size_t stack_bytes) : spacing_(Spacing(stack_bytes)) {
  void* memory = mmap(nullptr, kStacks * spacing_, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (memory == MAP_FAILED) {
    throw backend::Error(backend::Error::Code::kMemoryAllocation,
                         "the host has no room for more work-item stacks of " +
                             std::to_string(stack_bytes) + " bytes; SYCLEMU_STACK_SIZE sets that");
  }
  memory_ = static_cast<std::byte*>(memory);
  madvise(memory_, kStacks * spacing_, MADV_NOHUGEPAGE);
  for (size_t i = 0; i < kStacks; ++i) {
    Guard(memory_ + i * spacing_);
    valgrind_ids_[i] = RegisterStackWithValgrind(stack(i));
  }
}

StackSlab::~StackSlab() {
  for (const uintptr_t id : valgrind_ids_) UnregisterStackWithValgrind(id);
  munmap(memory_, kStacks * spacing_);
  protected_guards_left += protected_guards_;
}

void StackSlab::Guard(std::byte* region) {
  // Valgrind does not know of such a guard, and would crash as it reads one.
  if (!UnderValgrind() && madvise(region, kGuardBytes, kInstallGuard) == 0) return;
  if (protected_guards_left <= 0 || mprotect(region, kGuardBytes, PROT_NONE) != 0) return;
  --protected_guards_left;
  ++protected_guards_;
}

std::span<std::byte> StackSlab::stack(size_t index) const {
  std::byte* bottom = memory_ + index * spacing_ + kGuardBytes;
  // The tops are staggered within their page, so that they use different sets of the cache.
  const size_t stagger = reinterpret_cast<uintptr_t>(bottom) / 4096 * 5 % 53 * 64;
  return {bottom, spacing_ - kGuardBytes - stagger};
}

}  // namespace syclemu::emulator
