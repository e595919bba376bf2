// What the library's templates can add to a command group. The steps of one group run in order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <sycl/detail/binding.hpp>
#include <sycl/detail/kernel_registry.hpp>
#include <sycl/ext/oneapi/experimental/graph/common.hpp>
#include <sycl/specialization_id.hpp>
#include <sycl/usm/usm_enums.hpp>

#include "runtime/backend/kernel.h"

namespace sycl {

class interop_handle;

namespace detail {

using Action = ext::oneapi::experimental::node_type;

// Each of the handler's actions starts with this, which throws if the group already has one.
void BeginAction(handler& cgh, Action action = Action::kernel);

// A kernel body on the caller's stack.
struct Closure {
  const void* body;
  size_t alignment;
  // Null when copying the bytes is enough.
  void (*copy)(void* to, const void* from);
  void (*destroy)(void* body);
  // The body's pointer to the specialization constants, if it has one.
  const uint64_t* const* constants;
  // The body's own copy of the launch's range, if it has one, which a graph may change.
  const void* size = nullptr;
};

struct LaunchShape {
  int dimensions;
  Extent global_size;
  Extent local_size = {{1, 1, 1}};
  Extent global_offset = {{0, 0, 0}};
};

// `name` is null for a kernel of the library's own, which no bundle needs to have.
void AddLaunch(handler& cgh, const syclemu::backend::Kernel& kernel, const void* name,
               const Closure& closure, const LaunchShape& shape);

// For auto_range: the kernel's required size, or else one that it allows and that divides the
// range.
Extent ChooseLocalSize(handler& cgh, const Extent& global_size,
                       const syclemu::backend::KernelAttributes& kernel);

// Memory that lasts until the group's steps are complete. Throws errc::memory_allocation.
void* AllocateScratch(handler& cgh, size_t bytes, usm::alloc kind = usm::alloc::device);

// Runs on the host after the group's action, and before its event completes.
void AddEpilogue(handler& cgh, std::function<void()> epilogue);

device DeviceOf(const handler& cgh);

// One side of a copy: a box in a buffer's device memory, or dense memory behind a pointer.
struct CopySide {
  void* data;
  const Region* region;  // Null for a pointer.
};

void AddCopy(handler& cgh, CopySide to, CopySide from);
void KeepAlive(handler& cgh, std::shared_ptr<const void> owner);

// Gives false, and adds nothing, when the region is not one run of memory.
bool AddContiguousFill(handler& cgh, void* data, const Region& region, const void* pattern);

// `pitch` and `width` count elements.
void AddFill2D(handler& cgh, void* to, size_t pitch, const void* pattern, size_t element_size,
               size_t width, size_t height);
void AddCopy2D(handler& cgh, void* to, size_t to_pitch, const void* from, size_t from_pitch,
               size_t element_size, size_t width, size_t height);

// A host task's callable, moved to the heap.
struct HostCallable {
  void* object;
  size_t size;
  void (*call)(void* object, const interop_handle& handle);
  void (*destroy)(void* object);
  bool takes_handle;
};

// Owns `callable`, even if it throws.
void AddHostTask(handler& cgh, const HostCallable& callable);

void SetSpecialization(handler& cgh, const SpecializationSetting& setting);
const uint64_t* Specializations(const handler& cgh);

}  // namespace detail
}  // namespace sycl
