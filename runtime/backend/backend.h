// The host side's one seam: what the runtime needs from the emulator or from hardware.
// Everything here is thread-safe, and reports failure by throwing backend::Error.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/backend/command.h"
#include "runtime/backend/device_description.h"
#include "runtime/backend/event.h"

namespace syclemu::backend {

class VirtualMemory;

enum class MemoryKind { kHost, kDevice, kShared };

struct Allocation {
  MemoryKind kind;
  size_t bytes;      // Above zero, and within the device's limit.
  size_t alignment;  // A power of two, 64 at least.
  Storage storage = Storage::kPointer;
  size_t element_bytes = 1;       // One if the program named no type.
  const void* context = nullptr;  // Identifies the SYCL context of USM.
};

struct QueueOptions {
  bool profiling = false;
  std::shared_ptr<Event::ErrorSink> errors;
  const void* context = nullptr;  // As in Allocation.
};

// Some of the program's own memory over which a live buffer was made.
struct BufferHostData {
  std::span<const std::byte> bytes;
  bool is_on_device = false;  // So the device would miss a change to the bytes.
  // The device's copy, if that is newer and is to be written back, and the command that writes it.
  const std::byte* newer = nullptr;
  EventPtr writer = nullptr;
  // Host accessors and host tasks, which may use the bytes until these events are complete.
  std::span<const EventPtr> host_users = {};
};

// What a device's own compiler made of a kernel.
struct CompiledLimits {
  size_t work_group_size;
  uint32_t sub_group_size;
};

// Commands are ordered by their dependencies alone. Destroying a queue does not block, and its
// commands still run.
class Queue {
 public:
  virtual ~Queue() = default;

  // Does not wait for any work. Dependencies may come from any backend or from the host.
  virtual EventPtr Submit(Command command, std::span<const EventPtr> dependencies) = 0;

  virtual void* NativeHandle() { return nullptr; }
};

class Device {
 public:
  virtual ~Device() = default;

  virtual const DeviceDescription& description() const = 0;

  // Whether host code can use a pointer to kDevice memory, once a Marker has followed Allocate.
  virtual bool SharesHostMemory() const = 0;

  // Whether its queues take a LibraryCall.
  virtual bool RunsLibraryCalls() const { return false; }

  // Gives the offset of a launch's local accessor number `index`, which would be `packed` if there
  // were no gaps between them.
  virtual size_t PlaceLocalAccessor(size_t /*index*/, size_t packed) const { return packed; }

  // Gives null when memory runs out. Host memory serves every device of the backend.
  virtual void* Allocate(const Allocation& request) = 0;
  // The program has freed this USM. Free follows once the commands before that are complete.
  virtual void NoteFreedByProgram(const void* /*address*/) {}
  // For the emulator's checks. Replaces what was noted of the same first byte.
  virtual void NoteBufferHostData(const BufferHostData& /*data*/) {}
  // No command uses the memory any more. May be called on a thread that is completing an event.
  virtual void Free(void* address, const Allocation& request) = 0;

  // Null if the backend has none.
  virtual VirtualMemory* virtual_memory() { return nullptr; }

  virtual std::unique_ptr<Queue> CreateQueue(QueueOptions options) = 0;

  // May build the kernel. Empty when the description's limits hold for every kernel.
  virtual std::optional<CompiledLimits> LimitsOf(const Kernel& /*kernel*/) { return std::nullopt; }

  virtual void* NativeHandle() { return nullptr; }
};

// One SYCL platform. Backends and their devices live until the process ends.
class Backend {
 public:
  virtual ~Backend() = default;

  virtual std::string name() const = 0;
  virtual std::string version() const = 0;
  virtual std::vector<Device*> devices() = 0;

  virtual void* NativeHandle() { return nullptr; }
  virtual void* NativeContext() { return nullptr; }
};

struct BackendFactory {
  std::string_view name;  // As ONEAPI_DEVICE_SELECTOR spells it.
  bool selected_by_default;
  std::unique_ptr<Backend> (*open)();  // Throws, naming the cause, when it has no device to offer.
};

// These two are defined where the library is linked, so that the runtime names no backend.

std::span<const BackendFactory> LinkedBackends();

// Reports a misuse of sycl::free, on any backend, as the error `invalid-free` of docs/checks.md.
void ReportInvalidFree(const void* address, const std::string& message);

}  // namespace syclemu::backend
