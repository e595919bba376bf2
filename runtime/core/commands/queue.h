#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <sycl/property_list.hpp>
#include <vector>

#include "runtime/backend/backend.h"
#include "runtime/core/commands/recorder.h"
#include "runtime/core/devices/platforms.h"
#include "runtime/core/events/event_set.h"
#include "runtime/core/events/event_source.h"
#include "runtime/core/events/host_task.h"

namespace syclemu::runtime {

// Adds a SYCL queue's ordering to a backend's queue, which has none. Thread-safe.
class Queue : public std::enable_shared_from_this<Queue> {
 public:
  Queue(std::shared_ptr<Context> context, const Device& device, const sycl::async_handler& handler,
        sycl::property_list properties);
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;
  // Does not wait. Errors that have already happened go to the handler.
  ~Queue();

  const std::shared_ptr<Context>& context() const { return context_; }
  const Device& device() const { return device_; }
  const sycl::property_list& properties() const { return properties_; }
  bool in_order() const { return in_order_; }
  const std::shared_ptr<EventSource>& source() const { return source_; }
  const std::shared_ptr<backend::Queue>& backend_queue() const { return backend_queue_; }

  backend::EventPtr Submit(CommandGroup& group);
  // One step of a group that is being submitted.
  backend::EventPtr SubmitToHost(HostWork work, std::span<const backend::EventPtr> after);

  // A barrier whose event has times, whether or not the queue has profiling.
  backend::EventPtr SubmitProfilingTag();

  // For an in-order queue. The first gives null before the first command.
  backend::EventPtr LastEvent();
  void SetExternalEvent(backend::EventPtr event);

  // Null unless the queue is recording, which costs one load to learn.
  std::shared_ptr<Recorder> recorder() {
    return recording_.load(std::memory_order_relaxed) ? LockedRecorder() : nullptr;
  }
  // Gives false, and does nothing, if it is already.
  bool BeginRecording(std::shared_ptr<Recorder> recorder);
  void EndRecording();

  // Once these are complete, so is everything submitted until now.
  std::vector<backend::EventPtr> Frontier();
  void Wait();

 private:
  void AppendFrontier(std::vector<backend::EventPtr>& events) const;
  std::shared_ptr<Recorder> LockedRecorder();

  const std::shared_ptr<Context> context_;
  const Device& device_;
  const sycl::property_list properties_;
  const bool in_order_;
  std::shared_ptr<EventSource> source_;
  std::shared_ptr<backend::Queue> backend_queue_;
  size_t timeline_number_ = 0;

  std::mutex mutex_;
  backend::EventPtr barrier_;   // What all later commands wait for: in order, the last command.
  EventSet unordered_;          // Commands that `barrier_` does not wait for.
  backend::EventPtr external_;  // What the next command also waits for.
  std::shared_ptr<Recorder> recorder_;
  std::atomic<bool> recording_ = false;
  std::shared_ptr<backend::Queue> tag_queue_;  // With profiling. Made for the first profiling tag.
};

}  // namespace syclemu::runtime
