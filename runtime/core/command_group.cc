#include "runtime/core/command_group.h"

#include <algorithm>
#include <cstring>
#include <string>
#include <sycl/interop_handle.hpp>
#include <utility>

#include "runtime/backend/kernel_name.h"
#include "runtime/core/buffer_mutexes.h"
#include "runtime/core/device_global.h"
#include "runtime/core/errors.h"
#include "runtime/core/kernel_bundle.h"
#include "runtime/core/launch_limits.h"
#include "runtime/core/queue.h"
#include "runtime/core/region.h"
#include "runtime/core/sizes.h"

namespace syclemu::runtime {
namespace {

using sycl::detail::BufferBinding;

// Calls `visit(binding, address)` for each aligned place in a closure that could hold an accessor.
// The closure's type is unknown here, so the visitor judges by the contents.
template <class Visit>
void ScanForBindings(void* closure, size_t size, const Visit& visit) {
  for (size_t at = 0; at + sizeof(BufferBinding) <= size; at += alignof(BufferBinding)) {
    std::byte* const place = static_cast<std::byte*>(closure) + at;
    struct {
      void* data;
      uint64_t buffer;
      uint32_t serial;
    } head;
    static_assert(sizeof(head) == sizeof(BufferBinding));
    std::memcpy(&head, place, sizeof(head));
    visit(BufferBinding{head.data, head.buffer, head.serial}, place);
  }
}

void Rebind(std::byte* binding, void* address) {
  std::memcpy(binding, static_cast<const void*>(&address), sizeof(address));
}

bool Describes(const Requirement& requirement, const BufferBinding& binding) {
  return requirement.buffer->key() == binding.buffer && requirement.serial == binding.serial;
}

bool HoldsLocalAccessor(const void* closure, size_t size) {
  return memmem(closure, size, &kLocalAccessorKey, sizeof(kLocalAccessorKey)) != nullptr;
}

// Points each placeholder accessor in a closure at its memory.
void BindPlaceholders(void* closure, size_t size, const std::vector<Requirement>& requirements) {
  ScanForBindings(closure, size, [&](const BufferBinding& binding, std::byte* place) {
    if (binding.data != UnboundAddress()) return;
    const auto found = std::ranges::find_if(
        requirements, [&](const Requirement& other) { return Describes(other, binding); });
    if (found != requirements.end()) {
      Rebind(place, found->address);
    } else if (Buffer::Find(binding.buffer) != nullptr) {
      throw sycl::exception(sycl::errc::kernel_argument,
                            "a command uses a placeholder accessor that was not passed to "
                            "handler::require");
    }
  });
}

}  // namespace

BufferUse UseOf(const Buffer& buffer, const BufferBinding& binding, sycl::access_mode mode,
                Location where) {
  const bool discards = binding.no_init || mode == sycl::access_mode::discard_write ||
                        mode == sycl::access_mode::discard_read_write;
  return buffer.Use(where, !(discards && binding.whole), mode != sycl::access_mode::read);
}

void CommandGroup::DependOn(backend::EventPtr event) { dependencies.push_back(std::move(event)); }

void* CommandGroup::Require(const std::shared_ptr<Buffer>& buffer, const BufferBinding& binding,
                            sycl::detail::Access access, const Region* region) {
  const bool on_host = access.where == sycl::target::host_task;
  if (!on_host && buffer->offset() % kMinAlignment != 0) {
    throw sycl::exception(sycl::errc::invalid, "a sub-buffer starts at byte " +
                                                   std::to_string(buffer->offset()) +
                                                   ", but a device needs a multiple of " +
                                                   std::to_string(kMinAlignment) +
                                                   " (info::device::mem_base_addr_align)");
  }
  BufferStorage& storage = buffer->storage();
  std::byte* const base = on_host ? storage.HostAddress()
                                  : storage.DeviceAddress(queue_.device(), queue_.backend_queue());
  const Location where = on_host ? kHost : &queue_.device();
  if (requirements_.empty()) requirements_.reserve(4);
  const BufferUse use = UseOf(*buffer, binding, access.mode, where);
  const std::span<const std::byte> all(base + use.begin, base + use.end);
  backend::BufferPart part = {all, all};
  if (region != nullptr && !binding.whole) {
    part.range = {all.data() + ByteOffset(*region), ByteSpan(*region)};
  }
  has_partial_accessor_ = has_partial_accessor_ || !binding.whole || buffer->is_sub_buffer();
  requirements_.push_back({buffer, binding.serial, use, base + use.begin, part});
  return requirements_.back().address;
}

std::shared_ptr<Buffer> CommandGroup::FindRequired(uint64_t key) const {
  for (const Requirement& requirement : requirements_) {
    if (requirement.buffer->key() == key) return requirement.buffer;
  }
  return nullptr;
}

size_t CommandGroup::ReserveLocalMemory(size_t bytes, size_t element_bytes, size_t alignment) {
  const size_t padding = (alignment - local_memory_bytes_ % alignment) % alignment;
  const size_t offset = SaturatingSum(local_memory_bytes_, padding);
  local_memory_bytes_ = SaturatingSum(offset, bytes);
  local_blocks_.push_back(
      {queue_.device().backend->PlaceLocalAccessor(local_blocks_.size(), offset), bytes,
       element_bytes});
  return local_blocks_.back().offset;
}

void* CommandGroup::AllocateScratch(size_t bytes, backend::MemoryKind kind) {
  const backend::Allocation request = {kind, std::max<size_t>(bytes, 1), kMinAlignment};
  return scratch_.emplace_back(Allocate(queue_.device(), request, "a command's own use")).get();
}

void CommandGroup::BeginAction() {
  if (!std::exchange(has_action_, true)) return;
  throw sycl::exception(sycl::errc::invalid,
                        "a command group can hold only one kernel, memory operation or host task");
}

void CommandGroup::SetHostTask(std::shared_ptr<void> object,
                               const sycl::detail::HostCallable& callable) {
  host_task_ = {std::move(object), callable};
}

void CommandGroup::Close() {
  for (backend::Command& step : steps_) {
    if (auto* const launch = std::get_if<backend::Launch>(&step)) CloseLaunch(*launch);
  }
  if (host_task_) CloseHostTask(*host_task_);
  UploadConstants();
  std::erase_if(steps_, [](const backend::Command& step) {
    const auto* const launch = std::get_if<backend::Launch>(&step);
    return launch != nullptr && launch->global_size.Product() == 0;
  });
}

void CommandGroup::CloseLaunch(backend::Launch& launch) {
  const backend::Kernel& kernel = *launch.kernel;
  void* const closure = const_cast<void*>(launch.closure.get());  // Nothing else has it yet.
  BindPlaceholders(closure, kernel.closure_size, requirements_);
  if (kernel.run_grouped != nullptr) {
    launch.local_memory_bytes = local_memory_bytes_;
    launch.local_blocks = local_blocks_;
  } else if (HoldsLocalAccessor(closure, kernel.closure_size)) {
    throw sycl::exception(sycl::errc::kernel_argument,
                          "kernel " + backend::KernelName(kernel) +
                              " uses a local accessor, which needs an nd_range");
  }
  CheckLaunch(launch, queue_.device());
  if (kernel.image != nullptr) {
    launch.device_globals = DeviceGlobalPlaces(*kernel.image, queue_.device());
  }
  if (has_partial_accessor_) {
    for (const Requirement& each : requirements_) launch.buffer_parts.push_back(each.part);
  }
  // Local accessors that the kernel has not captured take no memory, and leave room for slm_init.
  if (launch.local_memory_bytes != 0 && !HoldsLocalAccessor(closure, kernel.closure_size)) {
    launch.local_memory_bytes = 0;
    launch.local_blocks.clear();
  }
}

void CommandGroup::CloseHostTask(const PendingHostTask& task) {
  void* const closure = task.object.get();
  BindPlaceholders(closure, task.callable.size, requirements_);

  // Programs use device accessors in host tasks, so those move to the host where they have to.
  if (!task.callable.takes_handle && !queue_.device().backend->SharesHostMemory()) {
    for (Requirement& requirement : requirements_) {
      Buffer& buffer = *requirement.buffer;
      requirement.use.where = kHost;
      requirement.address = buffer.storage().HostAddress() + buffer.offset();
      ScanForBindings(closure, task.callable.size,
                      [&](const BufferBinding& binding, std::byte* at) {
                        if (Describes(requirement, binding)) Rebind(at, requirement.address);
                      });
    }
  }

  Interop interop = {&queue_.device(), queue_.backend_queue(), {}};
  for (const Requirement& requirement : requirements_) {
    if (requirement.use.where == kHost) continue;
    interop.memory.push_back({requirement.buffer->key(), requirement.address});
  }
  // The device gets a command first, by which it has prepared memory that it gave out lazily.
  if (!interop.memory.empty() && queue_.device().backend->SharesHostMemory()) {
    AddCommand(backend::Marker());
  }
  host_work_.run = [object = task.object, call = task.callable.call, interop = std::move(interop)] {
    call(object.get(), sycl::detail::Internal::Make<sycl::interop_handle>(&interop));
  };
  // The callable may own a buffer that it uses.
  if (!requirements_.empty()) host_work_.keep_until_complete = task.object;
  host_task_.reset();
}

void CommandGroup::UploadConstants() {
  const ConstantTable& table = bundle != nullptr ? bundle->constants : constants;
  if (table.empty() || constants_slots_.empty()) return;
  if (queue_.source()->kind() == sycl::backend::ext_oneapi_level_zero &&
      !table.named_for_hardware()) {
    throw sycl::exception(sycl::errc::kernel_not_supported,
                          "a specialization constant was set in a source that was built without "
                          "--level-zero, so a kernel on hardware cannot find it");
  }
  const size_t bytes = table.words().size() * sizeof(uint64_t);
  auto* const visible =
      static_cast<uint64_t*>(AllocateScratch(bytes, backend::MemoryKind::kShared));
  std::ranges::copy(table.words(), visible);
  for (const uint64_t** const slot : constants_slots_) *slot = visible;
}

backend::EventPtr CommandGroup::Enqueue() {
  if (requirements_.empty()) return EnqueueSteps();

  const std::lock_guard lock(BufferMutex());
  BufferMutexes user_mutexes(requirements_, queue_.source(), dependencies);
  for (const Requirement& requirement : requirements_) {
    requirement.buffer->storage().Prepare(requirement.use, dependencies);
  }
  backend::EventPtr event = EnqueueSteps();
  for (const Requirement& requirement : requirements_) {
    requirement.buffer->storage().Record(requirement.use, event);
  }
  return user_mutexes.UnlockAfter(std::move(event));
}

backend::EventPtr CommandGroup::EnqueueSteps() {
  backend::EventPtr last;
  const auto after = [&] {
    return last != nullptr ? std::span<const backend::EventPtr>(&last, 1) : dependencies;
  };
  if (steps_.empty() && !host_work_.run) steps_.emplace_back(backend::Marker());
  for (backend::Command& step : steps_) {
    last = CallBackend([&] { return queue_.backend_queue()->Submit(std::move(step), after()); });
  }
  if (host_work_.run) last = queue_.SubmitToHost(std::move(host_work_), after());
  if (!epilogues_.empty() || !kept_.empty()) {
    auto finish = [epilogues = std::move(epilogues_), kept = std::move(kept_)] {
      for (const auto& epilogue : epilogues) epilogue();
    };
    last = queue_.SubmitToHost({std::move(finish)}, after());
  }
  return last;
}

}  // namespace syclemu::runtime
