#include "runtime/core/commands/command_group.h"

#include <algorithm>
#include <cstring>
#include <string>
#include <sycl/interop_handle.hpp>
#include <utility>
#include <variant>

#include "runtime/backend/kernel_name.h"
#include "runtime/core/commands/kernel_bundle.h"
#include "runtime/core/commands/queue.h"
#include "runtime/core/kernels/kernel_info.h"
#include "runtime/core/kernels/launch_limits.h"
#include "runtime/core/memory/device_global.h"
#include "runtime/core/support/errors.h"
#include "runtime/core/support/region.h"
#include "runtime/core/support/sizes.h"

namespace syclemu::runtime {
namespace {

using sycl::detail::BufferBinding;
using sycl::detail::LocalBinding;

size_t AlignedUp(size_t bytes, size_t alignment) {
  return SaturatingSum(bytes, (alignment - bytes % alignment) % alignment);
}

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

std::vector<std::span<const std::byte>> ReadOnlyBuffers(const std::vector<Requirement>& all) {
  std::vector<std::span<const std::byte>> buffers;
  for (const Requirement& each : all) {
    const auto writes_it = [&each](const Requirement& other) {
      return other.use.writes && &other.buffer->storage() == &each.buffer->storage() &&
             other.use.begin < each.use.end && each.use.begin < other.use.end;
    };
    if (std::ranges::none_of(all, writes_it)) buffers.push_back(each.part.buffer);
  }
  return buffers;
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
  if (work_.requirements.empty()) work_.requirements.reserve(4);
  const BufferUse use = UseOf(*buffer, binding, access.mode, where);
  const std::span<const std::byte> all(base + use.begin, base + use.end);
  backend::BufferPart part = {all, all};
  if (region != nullptr && !binding.whole) {
    part.range = {all.data() + ByteOffset(*region), ByteSpan(*region)};
  }
  has_partial_accessor_ = has_partial_accessor_ || !binding.whole || buffer->is_sub_buffer();
  work_.requirements.push_back({buffer, binding.serial, use, base + use.begin, part});
  return work_.requirements.back().address;
}

std::shared_ptr<Buffer> CommandGroup::FindRequired(uint64_t key) const {
  for (const Requirement& requirement : work_.requirements) {
    if (requirement.buffer->key() == key) return requirement.buffer;
  }
  return nullptr;
}

size_t CommandGroup::ReserveLocalMemory(size_t bytes, size_t element_bytes, size_t alignment) {
  local_alignment_ = std::max(local_alignment_, alignment);
  const size_t offset = AlignedUp(local_memory_bytes_, alignment);
  local_memory_bytes_ = SaturatingSum(offset, bytes);
  local_blocks_.push_back(
      {queue_.device().backend->PlaceLocalAccessor(local_blocks_.size(), offset), bytes,
       element_bytes});
  return local_blocks_.back().offset;
}

void* CommandGroup::AllocateScratch(size_t bytes, backend::MemoryKind kind) {
  const backend::Allocation request = {kind, std::max<size_t>(bytes, 1), kMinAlignment};
  return work_.scratch.emplace_back(Allocate(queue_.device(), request, "a command's own use"))
      .get();
}

void CommandGroup::BeginAction(Action begun) {
  if (std::exchange(action, begun) == Action::empty) return;
  throw sycl::exception(sycl::errc::invalid,
                        "a command group can hold only one kernel, memory operation or host task");
}

void CommandGroup::SetHostTask(std::shared_ptr<void> object,
                               const sycl::detail::HostCallable& callable) {
  host_task_ = {std::move(object), callable};
}

void CommandGroup::Close() {
  for (backend::Command& step : work_.steps) {
    if (auto* const launch = std::get_if<backend::Launch>(&step)) CloseLaunch(*launch);
  }
  if (host_task_) CloseHostTask(*host_task_);
  UploadConstants();
  if (uses_root_sync_) PrepareRootSync();
}

void CommandGroup::CloseLaunch(backend::Launch& launch) {
  const backend::Kernel& kernel = *launch.kernel;
  void* const closure = const_cast<void*>(launch.closure.get());  // Nothing else has it yet.
  BindPlaceholders(closure, kernel.closure_size, work_.requirements);
  if (kernel.run_grouped != nullptr) {
    launch.local_memory_bytes = local_memory_bytes_;
    launch.local_blocks = local_blocks_;
  } else if (HoldsLocalAccessor(closure, kernel.closure_size)) {
    throw sycl::exception(sycl::errc::kernel_argument,
                          "kernel " + backend::KernelName(kernel) +
                              " uses a local accessor, which needs an nd_range");
  }
  if (kernel.run_grouped != nullptr && work_group_scratch_bytes_ != 0) PlaceScratchFirst(launch);
  CheckLaunch(launch, queue_.device());
  if (kernel.image != nullptr) {
    launch.device_globals = DeviceGlobalPlaces(*kernel.image, queue_.device());
  }
  if (has_partial_accessor_) {
    for (const Requirement& each : work_.requirements) launch.buffer_parts.push_back(each.part);
  }
  if (!queue_.device().backend->SharesHostMemory()) {
    launch.read_only = ReadOnlyBuffers(work_.requirements);
  }
  // Local accessors that the kernel has not captured take no memory, and leave room for slm_init.
  if (launch.local_memory_bytes != 0 && work_group_scratch_bytes_ == 0 &&
      !HoldsLocalAccessor(closure, kernel.closure_size)) {
    launch.local_memory_bytes = 0;
    launch.local_blocks.clear();
  }
}

// A kernel finds its scratch memory at offset zero, so the local accessors, which were placed
// before its size was known, move up.
void CommandGroup::PlaceScratchFirst(backend::Launch& launch) const {
  launch.local_blocks = {{0, work_group_scratch_bytes_}};
  size_t used = work_group_scratch_bytes_;
  for (backend::LocalBlock block : local_blocks_) {
    const size_t packed = AlignedUp(used, local_alignment_);
    used = SaturatingSum(packed, block.bytes);
    block.offset = queue_.device().backend->PlaceLocalAccessor(launch.local_blocks.size(), packed);
    launch.local_blocks.push_back(block);
  }
  launch.local_memory_bytes = used;

  auto* const closure = static_cast<std::byte*>(const_cast<void*>(launch.closure.get()));
  LocalBinding binding;
  for (size_t at = 0; at + sizeof(binding) <= launch.kernel->closure_size;
       at += alignof(LocalBinding)) {
    std::memcpy(&binding, closure + at, sizeof(binding));
    if (binding.buffer != kLocalAccessorKey) continue;
    // An empty accessor may share its offset with the next, so the last match wins.
    const uint32_t old_offset = binding.offset;
    for (size_t i = 0; i < local_blocks_.size(); ++i) {
      if (local_blocks_[i].offset == old_offset) binding.offset = launch.local_blocks[i + 1].offset;
    }
    std::memcpy(closure + at, &binding, sizeof(binding));
  }
}

void CommandGroup::PrepareRootSync() {
  const auto step = std::ranges::find_if(work_.steps, [](const backend::Command& command) {
    const auto* const launch = std::get_if<backend::Launch>(&command);
    return launch != nullptr && launch->kernel->run_grouped != nullptr;
  });
  if (step == work_.steps.end()) return;
  auto& launch = std::get<backend::Launch>(*step);
  if (launch.global_size.Product() == 0) return;
  CheckRootSync(launch, queue_.device());
  constexpr size_t kBytes = sizeof(*launch.root_arrivals);
  void* const arrivals = AllocateScratch(kBytes, backend::MemoryKind::kDevice);
  launch.root_arrivals = static_cast<uint64_t*>(arrivals);
  work_.steps.insert(step, backend::Fill{arrivals, {std::byte{0}}, kBytes, 1, kBytes});
}

void CommandGroup::CloseHostTask(const PendingHostTask& task) {
  void* const closure = task.object.get();
  BindPlaceholders(closure, task.callable.size, work_.requirements);

  // Programs use device accessors in host tasks, so those move to the host where they have to.
  if (!task.callable.takes_handle && !queue_.device().backend->SharesHostMemory()) {
    for (Requirement& requirement : work_.requirements) {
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
  for (const Requirement& requirement : work_.requirements) {
    if (requirement.use.where == kHost) continue;
    interop.memory.push_back({requirement.buffer->key(), requirement.address});
  }
  // The device gets a command first, by which it has prepared memory that it gave out lazily.
  if (!interop.memory.empty() && queue_.device().backend->SharesHostMemory()) {
    AddCommand(backend::Marker());
  }
  work_.host_work.run = [object = task.object, call = task.callable.call,
                         interop = std::move(interop)] {
    call(object.get(), sycl::detail::Internal::Make<sycl::interop_handle>(&interop));
  };
  // The callable may own a buffer that it uses.
  if (!work_.requirements.empty()) work_.host_work.keep_until_complete = task.object;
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
  backend::EventPtr event = std::move(work_).Enqueue(queue_, dependencies);
  if (graph == nullptr) return event;
  backend::EventPtr end = graph->Replay(queue_, event);
  if (queue_.source()->profiling()) end->set_first_step(std::move(event));
  return end;
}

}  // namespace syclemu::runtime
