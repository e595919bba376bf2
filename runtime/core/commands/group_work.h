// What a closed command group has to run. A graph keeps one, and submits copies of it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "runtime/backend/command.h"
#include "runtime/core/events/host_task.h"
#include "runtime/core/memory/buffer.h"
#include "runtime/core/memory/device_memory.h"

namespace syclemu::runtime {

// One accessor of a command group.
struct Requirement {
  std::shared_ptr<Buffer> buffer;
  uint32_t serial;
  BufferUse use;
  void* address;
  backend::BufferPart part;
};

struct GroupWork {
  // Hands the work to the queue's backend, after `dependencies` and after conflicting uses of its
  // buffers, which are added to the list. The queue's own ordering is the caller's to add.
  backend::EventPtr Enqueue(Queue& queue, std::vector<backend::EventPtr>& dependencies) &&;

  std::vector<Requirement> requirements;
  std::vector<std::shared_ptr<const void>> kept;
  std::vector<DeviceMemory> scratch;

  // These run in this order.
  std::vector<backend::Command> steps;
  HostWork host_work;
  std::vector<std::function<void()>> epilogues;
};

}  // namespace syclemu::runtime
