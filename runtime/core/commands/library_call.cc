// A library call is a command of a device that can run host code. For any other device it is a host
// task, which works on copies of its operands.
#include <memory>
#include <sycl/detail/library_call.hpp>
#include <sycl/interop_handle.hpp>
#include <utility>
#include <vector>

#include "runtime/core/commands/command_group.h"
#include "runtime/core/commands/queue.h"
#include "runtime/core/memory/device_memory.h"
#include "runtime/core/support/errors.h"

namespace syclemu::runtime {
namespace {

class StagedAccess final : public backend::OperandAccess {
 public:
  explicit StagedAccess(backend::Queue& queue) : queue_(queue) {}

  // An operand that is only written is fetched too, so that bytes that the call skips survive.
  std::byte* Open(const backend::Operand& operand) override {
    auto copy = AllocateHost(operand.bytes, kMinAlignment, "a library call's operand");
    auto* const host = static_cast<std::byte*>(copy.get());
    open_.push_back({operand, std::move(copy)});
    Copy(host, operand.address, operand.parts);
    return host;
  }

  void Close() override {
    for (const auto& [operand, copy] : std::exchange(open_, {})) {
      if (operand.writes) Copy(operand.address, static_cast<std::byte*>(copy.get()), operand.parts);
    }
  }

  uint32_t threads() const override { return 0; }

 private:
  struct Staged {
    backend::Operand operand;
    std::shared_ptr<void> copy;
  };

  void Copy(std::byte* to, const std::byte* from, const std::vector<backend::Runs>& parts) {
    for (const backend::Runs& runs : parts) {
      const size_t pitch = runs.count > 1 ? runs.pitch : runs.bytes;
      const backend::Pitches pitches = {pitch, pitch * runs.count};
      const backend::Copy copy = {
          to + runs.offset, from + runs.offset, {{runs.bytes, runs.count, 1}}, pitches, pitches};
      CallBackend([&] { return queue_.Submit(copy, {}); })->Wait();
    }
  }

  backend::Queue& queue_;
  std::vector<Staged> open_;
};

}  // namespace
}  // namespace syclemu::runtime

void sycl::detail::AddLibraryCall(handler& cgh, syclemu::backend::LibraryCall call) {
  runtime::CommandGroup& group = *runtime::Impl(cgh);
  if (group.queue().device().backend->RunsLibraryCalls()) {
    group.BeginAction();
    return group.AddCommand(std::move(call));
  }
  // A host task that takes an interop_handle leaves its buffers on the device.
  cgh.host_task([call = std::move(call), queue = group.queue().backend_queue()](interop_handle) {
    runtime::StagedAccess access(*queue);
    call.run(access);
  });
}
