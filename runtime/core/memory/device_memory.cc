#include "runtime/core/memory/device_memory.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <new>
#include <string>
#include <thread>

#include "runtime/core/devices/forking.h"
#include "runtime/core/support/errors.h"
#include "runtime/core/support/sizes.h"

namespace syclemu::runtime {
namespace {

// Memory that was released, and waits for earlier work.
std::atomic<size_t> pending_frees = 0;

// Such memory should not make an allocation fail. The wait is bounded, since the work that holds it
// up may itself be waiting for the caller.
void* AllocatePatiently(const Device& device, const backend::Allocation& request) {
  using namespace std::chrono_literals;
  const auto deadline = std::chrono::steady_clock::now() + 10s;
  while (true) {
    const size_t pending = pending_frees;
    void* const address = CallBackend([&] { return device.backend->Allocate(request); });
    if (address != nullptr || pending == 0) return address;
    while (pending_frees == pending) {
      if (std::chrono::steady_clock::now() > deadline) return nullptr;
      std::this_thread::sleep_for(1ms);
    }
  }
}

}  // namespace

backend::MemoryKind ToBackend(sycl::usm::alloc kind) {
  using sycl::usm::alloc;
  if (kind == alloc::host) return backend::MemoryKind::kHost;
  return kind == alloc::device ? backend::MemoryKind::kDevice : backend::MemoryKind::kShared;
}

DeviceMemory Allocate(const Device& device, backend::Allocation request, const char* purpose) {
  CheckFork(device);
  const backend::DeviceDescription& limits = device.description();
  const auto refuse = [&](const std::string& reason) {
    return sycl::exception(sycl::errc::memory_allocation,
                           "cannot allocate " + SpellCount(request.bytes) + " bytes for " +
                               purpose + " on " + limits.name + ": " + reason);
  };
  if (request.bytes > limits.max_allocation_bytes) {
    throw refuse("the limit for one allocation is " + std::to_string(limits.max_allocation_bytes));
  }
  request.alignment = std::max(request.alignment, kAllocationAlignment);
  void* const address = AllocatePatiently(device, request);
  if (address == nullptr) {
    throw refuse("out of memory, with " + std::to_string(device.allocated_bytes) + " of its " +
                 std::to_string(limits.global_memory_bytes) + " bytes in use");
  }

  const size_t counted = request.kind == backend::MemoryKind::kHost ? 0 : request.bytes;
  device.allocated_bytes += counted;
  return {address, [&device, request, counted](void* released) {
            ++pending_frees;
            backend::AfterScheduledWork([&device, request, counted, released] {
              device.backend->Free(released, request);
              device.allocated_bytes -= counted;
              --pending_frees;
            });
          }};
}

std::shared_ptr<void> AllocateHost(size_t bytes, size_t alignment, const char* purpose) {
  const std::align_val_t align{std::max(alignment, kMinAlignment)};
  void* const memory = bytes <= PTRDIFF_MAX ? operator new(bytes, align, std::nothrow) : nullptr;
  if (memory == nullptr) {
    throw sycl::exception(
        sycl::errc::memory_allocation,
        "cannot allocate " + SpellCount(bytes) + " bytes of host memory for " + purpose);
  }
  return {memory, [align](void* released) { operator delete(released, align); }};
}

}  // namespace syclemu::runtime
