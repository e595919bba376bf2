// Gives each device its own copy of a device_global. Like the variable, a copy lasts as long as the
// process.
#include "runtime/core/memory/device_global.h"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstring>
#include <map>
#include <mutex>
#include <span>
#include <sycl/detail/device_global_copies.hpp>
#include <sycl/device.hpp>
#include <sycl/exception.hpp>
#include <utility>
#include <vector>

#include "runtime/backend/happens_before.h"
#include "runtime/backend/image_linking.h"
#include "runtime/backend/immortal.h"
#include "runtime/backend/libraries.h"
#include "runtime/core/memory/device_memory.h"

namespace syclemu::runtime {
namespace {

struct Copies {
  std::recursive_mutex mutex;  // Held while any copy or table is made.
  std::vector<DeviceMemory> memory;
  std::map<std::pair<const backend::DeviceImage*, const Device*>, const backend::DeviceGlobalPlace*>
      tables;
  backend::UnloadListener listener{[this](const backend::Library& library) {
    const std::lock_guard lock(mutex);
    std::erase_if(tables, [&](const auto& entry) { return library.Contains(entry.first.first); });
  }};
};

// Shared memory, which the host can fill without a command. It moves to the device at its first
// launch, and stays there.
void* CopyToDevice(const Device& device, const void* from, size_t bytes, size_t alignment) {
  const DeviceMemory memory = Allocate(
      device, {backend::MemoryKind::kShared, bytes, alignment, backend::Storage::kDeviceGlobal},
      "a device_global");
  return std::memcpy(backend::Immortal<Copies>().memory.emplace_back(memory).get(), from, bytes);
}

const backend::DeviceGlobalPlace* MakePlaces(std::span<const backend::DeviceImage* const> images,
                                             const Device& device) {
  std::vector<backend::DeviceGlobalPlace> places;
  for (const backend::DeviceImage* image : images) {
    for (const auto& use : std::span(image->device_globals, image->device_global_count)) {
      auto* const instances = static_cast<sycl::detail::DeviceGlobalInstances*>(use.variable);
      places.push_back(
          {use.key, instances->On(Wrap<sycl::device>(&device), use.bytes, use.alignment)});
    }
  }
  if (places.empty()) return nullptr;
  return static_cast<const backend::DeviceGlobalPlace*>(
      CopyToDevice(device, places.data(), std::span(places).size_bytes(), kMinAlignment));
}

}  // namespace

const backend::DeviceGlobalPlace* DeviceGlobalPlaces(const backend::DeviceImage& image,
                                                     const Device& device) {
  if (!device.is_hardware() || (image.device_global_count == 0 && *image.imports == '\0')) {
    return nullptr;
  }
  auto& [mutex, memory, tables, listener] = backend::Immortal<Copies>();
  const std::lock_guard lock(mutex);
  const std::pair key(&image, &device);
  if (const auto found = tables.find(key); found != tables.end()) return found->second;
  const backend::LinkedImages linked = backend::ImagesToLink(image);
  if (!linked.error.empty()) return nullptr;  // The backend reports it.
  return tables.emplace(key, MakePlaces(linked.images, device)).first->second;
}

}  // namespace syclemu::runtime

namespace sycl::detail {

struct DeviceGlobalInstances::Instance {
  const void* device;
  void* value;
  const Instance* next;
};

void* DeviceGlobalInstances::On(const device& dev, size_t bytes, size_t alignment) {
  return Find(&runtime::Impl(dev)->description(), bytes, alignment);
}

void* DeviceGlobalInstances::OnEmulated(const void* description, size_t bytes, size_t alignment) {
  if (description == nullptr) {
    throw exception(errc::feature_not_supported,
                    "Host code reaches a device_global only through a queue's copy or memcpy");
  }
  return Find(description, bytes, alignment);
}

void* DeviceGlobalInstances::Find(const void* description, size_t bytes, size_t alignment) {
  const auto find = [&]() -> void* {
    for (const Instance* at = first_.load(std::memory_order_acquire); at != nullptr;
         at = at->next) {
      if (at->device != description) continue;
      syclemu::backend::HappensAfter(at->value);
      return at->value;
    }
    return nullptr;
  };
  if (void* value = find()) return value;

  const std::lock_guard lock(syclemu::backend::Immortal<runtime::Copies>().mutex);
  if (void* value = find()) return value;
  const void* const initial = reinterpret_cast<char*>(this) + std::max(sizeof(*this), alignment);
  void* const value =
      runtime::CopyToDevice(runtime::DeviceDescribedBy(description), initial, bytes, alignment);
  syclemu::backend::HappensBefore(value);
  first_ = new Instance{description, value, first_};
  return value;
}

}  // namespace sycl::detail
