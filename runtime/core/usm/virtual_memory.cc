// sycl_ext_oneapi_virtual_mem: keeps track of reservations and mappings, and checks each request.
#include "runtime/core/usm/virtual_memory.h"

#include <iterator>
#include <map>
#include <memory>
#include <mutex>
#include <ranges>
#include <string>
#include <sycl/ext/oneapi/virtual_mem/virtual_mem.hpp>

#include "runtime/backend/immortal.h"
#include "runtime/backend/virtual_memory.h"
#include "runtime/core/support/errors.h"

namespace syclemu::runtime {

struct PhysicalMemory {
  PhysicalMemory(sycl::context context, const Device& device, size_t bytes,
                 std::unique_ptr<backend::VirtualMemory::Physical> pages)
      : context(std::move(context)), device(device), bytes(bytes), pages(std::move(pages)) {
    device.allocated_bytes += bytes;
  }
  ~PhysicalMemory() { device.allocated_bytes -= bytes; }

  sycl::context context;
  const Device& device;
  size_t bytes;
  std::unique_ptr<backend::VirtualMemory::Physical> pages;
};

namespace {

using Access = backend::VirtualMemory::Access;

struct Reservation {
  size_t bytes;
  std::shared_ptr<Context> context;
};

struct Mapping {
  size_t bytes;
  std::shared_ptr<Context> context;
  Access access;
  std::shared_ptr<PhysicalMemory> memory;
};

[[noreturn]] void Refuse(const char* function, const std::string& reason) {
  throw sycl::exception(sycl::errc::invalid, std::string(function) + ": " + reason);
}

template <class Map>
auto Containing(Map& map, uintptr_t address, const Context& context) {
  auto found = map.upper_bound(address);
  if (found == map.begin()) return map.end();
  --found;
  const bool inside = address - found->first < found->second.bytes;
  return inside && found->second.context.get() == &context ? found : map.end();
}

// The maps and the functions need `mutex`.
struct AddressSpace {
  bool AnyMapped(uintptr_t address, size_t bytes) const {
    const auto after = mappings.lower_bound(address + bytes);
    return after != mappings.begin() &&
           std::prev(after)->first + std::prev(after)->second.bytes > address;
  }

  // The mappings that make up exactly these bytes.
  auto WholeMappings(const char* function, uintptr_t address, size_t bytes,
                     const sycl::context& context) {
    const auto first = mappings.find(address);
    auto last = first;
    size_t covered = 0;
    while (covered < bytes && last != mappings.end() && last->first == address + covered &&
           last->second.context == Impl(context)) {
      covered += last++->second.bytes;
    }
    if (bytes == 0 || covered != bytes) {
      Refuse(function, "the range is not made of whole mappings of this context");
    }
    return std::ranges::subrange(first, last);
  }

  std::mutex mutex;
  std::map<uintptr_t, Reservation> reservations;
  std::map<uintptr_t, Mapping> mappings;
};

AddressSpace& Space() { return backend::Immortal<AddressSpace>(); }

backend::VirtualMemory& BackendOf(const Device& device) {
  if (backend::VirtualMemory* const memory = device.backend->virtual_memory()) return *memory;
  throw sycl::exception(sycl::errc::feature_not_supported,
                        device.description().name + " lacks aspect::ext_oneapi_virtual_mem");
}

backend::VirtualMemory& BackendOf(const sycl::context& context) {
  return BackendOf(*Impl(context)->devices().front());
}

void CheckGranular(const char* function, const backend::VirtualMemory& memory, size_t bytes,
                   uintptr_t address = 0, size_t offset = 0) {
  if (bytes != 0 && (bytes | address | offset) % memory.granularity() == 0) return;
  Refuse(function, "the size must be above zero, and sizes, addresses and offsets multiples of " +
                       std::to_string(memory.granularity()) + " (get_mem_granularity)");
}

}  // namespace

const Device* DeviceOfMapping(const void* pointer, const Context& context) {
  const std::lock_guard lock(Space().mutex);
  const auto found = Containing(Space().mappings, reinterpret_cast<uintptr_t>(pointer), context);
  return found != Space().mappings.end() ? &found->second.memory->device : nullptr;
}

}  // namespace syclemu::runtime

namespace sycl::ext::oneapi::experimental {

namespace runtime = syclemu::runtime;
using runtime::Access;
using runtime::BackendOf;
using runtime::CallBackend;
using runtime::CheckGranular;
using runtime::Impl;
using runtime::Refuse;
using runtime::Space;

size_t get_mem_granularity(const device& dev, const context& ctx, granularity_mode /*mode*/) {
  Impl(ctx)->CheckContains(*Impl(dev));
  return BackendOf(*Impl(dev)).granularity();
}

size_t get_mem_granularity(const context& ctx, granularity_mode /*mode*/) {
  return BackendOf(ctx).granularity();
}

uintptr_t reserve_virtual_mem(uintptr_t start, size_t bytes, const context& ctx) {
  CheckGranular("reserve_virtual_mem", BackendOf(ctx), bytes, start);
  const uintptr_t address = CallBackend([&] { return BackendOf(ctx).Reserve(start, bytes); });
  const std::lock_guard lock(Space().mutex);
  Space().reservations[address] = {bytes, Impl(ctx)};
  return address;
}

void free_virtual_mem(uintptr_t address, size_t bytes, const context& ctx) {
  const std::lock_guard lock(Space().mutex);
  const auto found = Containing(Space().reservations, address, *Impl(ctx));
  if (found == Space().reservations.end() || found->first != address ||
      found->second.bytes != bytes) {
    Refuse("free_virtual_mem", "the range is not one whole reservation of this context");
  }
  if (Space().AnyMapped(address, bytes)) Refuse("free_virtual_mem", "the range is still mapped");
  BackendOf(ctx).Release(address, bytes);
  Space().reservations.erase(found);
}

physical_mem::physical_mem(const device& dev, const context& ctx, size_t bytes) : Handle(nullptr) {
  const runtime::Device& owner = *Impl(dev);
  Impl(ctx)->CheckContains(owner);
  CheckGranular("physical_mem", BackendOf(owner), bytes);
  auto pages = CallBackend([&] { return BackendOf(owner).CreatePhysical(bytes); });
  impl_ = std::make_shared<runtime::PhysicalMemory>(ctx, owner, bytes, std::move(pages));
}

context physical_mem::get_context() const { return impl_->context; }
device physical_mem::get_device() const { return runtime::Wrap<device>(&impl_->device); }
size_t physical_mem::size() const noexcept { return impl_->bytes; }

void* physical_mem::map(uintptr_t address, size_t bytes, address_access_mode mode,
                        size_t offset) const {
  constexpr const char* kName = "physical_mem::map";
  CheckGranular(kName, BackendOf(impl_->device), bytes, address, offset);
  if (offset > size() || bytes > size() - offset) {
    Refuse(kName, "the range ends past the " + std::to_string(size()) + " bytes of the memory");
  }
  const std::lock_guard lock(Space().mutex);
  const auto reserved = Containing(Space().reservations, address, *Impl(impl_->context));
  if (reserved == Space().reservations.end() ||
      bytes > reserved->first + reserved->second.bytes - address) {
    Refuse(kName, "the range is not inside one reservation of this context");
  }
  if (Space().AnyMapped(address, bytes)) Refuse(kName, "the range is already mapped");
  const auto access = static_cast<Access>(mode);
  CallBackend([&] { impl_->pages->Map(address, bytes, offset, access); });
  Space().mappings[address] = {bytes, Impl(impl_->context), access, impl_};
  return reinterpret_cast<void*>(address);
}

void set_access_mode(const void* address, size_t bytes, address_access_mode mode,
                     const context& ctx) {
  const auto start = reinterpret_cast<uintptr_t>(address);
  const auto access = static_cast<Access>(mode);
  const std::lock_guard lock(Space().mutex);
  const auto mappings = Space().WholeMappings("set_access_mode", start, bytes, ctx);
  CallBackend([&] { BackendOf(ctx).SetAccess(start, bytes, access); });
  for (auto& [where, mapping] : mappings) mapping.access = access;
}

address_access_mode get_access_mode(const void* address, size_t bytes, const context& ctx) {
  const std::lock_guard lock(Space().mutex);
  const auto mappings =
      Space().WholeMappings("get_access_mode", reinterpret_cast<uintptr_t>(address), bytes, ctx);
  const Access access = mappings.front().second.access;
  for (const auto& [where, mapping] : mappings) {
    if (mapping.access != access) Refuse("get_access_mode", "the range has several modes");
  }
  return static_cast<address_access_mode>(access);
}

void unmap(const void* address, size_t bytes, const context& ctx) {
  const auto start = reinterpret_cast<uintptr_t>(address);
  const std::lock_guard lock(Space().mutex);
  const auto mappings = Space().WholeMappings("unmap", start, bytes, ctx);
  CallBackend([&] { BackendOf(ctx).Unmap(start, bytes); });
  Space().mappings.erase(mappings.begin(), mappings.end());
}

}  // namespace sycl::ext::oneapi::experimental
