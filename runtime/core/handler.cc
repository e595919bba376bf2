// The handler's kernels, host tasks and dependencies.
#include <cstring>
#include <memory>
#include <sycl/handler.hpp>
#include <utility>

#include "runtime/core/command_group.h"
#include "runtime/core/kernel_bundle.h"
#include "runtime/core/queue.h"

namespace sycl {

using syclemu::runtime::CommandGroup;
using syclemu::runtime::Impl;

void handler::depends_on(detail::Events events) {
  for (const event& one : events) {
    impl_->DependOn(Impl(one));
    if (auto* const source = detail::runtime::EventSource::Of(*Impl(one))) {
      impl_->queue().source()->DependOn(*source);
    }
  }
}

void handler::RefuseKernelObject() {
  throw exception(errc::invalid,
                  "a sycl::kernel cannot be launched, nor given arguments: submit its lambda or "
                  "functor after use_kernel_bundle");
}

void handler::ext_oneapi_barrier() {
  impl_->BeginAction();
  impl_->barrier = CommandGroup::Barrier::kAfterAll;
}

void handler::ext_oneapi_barrier(const std::vector<event>& events) {
  impl_->BeginAction();
  impl_->barrier = CommandGroup::Barrier::kAfterDependencies;
  depends_on(events);
}

namespace detail {
namespace {

std::shared_ptr<void> CopyClosure(const Closure& closure, size_t size) {
  size_t space = size + closure.alignment;
  const auto bytes = std::make_shared_for_overwrite<std::byte[]>(space);
  void* copy = bytes.get();
  std::align(closure.alignment, size, copy, space);
  if (closure.copy == nullptr) return {bytes, std::memcpy(copy, closure.body, size)};
  closure.copy(copy, closure.body);
  return {copy, [bytes, destroy = closure.destroy](void* body) { destroy(body); }};
}

}  // namespace

void BeginAction(handler& cgh) { Impl(cgh)->BeginAction(); }

void AddLaunch(handler& cgh, const syclemu::backend::Kernel& kernel, const void* name,
               const Closure& closure, const LaunchShape& shape) {
  CommandGroup& group = *Impl(cgh);
  if (group.bundle != nullptr && name != nullptr) {
    runtime::CheckInBundle(*group.bundle, name, group.queue().device());
  }
  std::shared_ptr<void> copy = CopyClosure(closure, kernel.closure_size);
  if (closure.constants != nullptr) {
    const ptrdiff_t offset = reinterpret_cast<const std::byte*>(closure.constants) -
                             static_cast<const std::byte*>(closure.body);
    group.AddConstantsSlot(
        reinterpret_cast<const uint64_t**>(static_cast<std::byte*>(copy.get()) + offset));
  }
  group.AddCommand(syclemu::backend::Launch{.kernel = &kernel,
                                            .closure = std::move(copy),
                                            .dimensions = shape.dimensions,
                                            .global_size = shape.global_size,
                                            .global_offset = shape.global_offset,
                                            .local_size = shape.local_size});
}

void* AllocateScratch(handler& cgh, size_t bytes, usm::alloc kind) {
  return Impl(cgh)->AllocateScratch(bytes, runtime::ToBackend(kind));
}

void AddEpilogue(handler& cgh, std::function<void()> epilogue) {
  Impl(cgh)->AddEpilogue(std::move(epilogue));
}

void KeepAlive(handler& cgh, std::shared_ptr<const void> owner) {
  Impl(cgh)->KeepAlive(std::move(owner));
}

device DeviceOf(const handler& cgh) { return Wrap<device>(&Impl(cgh)->queue().device()); }

void AddHostTask(handler& cgh, const HostCallable& callable) {
  std::shared_ptr<void> object(callable.object, callable.destroy);
  Impl(cgh)->BeginAction();
  Impl(cgh)->SetHostTask(std::move(object), callable);
}

}  // namespace detail

backend interop_handle::get_backend() const noexcept { return impl_->device->platform->kind; }

void* interop_handle::Memory(backend expected, const detail::BufferBinding& binding) const {
  syclemu::runtime::CheckBackend(expected, get_backend());
  for (const auto& memory : impl_->memory) {
    if (memory.buffer == binding.buffer) return memory.address;
  }
  throw exception(errc::invalid, "get_native_mem: the host task's group has no such accessor");
}

void* interop_handle::Queue(backend expected) const {
  syclemu::runtime::CheckBackend(expected, get_backend());
  return impl_->queue->NativeHandle();
}

void* interop_handle::Device(backend expected) const {
  syclemu::runtime::CheckBackend(expected, get_backend());
  return impl_->device->backend->NativeHandle();
}

void* interop_handle::Context(backend expected) const {
  syclemu::runtime::CheckBackend(expected, get_backend());
  return impl_->device->platform->backend->NativeContext();
}

}  // namespace sycl
