#pragma once

#include <memory>
#include <vector>

#include "runtime/core/commands/group_work.h"
#include "runtime/core/events/gate.h"

namespace syclemu::runtime {

// Honours property::buffer::use_mutex for one command group: a host task holds the user's mutexes
// while the command runs, the command sees what the user wrote under them, and the user's memory is
// current again when they are released. Needs BufferMutex, and does nothing for other buffers.
class BufferMutexes {
 public:
  // `dependencies` are the command's own.
  BufferMutexes(const std::vector<Requirement>& requirements,
                const std::shared_ptr<EventSource>& source,
                const std::vector<backend::EventPtr>& dependencies);
  BufferMutexes(const BufferMutexes&) = delete;
  BufferMutexes& operator=(const BufferMutexes&) = delete;
  ~BufferMutexes();

  // Gives the event that stands for the whole group.
  backend::EventPtr UnlockAfter(backend::EventPtr command);

 private:
  const std::shared_ptr<EventSource>& source_;
  std::vector<Buffer*> buffers_;
  std::shared_ptr<Gate> may_unlock_;
  backend::EventPtr holder_;
};

}  // namespace syclemu::runtime
