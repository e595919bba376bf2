#include "runtime/core/events/event_source.h"

#include <cstdio>
#include <map>
#include <mutex>
#include <utility>

#include "runtime/backend/immortal.h"
#include "runtime/core/support/errors.h"

namespace syclemu::runtime {
namespace {

using backend::Immortal;

// It keeps each source alive, so that no error is lost with its queue.
struct Undelivered {
  // A forked child leaves the errors that it inherits to its parent.
  std::unique_lock<std::mutex> Lock() {
    std::unique_lock lock(mutex);
    if (std::exchange(fork_count, backend::ForkCount()) != backend::ForkCount()) {
      inherited.push_back(std::exchange(errors, {}));
    }
    return lock;
  }

  using Errors = std::map<std::shared_ptr<EventSource>, std::vector<std::exception_ptr>>;

  std::mutex mutex;
  Errors errors;
  std::vector<Errors> inherited;  // Destroying these might run a handler's destructor.
  uint64_t fork_count = 0;
};

[[noreturn]] void Terminate() {
  std::fputs("syclemu: terminating, since the queue has no async_handler\n", stderr);
  std::fflush(nullptr);
  std::terminate();
}

}  // namespace

EventSource::EventSource(sycl::backend kind, bool profiling, sycl::async_handler handler)
    : kind_(kind), profiling_(profiling), handler_(std::move(handler)) {}

std::shared_ptr<EventSource> EventSource::ForRecording(sycl::backend kind) {
  auto source = std::make_shared<EventSource>(kind, /*profiling=*/false, nullptr);
  source->recorded_ = true;
  return source;
}

EventSource* EventSource::Of(const backend::Event& event) {
  return static_cast<EventSource*>(event.errors().get());
}

void EventSource::Report(std::exception_ptr error) {
  error = ToSycl(error);
  auto& undelivered = Immortal<Undelivered>();
  const auto lock = undelivered.Lock();
  undelivered.errors[shared_from_this()].push_back(std::move(error));
}

void EventSource::Deliver() {
  sycl::exception_list list;
  {
    auto& undelivered = Immortal<Undelivered>();
    const auto lock = undelivered.Lock();
    auto found = undelivered.errors.extract(shared_from_this());
    if (found.empty()) return;
    sycl::detail::Internal::Impl(list) = std::move(found.mapped());
  }
  if (!handler_) {
    for (const std::exception_ptr& error : list) Print(error);
    Terminate();
  }
  handler_(std::move(list));
}

void EventSource::DependOn(EventSource& other) {
  if (&other == this) return;
  const std::lock_guard lock(upstream_mutex_);
  if (upstream_.size() > prune_upstream_at_) {
    std::erase_if(upstream_, [](const auto& source) { return source.expired(); });
    prune_upstream_at_ = 2 * upstream_.size();
  }
  upstream_.insert(other.weak_from_this());
}

void EventSource::DeliverWithDependencies() {
  std::vector<std::shared_ptr<EventSource>> found = {shared_from_this()};
  std::set<const EventSource*> seen = {this};
  for (size_t next = 0; next < found.size(); ++next) {
    EventSource& source = *found[next];
    const std::lock_guard lock(source.upstream_mutex_);
    for (const std::weak_ptr<EventSource>& weak : source.upstream_) {
      std::shared_ptr<EventSource> other = weak.lock();
      if (other != nullptr && seen.insert(other.get()).second) found.push_back(std::move(other));
    }
  }
  for (const std::shared_ptr<EventSource>& source : found) source->Deliver();
}

void EventSource::ReportUndelivered() {
  auto& undelivered = Immortal<Undelivered>();
  const auto lock = undelivered.Lock();
  bool unhandled = false;
  for (auto& [source, errors] : undelivered.errors) {
    for (const std::exception_ptr& error : errors) Print(error);
    unhandled = unhandled || !source->handler_;
  }
  if (unhandled) Terminate();
}

void EventSource::Print(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const std::exception& known) {
    std::fprintf(stderr, "syclemu: asynchronous error: %s\n", known.what());
  } catch (...) {
    std::fputs("syclemu: asynchronous error: an exception that is no std::exception\n", stderr);
  }
}

}  // namespace syclemu::runtime
