#include "runtime/backend/event.h"

#include <array>
#include <chrono>
#include <deque>
#include <utility>

#include "runtime/backend/immortal.h"

namespace syclemu::backend {

// All unfinished work from oldest to newest, and what waits for it. Guarded by GraphMutex.
class WorkList {
 public:
  void Add(Event& event) {
    event.sequence_ = ++last_sequence_;
    event.older_ = newest_;
    (newest_ != nullptr ? newest_->newer_ : oldest_) = &event;
    newest_ = &event;
  }

  // Gives the deferred actions that are now due.
  std::vector<std::function<void()>> Remove(Event& event) {
    (event.older_ != nullptr ? event.older_->newer_ : oldest_) = event.newer_;
    (event.newer_ != nullptr ? event.newer_->older_ : newest_) = event.older_;
    std::vector<std::function<void()>> due;
    while (!deferred_.empty() &&
           (oldest_ == nullptr || oldest_->sequence_ > deferred_.front().sequence)) {
      due.push_back(std::move(deferred_.front().action));
      deferred_.pop_front();
    }
    return due;
  }

  // Leaves `action` alone, and gives false, when there is no work to wait for.
  bool Defer(std::function<void()>& action) {
    if (oldest_ == nullptr) return false;
    deferred_.push_back({last_sequence_, std::move(action)});
    return true;
  }

  // Events share a few condition variables, as most are never slept on.
  std::condition_variable& NextBed() { return beds_[next_bed_++ % beds_.size()]; }

  std::mutex mutex;
  size_t ready = 0;  // Work that has started, or can.
  size_t awaited = 0;
  std::condition_variable idle;

 private:
  struct Deferred {
    uint64_t sequence;
    std::function<void()> action;
  };

  Event* oldest_ = nullptr;
  Event* newest_ = nullptr;
  uint64_t last_sequence_ = 0;
  std::deque<Deferred> deferred_;
  std::array<std::condition_variable, 32> beds_;
  size_t next_bed_ = 0;
};

std::mutex& GraphMutex() { return Immortal<WorkList>().mutex; }

uint64_t Now() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void Event::Schedule(const EventPtr& event, std::span<const EventPtr> dependencies) {
  if (observer_ != nullptr && event->observer_id_ == 0) {
    event->observer_id_ = observer_->OnScheduled(dependencies);
  }
  auto& list = Immortal<WorkList>();
  const std::lock_guard lock(list.mutex);
  event->self_ = event;
  if (event->work_) list.Add(*event);
  for (const EventPtr& dependency : dependencies) {
    if (dependency->status() == Status::kComplete) continue;
    dependency->dependents_.push_back(event.get());
    event->dependencies_.push_back(dependency);
  }
  event->unfinished_dependencies_ = event->dependencies_.size();
  if (event->unfinished_dependencies_ == 0) {
    list.ready += event->work_ ? 1 : 0;
    event->OnReady();
  }
}

void Event::Complete(const std::exception_ptr& error) {
  if (error) errors_->Report(error);
  if (observer_id_ != 0) observer_->OnCompleting(observer_id_);

  // Destructors and deferred actions run after the mutex is released.
  EventPtr self;
  std::vector<EventPtr> dependencies;
  std::vector<std::function<void()>> due;
  std::condition_variable* sleepers = nullptr;
  {
    auto& list = Immortal<WorkList>();
    const std::lock_guard lock(list.mutex);
    self = std::move(self_);
    dependencies = std::move(dependencies_);
    sleepers = sleepers_;
    if (awaited_) --list.awaited;
    HappensBefore(&status_);
    status_.store(Status::kComplete, std::memory_order_release);
    for (Event* dependent : std::exchange(dependents_, {})) {
      if (--dependent->unfinished_dependencies_ != 0) continue;
      list.ready += dependent->work_ ? 1 : 0;
      dependent->OnReady();
    }
    if (work_) {
      due = list.Remove(*this);
      if (--list.ready == 0) list.idle.notify_all();
    }
  }
  for (const auto& action : due) action();
  if (sleepers != nullptr) sleepers->notify_all();
}

std::vector<EventPtr> Event::UnfinishedDependencies() const {
  std::vector<EventPtr> unfinished;
  const std::lock_guard lock(GraphMutex());
  for (const EventPtr& dependency : dependencies_) {
    if (!dependency->complete()) unfinished.push_back(dependency);
  }
  return unfinished;
}

EventPtr Event::NextDependency() {
  if (unfinished_dependencies_ == 0) return nullptr;

  while (dependencies_[first_unfinished_]->complete()) ++first_unfinished_;
  return dependencies_[first_unfinished_];
}

void Event::MarkAwaited() {
  if (!std::exchange(awaited_, true)) ++Immortal<WorkList>().awaited;
}

void Event::Await() {
  const std::lock_guard lock(GraphMutex());
  if (status() != Status::kComplete) MarkAwaited();
}

void Event::Wait() {
  std::vector<EventPtr> path;  // From a dependency of this event down to one that is ready.
  auto& list = Immortal<WorkList>();
  std::unique_lock lock(list.mutex);
  while (!complete()) {
    Event& event = path.empty() ? *this : *path.back();
    if (event.complete()) {
      path.pop_back();
    } else if (EventPtr dependency = event.NextDependency()) {
      path.push_back(std::move(dependency));
    } else if (event.TryClaim()) {
      lock.unlock();
      event.RunClaimed();
      lock.lock();
    } else {
      // Another thread has the work in hand, and will go on to what follows it.
      MarkAwaited();
      lock.unlock();
      path = {};
      lock.lock();
      if (sleepers_ == nullptr) sleepers_ = &list.NextBed();
      sleepers_->wait(lock, [this] { return complete(); });
    }
  }
}

void AfterScheduledWork(std::function<void()> action) {
  {
    auto& list = Immortal<WorkList>();
    const std::lock_guard lock(list.mutex);
    if (list.Defer(action)) return;
  }
  action();
}

bool WorkIsAwaited() { return Immortal<WorkList>().awaited != 0; }

size_t ReadyWork() { return Immortal<WorkList>().ready; }

void WaitUntilIdle() {
  auto& list = Immortal<WorkList>();
  std::unique_lock lock(list.mutex);
  ++list.awaited;
  list.idle.wait(lock, [&list] { return list.ready == 0; });
  --list.awaited;
}

}  // namespace syclemu::backend
