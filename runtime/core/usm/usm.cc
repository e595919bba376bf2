#include "runtime/core/usm/usm.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>
#include <mutex>
#include <sstream>
#include <string>
#include <sycl/usm.hpp>
#include <sycl/usm/usm_allocator.hpp>

#include "runtime/backend/immortal.h"
#include "runtime/core/commands/queue.h"
#include "runtime/core/memory/device_memory.h"
#include "runtime/core/support/sizes.h"
#include "runtime/core/usm/virtual_memory.h"

namespace syclemu::runtime {
namespace {

using backend::Immortal;
using sycl::usm::alloc;

// The live USM allocations, by address.
struct Allocations {
  struct Entry {
    DeviceMemory memory;
    size_t bytes;
    alloc kind;
    const Device* device;
    std::shared_ptr<Context> context;
    std::shared_ptr<void> kept = nullptr;
  };
  using Map = std::map<const std::byte*, Entry>;

  // Needs `mutex`.
  Map::iterator Containing(const void* pointer) {
    const auto* const address = static_cast<const std::byte*>(pointer);
    auto found = entries.upper_bound(address);
    if (found == entries.begin()) return entries.end();
    --found;
    return address < found->first + found->second.bytes ? found : entries.end();
  }

  std::mutex mutex;
  Map entries;
};

struct Owner {
  alloc kind = alloc::unknown;
  const Device* device = nullptr;
};

Owner OwnerOf(const void* pointer, const sycl::context& context) {
  auto& allocations = Immortal<Allocations>();
  const std::lock_guard lock(allocations.mutex);
  const auto found = allocations.Containing(pointer);
  if (found != allocations.entries.end() && found->second.context == Impl(context)) {
    return {found->second.kind, found->second.device};
  }
  const Device* const mapped = DeviceOfMapping(pointer, *Impl(context));
  return {mapped != nullptr ? alloc::device : alloc::unknown, mapped};
}

// Gives the reason if `pointer` cannot be freed.
std::string TryFree(void* pointer, const std::shared_ptr<Context>& context, bool at_once) {
  auto& allocations = Immortal<Allocations>();
  Allocations::Map::node_type released;  // Freed after the mutex is released.
  const std::lock_guard lock(allocations.mutex);
  const auto found = allocations.Containing(pointer);
  if (found == allocations.entries.end()) return "is no USM allocation, or was already freed";
  if (found->first != pointer) {
    return "is " + std::to_string(static_cast<std::byte*>(pointer) - found->first) +
           " bytes inside an allocation of " + std::to_string(found->second.bytes) +
           ", not at its start";
  }
  if (found->second.context != context) return "was allocated in another context";
  if (at_once) found->second.device->backend->NoteFreedByProgram(pointer);
  released = allocations.entries.extract(found);
  return {};
}

// A report and not an exception, since destructors call this.
void Free(void* pointer, const std::shared_ptr<Context>& context, bool at_once = true) {
  if (pointer == nullptr || backend::ForkLostWork()) return;
  if (const std::string reason = TryFree(pointer, context, at_once); !reason.empty()) {
    std::ostringstream message;
    message << "sycl::free: " << pointer << " " << reason;
    backend::ReportInvalidFree(pointer, message.str());
  }
}

}  // namespace

void FreeAfterSubmittedWork(void* pointer, const std::shared_ptr<Context>& context) {
  Free(pointer, context, /*at_once=*/false);
}

void KeepWithUsm(void* pointer, std::shared_ptr<void> object) {
  auto& allocations = Immortal<Allocations>();
  const std::lock_guard lock(allocations.mutex);
  allocations.entries.at(static_cast<std::byte*>(pointer)).kept = std::move(object);
}

}  // namespace syclemu::runtime

namespace sycl {

using syclemu::runtime::Impl;

detail::UsmPlace::UsmPlace(const queue& q)
    : device_impl(&Impl(q)->device()), context_impl(&Impl(q)->context()) {}
detail::UsmPlace::UsmPlace(const context& ctx) : device_impl(nullptr), context_impl(&Impl(ctx)) {}
detail::UsmPlace::UsmPlace(const device& dev, const context& ctx)
    : device_impl(Impl(dev)), context_impl(&Impl(ctx)) {}

void* detail::AllocateUsmOrThrow(usm::alloc kind, size_t alignment, size_t count,
                                 size_t element_size, size_t element_alignment,
                                 const UsmPlace& place) {
  const std::shared_ptr<runtime::Context>& context = *place.context_impl;
  const runtime::Device& device =
      kind == usm::alloc::host ? *context->devices().front() : *place.device_impl;
  context->CheckContains(device);
  if (kind == usm::alloc::unknown) {
    throw exception(errc::memory_allocation, "usm::alloc::unknown cannot be allocated");
  }
  if (alignment != 0 && !std::has_single_bit(alignment)) {
    throw exception(errc::memory_allocation,
                    "an alignment of " + std::to_string(alignment) + " is no power of two");
  }
  const size_t bytes = runtime::SaturatingProduct(count, element_size);
  if (bytes == 0) return nullptr;

  const runtime::DeviceMemory memory =
      runtime::Allocate(device,
                        {runtime::ToBackend(kind), bytes, std::max(alignment, element_alignment),
                         syclemu::backend::Storage::kPointer, element_size, context.get()},
                        "USM");
  auto& allocations = runtime::Immortal<runtime::Allocations>();
  const std::lock_guard lock(allocations.mutex);
  allocations.entries[static_cast<std::byte*>(memory.get())] = {memory, bytes, kind, &device,
                                                                context};
  return memory.get();
}

void* detail::AllocateUsm(usm::alloc kind, size_t alignment, size_t count, size_t element_size,
                          size_t element_alignment, const UsmPlace& place) {
  try {
    return AllocateUsmOrThrow(kind, alignment, count, element_size, element_alignment, place);
  } catch (const exception& error) {
    if (error.code() == errc::memory_allocation) return nullptr;
    throw;
  }
}

void free(void* ptr, const context& ctx) { syclemu::runtime::Free(ptr, Impl(ctx)); }
void free(void* ptr, const queue& q) { syclemu::runtime::Free(ptr, Impl(q)->context()); }

usm::alloc get_pointer_type(const void* ptr, const context& ctx) {
  return syclemu::runtime::OwnerOf(ptr, ctx).kind;
}

device get_pointer_device(const void* ptr, const context& ctx) {
  const auto* const owner = syclemu::runtime::OwnerOf(ptr, ctx).device;
  if (owner == nullptr) {
    throw exception(errc::invalid, "get_pointer_device: the pointer is no USM of this context");
  }
  return detail::Wrap<device>(owner);
}

}  // namespace sycl
