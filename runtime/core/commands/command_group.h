// What a handler records, and how it becomes commands.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <sycl/detail/command_group.hpp>
#include <sycl/ext/oneapi/experimental/graph/common.hpp>
#include <vector>

#include "runtime/backend/command.h"
#include "runtime/core/commands/group_work.h"
#include "runtime/core/commands/recorder.h"
#include "runtime/core/kernels/closure.h"
#include "runtime/core/kernels/constant_table.h"
#include "runtime/core/memory/buffer.h"

namespace syclemu::runtime {

struct Bundle;

// What a placeholder accessor points to until it is bound. No memory can have this address.
inline void* UnboundAddress() {
  return reinterpret_cast<void*>(0xdead'acce'5504'0000);  // NOLINT(performance-no-int-to-ptr)
}

inline constexpr uint64_t kLocalAccessorKey = 0x10ca'1acc'e550'4b3f;

BufferUse UseOf(const Buffer& buffer, const sycl::detail::BufferBinding& binding,
                sycl::access_mode mode, Location where);

class CommandGroup {
 public:
  using Action = sycl::ext::oneapi::experimental::node_type;
  enum class Barrier { kNone, kAfterAll, kAfterDependencies };

  explicit CommandGroup(Queue& queue) : queue_(queue) {}

  Queue& queue() const { return queue_; }

  // Recording.
  void DependOn(backend::EventPtr event);
  // Without a region, the accessor is taken to cover the buffer.
  void* Require(const std::shared_ptr<Buffer>& buffer, const sycl::detail::BufferBinding& binding,
                sycl::detail::Access access, const sycl::detail::Region* region = nullptr);
  std::shared_ptr<Buffer> FindRequired(uint64_t key) const;
  size_t ReserveLocalMemory(size_t bytes, size_t element_bytes, size_t alignment);
  void* AllocateScratch(size_t bytes, backend::MemoryKind kind);
  void KeepAlive(std::shared_ptr<const void> owner) { work_.kept.push_back(std::move(owner)); }

  // These two apply to a launch that is added later.
  void SetWorkGroupScratch(size_t bytes) { work_group_scratch_bytes_ = bytes; }
  void UseRootSync() { uses_root_sync_ = true; }

  void BeginAction(Action begun = Action::kernel);
  void AddCommand(backend::Command command) { work_.steps.push_back(std::move(command)); }
  void SetHostTask(std::shared_ptr<void> object, const sycl::detail::HostCallable& callable);
  void AddEpilogue(std::function<void()> epilogue) {
    work_.epilogues.push_back(std::move(epilogue));
  }
  // Has the table of specialization constants written to `slot` once it is final.
  void AddConstantsSlot(const uint64_t** slot) { constants_slots_.push_back(slot); }

  // Settles all that depends on the whole group. Call it once, before Enqueue.
  void Close();

  // Hands the work to the backend, after `dependencies` and after conflicting uses of its buffers.
  backend::EventPtr Enqueue();
  GroupWork& work() { return work_; }

  std::vector<backend::EventPtr> dependencies;
  Barrier barrier = Barrier::kNone;
  std::shared_ptr<const Bundle> bundle;
  ConstantTable constants;
  Action action = Action::empty;
  std::shared_ptr<Replayable> graph;  // For Action::subgraph.

  // Set if the group becomes a node of a graph, which then reads the rest.
  std::shared_ptr<Recorder> recorder;
  ClosureType closure_type;         // Of the last launch.
  std::span<std::byte> allocation;  // Of async_malloc, or just the address of async_free.

 private:
  struct PendingHostTask {
    std::shared_ptr<void> object;
    sycl::detail::HostCallable callable;
  };

  void CloseLaunch(backend::Launch& launch);
  void CloseHostTask(const PendingHostTask& task);
  void UploadConstants();
  void PlaceScratchFirst(backend::Launch& launch) const;
  void PrepareRootSync();

  Queue& queue_;
  bool has_partial_accessor_ = false;
  bool uses_root_sync_ = false;
  size_t work_group_scratch_bytes_ = 0;
  size_t local_alignment_ = 1;
  size_t local_memory_bytes_ = 0;
  std::vector<backend::LocalBlock> local_blocks_;
  std::vector<const uint64_t**> constants_slots_;
  std::optional<PendingHostTask> host_task_;
  GroupWork work_;
};

// What an interop_handle answers from.
struct Interop {
  const Device* device;
  std::shared_ptr<backend::Queue> queue;
  struct Memory {
    uint64_t buffer;
    void* address;
  };
  std::vector<Memory> memory;
};

}  // namespace syclemu::runtime
