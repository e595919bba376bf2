// The handler's kernels, host tasks and dependencies.
#include <memory>
#include <sycl/handler.hpp>
#include <utility>

#include "runtime/core/commands/command_group.h"
#include "runtime/core/commands/kernel_bundle.h"
#include "runtime/core/commands/queue.h"
#include "runtime/core/devices/backend_kind.h"

namespace sycl {

using syclemu::runtime::CommandGroup;
using syclemu::runtime::Impl;

void handler::depends_on(detail::Events events) {
  for (const event& one : events) {
    impl_->DependOn(Impl(one));
    auto* const source = detail::runtime::EventSource::Of(*Impl(one));
    if (source == nullptr) continue;
    if (source->recorded()) {
      static_cast<const detail::runtime::RecordedEvent&>(*Impl(one)).Capture(*impl_);
    } else {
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
  impl_->BeginAction(detail::Action::ext_oneapi_barrier);
  impl_->barrier = CommandGroup::Barrier::kAfterAll;
}

void handler::ext_oneapi_barrier(const std::vector<event>& events) {
  impl_->BeginAction(detail::Action::ext_oneapi_barrier);
  impl_->barrier = CommandGroup::Barrier::kAfterDependencies;
  depends_on(events);
}

namespace detail {

void BeginAction(handler& cgh, Action action) { Impl(cgh)->BeginAction(action); }
void UseRootSync(handler& cgh) { Impl(cgh)->UseRootSync(); }
void SetWorkGroupScratch(handler& cgh, size_t bytes) { Impl(cgh)->SetWorkGroupScratch(bytes); }

void AddLaunch(handler& cgh, const syclemu::backend::Kernel& kernel, const void* name,
               const Closure& closure, const LaunchShape& shape) {
  CommandGroup& group = *Impl(cgh);
  if (group.bundle != nullptr && name != nullptr) {
    runtime::CheckInBundle(*group.bundle, name, group.queue().device());
  }
  group.closure_type = runtime::ClosureType::Of(closure);
  std::shared_ptr<void> copy = group.closure_type.Copy(closure.body, kernel.closure_size);
  if (closure.constants != nullptr) {
    const ptrdiff_t offset =
        runtime::ClosureType::OffsetIn(closure, static_cast<const void*>(closure.constants));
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
  Impl(cgh)->BeginAction(Action::host_task);
  Impl(cgh)->SetHostTask(std::move(object), callable);
}

}  // namespace detail

backend interop_handle::get_backend() const noexcept {
  return detail::runtime::Presented(impl_->device->platform->kind);
}

void* interop_handle::Memory(backend expected, const detail::BufferBinding& binding) const {
  syclemu::runtime::CheckBackend(expected, get_backend());
  for (const auto& memory : impl_->memory) {
    if (memory.buffer == binding.buffer) return memory.address;
  }
  throw exception(errc::invalid, "get_native_mem: the host task's group has no such accessor");
}

void* interop_handle::Queue(backend expected) const {
  syclemu::runtime::CheckHasNativeHandles(expected, get_backend());
  return impl_->queue->NativeHandle();
}

void* interop_handle::Device(backend expected) const {
  syclemu::runtime::CheckHasNativeHandles(expected, get_backend());
  return impl_->device->backend->NativeHandle();
}

void* interop_handle::Context(backend expected) const {
  syclemu::runtime::CheckHasNativeHandles(expected, get_backend());
  return impl_->device->platform->backend->NativeContext();
}

}  // namespace sycl
