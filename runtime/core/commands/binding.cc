// Constructing accessors.
#include <algorithm>
#include <atomic>
#include <string>
#include <sycl/detail/binding.hpp>
#include <sycl/handler.hpp>
#include <utility>

#include "runtime/core/commands/command_group.h"
#include "runtime/core/devices/forking.h"
#include "runtime/core/events/gate.h"
#include "runtime/core/memory/buffer.h"
#include "runtime/core/support/region.h"
#include "runtime/core/support/sizes.h"

namespace sycl::detail {
namespace {

using runtime::Impl;

BufferBinding Describe(runtime::Buffer& buffer, const Region& region, access_mode mode,
                       bool no_init) {
  if (no_init && mode == access_mode::read) {
    throw exception(errc::invalid, "property::no_init makes no sense on a read-only accessor");
  }
  runtime::CheckInside(region, "an accessor");
  if (mode != access_mode::read) buffer.MarkWritten();
  return {.buffer = buffer.key(),
          .serial = buffer.NextAccessorSerial(),
          .no_init = no_init,
          .whole = region.size.Product() == region.buffer_size.Product()};
}

// Keeps a buffer alive, and commands away from it, for as long as a host accessor exists.
struct HostHold {
  explicit HostHold(BufferPtr held) : buffer(std::move(held)) {}
  HostHold(const HostHold&) = delete;
  HostHold& operator=(const HostHold&) = delete;
  ~HostHold() { gate->Open(); }

  BufferPtr buffer;
  std::shared_ptr<runtime::Gate> gate = runtime::Gate::Closed();
};

}  // namespace

BufferBinding Bind(const BufferPtr& buffer, handler* cgh, const Region& region, Access access,
                   bool no_init) {
  BufferBinding binding = Describe(*buffer, region, access.mode, no_init);
  if (cgh != nullptr) {
    binding.data = Impl(*cgh)->Require(buffer, binding, access, &region);
    return binding;
  }
  buffer->AllowLookup();
  binding.placeholder = true;
  binding.data = access.where == target::host_task
                     ? buffer->storage().HostAddress() + buffer->offset()
                     : runtime::UnboundAddress();
  return binding;
}

HostBinding BindHost(const BufferPtr& buffer, const Region& region, access_mode mode,
                     bool no_init) {
  runtime::CheckFork();
  if (buffer->storage().recordings != 0) {
    throw exception(errc::invalid,
                    "a host accessor cannot use a buffer that a command_graph is recording");
  }
  BufferBinding binding = Describe(*buffer, region, mode, no_init);
  binding.data = buffer->storage().HostAddress() + buffer->offset();
  const runtime::BufferUse use = runtime::UseOf(*buffer, binding, mode, runtime::kHost);
  const auto hold = std::make_shared<HostHold>(buffer);
  std::vector<syclemu::backend::EventPtr> dependencies;
  {
    const std::lock_guard lock(runtime::BufferMutex());
    buffer->storage().Prepare(use, dependencies, /*for_host_accessor=*/true);
    buffer->storage().RecordHold(use, hold->gate);
  }
  runtime::WaitForAll(dependencies);
  return {binding, hold};
}

LocalBinding BindLocal(handler& cgh, const Extent& size, size_t element_size, size_t alignment) {
  // Intel's compiler aligns each for the widest ordinary access, which programs rely on.
  constexpr size_t kVectorAlignment = 16;
  static std::atomic<uint32_t> serial = 0;
  const size_t offset =
      Impl(cgh)->ReserveLocalMemory(runtime::SaturatingProduct(size, element_size), element_size,
                                    std::max(alignment, kVectorAlignment));
  return {runtime::kLocalAccessorKey, ++serial, static_cast<uint32_t>(offset)};
}

void* Require(handler& cgh, const BufferBinding& binding, Access access) {
  if (binding.buffer == 0) return nullptr;
  runtime::CommandGroup& group = *Impl(cgh);
  BufferPtr buffer = group.FindRequired(binding.buffer);
  if (buffer == nullptr) buffer = runtime::Buffer::Find(binding.buffer);
  if (buffer == nullptr) {
    throw exception(errc::invalid, binding.placeholder
                                       ? "the placeholder accessor's buffer was destroyed"
                                       : "the accessor was made for another command group");
  }
  return group.Require(buffer, binding, access);
}

}  // namespace sycl::detail
