#include "runtime/core/commands/buffer_mutexes.h"

#include <mutex>
#include <set>
#include <sycl/properties/buffer_properties.hpp>
#include <utility>

namespace syclemu::runtime {

using sycl::property::buffer::use_mutex;

BufferMutexes::BufferMutexes(const std::vector<Requirement>& requirements,
                             const std::shared_ptr<EventSource>& source,
                             const std::vector<backend::EventPtr>& dependencies)
    : source_(source) {
  std::set<std::mutex*> mutexes;  // Ordered, so that two groups cannot deadlock.
  for (const Requirement& requirement : requirements) {
    const sycl::property_list& properties = requirement.buffer->properties();
    if (!properties.has_property<use_mutex>()) continue;
    mutexes.insert(properties.get_property<use_mutex>().get_mutex_ptr());
    buffers_.push_back(requirement.buffer.get());
  }
  if (buffers_.empty()) return;

  // The mutexes are taken only when nothing else holds the command up. Taking them counts as a
  // write on the host, since the user may have made one.
  std::vector<backend::EventPtr> before = dependencies;
  for (const Requirement& requirement : requirements) {
    BufferUse use = requirement.use;
    use.needs_contents = false;
    use.writes = true;
    requirement.buffer->storage().Prepare(use, before);
  }
  const std::shared_ptr<Gate> locked = Gate::Closed();
  for (Buffer* const buffer : buffers_) {
    buffer->storage().HostAddress();
    buffer->storage().Record(buffer->Use(kHost, true, true), locked);
  }
  may_unlock_ = Gate::Closed();
  const auto hold = [mutexes, locked, may_unlock = may_unlock_] {
    for (std::mutex* const mutex : mutexes) mutex->lock();
    locked->Open();
    may_unlock->Wait();
    for (std::mutex* const mutex : mutexes) mutex->unlock();
  };
  holder_ = ScheduleHostTask({hold}, source_, before);
}

BufferMutexes::~BufferMutexes() {
  if (may_unlock_ != nullptr) may_unlock_->Open();  // The submission failed.
}

backend::EventPtr BufferMutexes::UnlockAfter(backend::EventPtr command) {
  if (buffers_.empty()) return command;
  std::vector<backend::EventPtr> finished = {std::move(command)};
  for (Buffer* const buffer : buffers_) {
    const BufferUse read = buffer->Use(kHost, true, false);
    buffer->storage().Prepare(read, finished);
    buffer->storage().Record(read, holder_);
  }
  ScheduleHostTask({[gate = std::exchange(may_unlock_, nullptr)] { gate->Open(); }}, source_,
                   finished);
  return holder_;
}

}  // namespace syclemu::runtime
