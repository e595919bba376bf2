#pragma once

#include <exception>
#include <memory>
#include <mutex>
#include <set>
#include <sycl/backend_types.hpp>
#include <sycl/exception.hpp>
#include <vector>

#include "runtime/backend/event.h"

namespace syclemu::runtime {

// What an event keeps of its queue, which it may outlive: above all, the asynchronous errors.
class EventSource : public backend::Event::ErrorSink,
                    public std::enable_shared_from_this<EventSource> {
 public:
  // `handler` may be empty.
  EventSource(sycl::backend kind, bool profiling, sycl::async_handler handler);

  // The source of a graph's RecordedEvents.
  static std::shared_ptr<EventSource> ForRecording(sycl::backend kind);

  // Null for an event that came from no queue.
  static EventSource* Of(const backend::Event& event);

  sycl::backend kind() const { return kind_; }
  bool profiling() const { return profiling_; }
  bool recorded() const { return recorded_; }

  void Report(std::exception_ptr error) override;

  // Passes the errors so far to the handler. Without one, it prints them and terminates.
  void Deliver();

  // Notes that work of this queue has waited for work of `other`.
  void DependOn(EventSource& other);
  // Deliver, for this and for every queue that its work has waited for.
  void DeliverWithDependencies();

  // For the end of the process, when handlers can no longer be called: prints the errors, and
  // terminates if their queue had no handler.
  static void ReportUndelivered();

  static void Print(const std::exception_ptr& error);

 private:
  const sycl::backend kind_;
  const bool profiling_;
  bool recorded_ = false;
  const sycl::async_handler handler_;

  std::mutex upstream_mutex_;
  std::set<std::weak_ptr<EventSource>, std::owner_less<>> upstream_;
  size_t prune_upstream_at_ = 0;
};

}  // namespace syclemu::runtime
