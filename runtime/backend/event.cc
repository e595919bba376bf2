#include "runtime/backend/event.h"

#include <pthread.h>

#include <array>
#include <chrono>
#include <cstdio>
#include <deque>
#include <thread>
#include <utility>

#include "runtime/backend/immortal.h"

namespace syclemu::backend {
namespace {

using namespace std::chrono_literals;

__thread uint32_t work_depth __attribute__((tls_model("initial-exec"))) = 0;
std::atomic<size_t> cleanups = 0;

// Only a forked child changes these, before it has a second thread.
uint64_t fork_count = 0;
bool fork_lost_work = false;

// The wait is bounded, since a destructor may block until the caller goes on.
void WaitForCleanups(std::unique_lock<std::mutex>& graph) {
  const auto deadline = std::chrono::steady_clock::now() + 2s;
  while (cleanups != 0 && std::chrono::steady_clock::now() < deadline) {
    graph.unlock();
    std::this_thread::sleep_for(50us);
    graph.lock();
  }
}

void PrintForkLostWork() {
  static std::atomic<bool> printed = false;
  if (!printed.exchange(true)) std::fprintf(stderr, "syclemu: %s\n", kForkLostWork);
}

}  // namespace

// All unfinished work from oldest to newest, and what waits for it. Guarded by GraphMutex.
class WorkList {
 public:
  WorkList() {
    pthread_atfork([] { Immortal<WorkList>().BeforeFork(); }, [] { GraphMutex().unlock(); },
                   [] { Immortal<WorkList>().AfterForkInChild(); });
  }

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

  bool has_work() const { return oldest_ != nullptr; }
  uint64_t last_sequence() const { return last_sequence_; }

  bool AnyMayUse(const Library& library, uint64_t up_to_sequence) const {
    const Event* event = oldest_;
    for (; event != nullptr && event->sequence_ <= up_to_sequence; event = event->newer_) {
      if (event->MayUse(library)) return true;
    }
    return false;
  }

  // Events share a few condition variables, as most are never slept on.
  std::condition_variable& NextBed() { return beds_[next_bed_++ % beds_.size()]; }

  void WakeAll() {
    for (std::condition_variable& bed : beds_) bed.notify_all();
    idle.notify_all();
  }

  // Releases `lock`, which holds the mutex, while each errand runs.
  void RunErrands(std::unique_lock<std::mutex>& lock) {
    while (!errands.empty()) {
      const std::function<void()> errand = std::move(errands.front());
      errands.pop_front();
      lock.unlock();
      errand();
      lock.lock();
    }
  }

  // Sleeps on `signal` until `done`, and runs errands meanwhile.
  void Sleep(std::condition_variable& signal, std::unique_lock<std::mutex>& lock, auto done) {
    for (RunErrands(lock); !done(); RunErrands(lock)) signal.wait(lock);
  }

  std::mutex mutex;
  std::deque<std::function<void()>> errands;
  size_t ready = 0;  // Work that has started, or can.
  size_t awaited = 0;
  std::condition_variable idle;

 private:
  struct Deferred {
    uint64_t sequence;
    std::function<void()> action;
  };

  // Leaves the mutex locked.
  void BeforeFork() {
    std::unique_lock lock(mutex);
    if (ready == 0 && !InsideWork::Now() && !fork_lost_work) WaitForCleanups(lock);
    lock.release();
  }

  void AfterForkInChild() {
    ++fork_count;
    if (ready != 0 || cleanups != 0) fork_lost_work = true;
    // These may still count the parent's threads among their waiters.
    std::construct_at(&beds_);
    std::construct_at(&idle);
    mutex.unlock();
  }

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
    if (!fork_lost_work) event->OnReady();
  }
}

void Event::Complete(const std::exception_ptr& error) {
  if (error) errors_->Report(error);
  if (observer_id_ != 0) observer_->OnCompleting(observer_id_);

  // Destructors and deferred actions run after the mutex is released.
  const Cleanup cleanup;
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
      if (!fork_lost_work) dependent->OnReady();
    }
    if (work_) {
      due = list.Remove(*this);
      if (--list.ready == 0) list.idle.notify_all();
      if (list.ready == 0 && list.awaited != 0 && list.has_work())
        list.WakeAll();  // Blocked waits.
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
    if (fork_lost_work) return PrintForkLostWork();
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
      list.Sleep(*sleepers_, lock, [&] { return complete() || list.ready == 0; });
      SleepWhileBlocked(lock);
    }
  }
}

void Event::SleepWhileBlocked(std::unique_lock<std::mutex>& graph) {
  auto& list = Immortal<WorkList>();
  const auto is_over = [&] { return complete() || list.ready != 0; };
  if (is_over()) return;
  for (const uint64_t since = Now(); !is_over(); list.RunErrands(graph)) {
    const BlockedWaitHandler handler = on_blocked_wait_;
    if (sleepers_->wait_for(graph, 50ms) != std::cv_status::timeout || handler == nullptr) continue;
    graph.unlock();
    handler(*this, since);
    graph.lock();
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

void PostErrand(std::function<void()> errand) {
  auto& list = Immortal<WorkList>();
  const std::lock_guard lock(list.mutex);
  list.errands.push_back(std::move(errand));
  list.WakeAll();
}

void RunErrands() {
  auto& list = Immortal<WorkList>();
  std::unique_lock lock(list.mutex);
  list.RunErrands(lock);
}

bool WorkIsAwaited() { return Immortal<WorkList>().awaited != 0; }

size_t ReadyWork() { return Immortal<WorkList>().ready; }

void WaitUntilIdle() {
  auto& list = Immortal<WorkList>();
  std::unique_lock lock(list.mutex);
  ++list.awaited;
  list.Sleep(list.idle, lock, [&list] { return list.ready == 0; });
  --list.awaited;
}

void WaitForWorkOf(const Library& library) {
  if (InsideWork::Now() || fork_lost_work) return;
  auto& list = Immortal<WorkList>();
  std::unique_lock lock(list.mutex);
  const uint64_t last = list.last_sequence();
  ++list.awaited;
  while (list.ready != 0 && list.AnyMayUse(library, last)) {
    list.idle.wait_for(lock, 1ms);
    list.RunErrands(lock);
  }
  --list.awaited;
  WaitForCleanups(lock);
}

InsideWork::InsideWork() { ++work_depth; }
InsideWork::~InsideWork() { --work_depth; }
bool InsideWork::Now() { return work_depth != 0; }

Cleanup::Cleanup() { ++cleanups; }
Cleanup::~Cleanup() { --cleanups; }

uint64_t ForkCount() { return fork_count; }
bool ForkLostWork() { return fork_lost_work; }

}  // namespace syclemu::backend
