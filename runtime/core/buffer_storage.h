// A buffer's copies on the host and on devices: which are current, and what work uses them.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "runtime/backend/backend.h"
#include "runtime/core/device_memory.h"
#include "runtime/core/event_set.h"
#include "runtime/core/platforms.h"

namespace syclemu::runtime {

// Guards the state of all buffers, so that a command group orders itself against several at once.
std::mutex& BufferMutex();

// Which copy is meant.
using Location = const Device*;
inline constexpr Location kHost = nullptr;

struct BufferUse {
  size_t begin;  // In bytes.
  size_t end;
  Location where;
  bool needs_contents;
  bool writes;
};

class BufferStorage {
 public:
  // `host` is the user's memory with the first contents, or null to call `allocate` when needed.
  BufferStorage(size_t bytes, size_t element_bytes, size_t alignment, void* host,
                std::function<std::shared_ptr<void>()> allocate);
  BufferStorage(const BufferStorage&) = delete;
  BufferStorage& operator=(const BufferStorage&) = delete;
  ~BufferStorage();

  // These allocate on first use, and need no BufferMutex. Copies to and from a device go through
  // the queue that last asked for its address.
  std::byte* HostAddress();
  std::byte* DeviceAddress(const Device& device, const std::shared_ptr<backend::Queue>& queue);

  // The rest needs BufferMutex.

  // Starts any copy that `use` needs, and adds what it must wait for. A thread's own host accessors
  // do not hold up its next one, which could only be a deadlock.
  void Prepare(const BufferUse& use, std::vector<backend::EventPtr>& dependencies,
               bool for_host_accessor = false);

  // Notes that `event` makes a prepared use.
  void Record(const BufferUse& use, const backend::EventPtr& event);
  // The same for a host accessor, whose constructor waits for what Prepare gave.
  void RecordHold(const BufferUse& use, const backend::EventPtr& gate);

  // Adds all unfinished work on these bytes.
  void AppendUsers(size_t begin, size_t end, std::vector<backend::EventPtr>& users);

  // Copies the contents to `to` without touching the host copy, and adds the copies that it starts.
  // All work on these bytes must be complete.
  void CopyOut(size_t begin, size_t end, std::byte* to, std::vector<backend::EventPtr>& copies);

 private:
  struct Replica {
    Location where;
    backend::EventPtr ready;  // Null if nothing has to finish first.
  };

  struct Hold {
    backend::EventPtr gate;
    std::thread::id thread;
    bool writes;
  };

  // Bytes that have always been used together. Only sub-buffers make more than one.
  struct Segment {
    const Replica* Find(Location where) const;

    size_t end;
    std::vector<Replica> current;  // Empty while the bytes are uninitialised.
    EventSet readers;
    std::vector<Hold> holds;
  };

  struct DeviceCopy {
    DeviceMemory memory;
    std::shared_ptr<backend::Queue> queue;
  };

  template <class Visit>
  void ForEachSegment(size_t begin, size_t end, const Visit& visit);
  void SplitAt(size_t position);
  void Migrate(size_t begin, Segment& segment, Location to);
  DeviceCopy CopyOn(Location device);

  const size_t bytes_;
  const size_t element_bytes_;
  const size_t alignment_;

  std::mutex allocation_mutex_;
  std::function<std::shared_ptr<void>()> allocate_host_;
  std::shared_ptr<void> own_host_;
  std::byte* host_;
  std::map<Location, DeviceCopy> devices_;

  std::map<size_t, Segment> segments_;  // By their first byte.
};

}  // namespace syclemu::runtime
