#include "emulator/memory.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <string>
#include <variant>

#include "emulator/checks/checks.h"
#include "emulator/executor/support/poison.h"
#include "emulator/overlapping_copy.h"
#include "emulator/poisoning.h"
#include "emulator/report/allocations.h"
#include "emulator/report/reporter.h"
#include "runtime/intrinsics/always_on.h"

namespace syclemu::emulator {
namespace {

using backend::Allocation;
using backend::MemoryKind;

constexpr size_t kHugePage = size_t{2} << 20;

// A larger allocation is mapped, and costs memory only where it is touched. A smaller one comes
// from malloc, where sanitizers and valgrind watch it.
constexpr size_t kLargestEager = size_t{64} << 20;

size_t RoundUp(size_t value, size_t unit) { return (value + unit - 1) / unit * unit; }

void PreferHugePages(std::byte* memory, size_t bytes) {
  const auto start = reinterpret_cast<uintptr_t>(memory);
  const uintptr_t first = RoundUp(start, kHugePage);
  if (first + kHugePage > start + bytes) return;
  madvise(memory + (first - start), (start + bytes - first) / kHugePage * kHugePage, MADV_HUGEPAGE);
}

std::byte* Map(const Allocation& request) {
  const size_t alignment = std::max(request.alignment, kHugePage);
  const size_t bytes = RoundUp(request.bytes, kHugePage);
  if (bytes < request.bytes || bytes + alignment < bytes) return nullptr;
  void* const mapped =
      mmap(nullptr, bytes + alignment, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  const auto start = reinterpret_cast<uintptr_t>(mapped);
  const size_t lead = RoundUp(start, alignment) - start;
  std::byte* const memory = static_cast<std::byte*>(mapped) + lead;
  if (lead != 0) munmap(mapped, lead);
  munmap(memory + bytes, alignment - lead);
  return memory;
}

// Gives null if there is no room.
std::byte* Obtain(Block& block) {
  const Allocation& request = block.request;
  void* memory = nullptr;
  if (checks::Enabled()) {
    if (checks::Allocate(block)) memory = reinterpret_cast<void*>(block.address);
  } else if (request.bytes > kLargestEager) {
    memory = Map(request);
  } else if (posix_memalign(&memory, request.alignment, request.bytes) != 0) {
    return nullptr;
  }
  block.address = reinterpret_cast<uintptr_t>(memory);
  return static_cast<std::byte*>(memory);
}

void GiveBack(void* memory, const Allocation& request) {
  if (checks::Enabled()) {
    checks::Free(memory);
  } else if (request.bytes > kLargestEager) {
    munmap(memory, RoundUp(request.bytes, kHugePage));
  } else {
    std::free(memory);
  }
}

bool Prepare(std::byte* memory, const Allocation& request) {
  const bool poisoned =
      intrinsics::kAlwaysOnChecks && (request.kind == MemoryKind::kDevice || checks::Enabled());
  if (poisoned && request.bytes > kLargestEager) return MapPoison(memory, request.bytes);
  PreferHugePages(memory, request.bytes);
  if (!poisoned) return true;
  (checks::Enabled() ? Poison : PoisonBeforeUse)(memory, request.bytes);
  return true;
}

uint64_t DeviceBytes(const Allocation& request) {
  return request.kind == MemoryKind::kHost ? 0 : request.bytes;
}

[[gnu::always_inline]] inline bool Fits(const char* action, const void* address,
                                        const backend::Extent& size,
                                        const backend::Pitches& pitches) {
  const __uint128_t bytes = SpanOf(size, pitches);
  return bytes <= RoomAt(address) ||
         ReportOverrun(action, address, bytes, Place::Of({}), Severity::kError);
}

}  // namespace

bool Memory::Charge(uint64_t bytes) {
  if (bytes > device_.global_memory_bytes) return false;
  if (used_.fetch_add(bytes) + bytes <= device_.global_memory_bytes) return true;
  Refund(bytes);
  return false;
}

void* Memory::Allocate(const Allocation& request) {
  const uint64_t bytes = DeviceBytes(request);
  if (!Charge(bytes)) return nullptr;
  Block block = {.request = request,
                 .device = &device_,
                 .origin = intrinsics::kAlwaysOnChecks ? &CaptureBacktrace() : nullptr};
  std::byte* const memory = Obtain(block);
  if (memory != nullptr && Prepare(memory, request)) {
    if (intrinsics::kAlwaysOnChecks) AddBlock(block);
    return memory;
  }
  if (memory != nullptr) GiveBack(memory, request);
  Refund(bytes);
  return nullptr;
}

void Memory::Free(void* address, const Allocation& request) {
  if (intrinsics::kAlwaysOnChecks) {
    CancelPoison(static_cast<std::byte*>(address), request.bytes);
    RemoveBlock(address);
  }
  GiveBack(address, request);
  Refund(DeviceBytes(request));
}

bool ReportOverrun(const char* action, const void* address, __uint128_t bytes, const Place& place,
                   Severity severity) {
  const std::optional<Block> block = FindBlock(address);
  if (!block) return true;
  const size_t offset = reinterpret_cast<uintptr_t>(address) - block->address;
  Report(ReportKind::kOutOfBounds, severity, place, [&] {
    return Finding{std::string(action) + " " +
                       std::to_string(static_cast<size_t>(std::min<__uint128_t>(bytes, SIZE_MAX))) +
                       " bytes at offset " + std::to_string(offset) + " of an allocation of " +
                       std::to_string(block->request.bytes) + " bytes",
                   {block->ToString()}};
  });
  return false;
}

void CheckBounds(backend::Command& command) {
  if (!intrinsics::kAlwaysOnChecks) return;
  bool fits = true;
  if (const auto* copy = std::get_if<backend::Copy>(&command)) {
    fits = Fits("a copy writes", copy->to, copy->size, copy->to_pitches) &&
           Fits("a copy reads", copy->from, copy->size, copy->from_pitches);
    if (fits) CheckOverlap(*copy);
  } else if (const auto* fill = std::get_if<backend::Fill>(&command)) {
    fits = Fits("a fill writes", fill->to, {{fill->width, fill->height, 1}}, {fill->pitch, 0});
  }
  if (!fits) command = backend::Marker{};
}

void MarkFreed(const void* address) {
  if (!intrinsics::kAlwaysOnChecks) return;
  const Backtrace& where = CaptureBacktrace();
  MarkBlockFreed(address, where);
  if (checks::Enabled()) checks::MarkFreed(address, where);
}

void ReportInvalidFree(const void* address, const std::string& message) {
  Report(ReportKind::kInvalidFree, Severity::kError, Place::Of({}), [&] {
    Finding finding = {message};
    if (const auto block = FindRecentBlock(address)) finding.notes.push_back(block->ToString());
    return finding;
  });
}

}  // namespace syclemu::emulator
