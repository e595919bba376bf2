// What a handler records, and how it becomes commands.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <sycl/detail/command_group.hpp>
#include <variant>
#include <vector>

#include "runtime/backend/command.h"
#include "runtime/core/buffer.h"
#include "runtime/core/constant_table.h"
#include "runtime/core/host_task.h"

namespace syclemu::runtime {

struct Bundle;

// What a placeholder accessor points to until it is bound. No memory can have this address.
inline void* UnboundAddress() {
  return reinterpret_cast<void*>(0xdead'acce'5504'0000);  // NOLINT(performance-no-int-to-ptr)
}

inline constexpr uint64_t kLocalAccessorKey = 0x10ca'1acc'e550'4b3f;

BufferUse UseOf(const Buffer& buffer, const sycl::detail::BufferBinding& binding,
                sycl::access_mode mode, Location where);

// One accessor of a command group.
struct Requirement {
  std::shared_ptr<Buffer> buffer;
  uint32_t serial;
  BufferUse use;
  void* address;
  backend::BufferPart part;
};

class CommandGroup {
 public:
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
  void KeepAlive(std::shared_ptr<const void> owner) { kept_.push_back(std::move(owner)); }

  void BeginAction();
  void AddCommand(backend::Command command) { steps_.push_back(std::move(command)); }
  void SetHostTask(std::shared_ptr<void> object, const sycl::detail::HostCallable& callable);
  void AddEpilogue(std::function<void()> epilogue) { epilogues_.push_back(std::move(epilogue)); }
  // Has the table of specialization constants written to `slot` once it is final.
  void AddConstantsSlot(const uint64_t** slot) { constants_slots_.push_back(slot); }

  // Settles all that depends on the whole group. Call it once, before Enqueue.
  void Close();

  // Hands the steps to the backend, after `dependencies` and after conflicting uses of its buffers.
  backend::EventPtr Enqueue();

  std::vector<backend::EventPtr> dependencies;
  Barrier barrier = Barrier::kNone;
  std::shared_ptr<const Bundle> bundle;
  ConstantTable constants;

 private:
  struct PendingHostTask {
    std::shared_ptr<void> object;
    sycl::detail::HostCallable callable;
  };

  void CloseLaunch(backend::Launch& launch);
  void CloseHostTask(const PendingHostTask& task);
  void UploadConstants();
  backend::EventPtr EnqueueSteps();

  Queue& queue_;
  bool has_action_ = false;
  bool has_partial_accessor_ = false;
  std::vector<Requirement> requirements_;
  size_t local_memory_bytes_ = 0;
  std::vector<backend::LocalBlock> local_blocks_;
  std::vector<const uint64_t**> constants_slots_;
  std::vector<std::shared_ptr<const void>> kept_;
  std::vector<DeviceMemory> scratch_;

  std::vector<backend::Command> steps_;
  std::optional<PendingHostTask> host_task_;
  HostWork host_work_;
  std::vector<std::function<void()>> epilogues_;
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
