// A buffer's copies on the host and on devices: which are current, and what work uses them.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "runtime/backend/backend.h"
#include "runtime/core/devices/platforms.h"
#include "runtime/core/events/event_set.h"
#include "runtime/core/memory/device_memory.h"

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

  // Above zero while a graph is being recorded that uses the buffer.
  std::atomic<int> recordings = 0;

  // The rest needs BufferMutex.

  // From now on, devices are told when the program must keep off the memory that it gave the
  // constructor. `written_back` is whether that memory is to get the final contents.
  void GuardHostData(bool written_back);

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
  void NoteHostData();

  const size_t bytes_;
  const size_t element_bytes_;
  const size_t alignment_;

  std::mutex allocation_mutex_;
  std::function<std::shared_ptr<void>()> allocate_host_;
  std::shared_ptr<void> own_host_;
  std::byte* host_;
  std::map<Location, DeviceCopy> devices_;

  std::map<size_t, Segment> segments_;  // By their first byte.

  bool guards_host_data_ = false;
  bool host_data_is_written_back_ = false;
  backend::Device* guard_ = nullptr;  // The device that is told, once one has a copy of its own.
  std::vector<backend::EventPtr> host_users_;
};

}  // namespace syclemu::runtime
