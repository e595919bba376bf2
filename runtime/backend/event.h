// The graph of unfinished work, shared by all backends and by host tasks.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "runtime/backend/happens_before.h"

namespace syclemu::backend {

class Event;
struct Library;
using EventPtr = std::shared_ptr<Event>;

// Guards the whole graph, and whatever OnReady and TryClaim touch.
std::mutex& GraphMutex();

// The clock of all timestamps, in nanoseconds.
uint64_t Now();

// One piece of work. It keeps itself alive from Schedule until it completes. Thread-safe.
class Event {
 public:
  enum class Status : uint8_t { kSubmitted, kRunning, kComplete };

  struct Times {
    uint64_t submitted = 0;
    uint64_t started = 0;
    uint64_t ended = 0;
  };

  // Receives the error of work that failed, before its event completes.
  class ErrorSink {
   public:
    virtual ~ErrorSink() = default;
    virtual void Report(std::exception_ptr error) = 0;
  };

  // Follows the graph for the emulator's checks. It may be called with GraphMutex held.
  class Observer {
   public:
    virtual ~Observer() = default;
    // Gives the id that the other functions get. Not called for an event that has one already.
    virtual uint32_t OnScheduled(std::span<const EventPtr> dependencies) = 0;
    virtual void OnRunning(uint32_t id) = 0;
    virtual void OnCompleting(uint32_t id) = 0;
    // The host has asked, and learnt that the event is complete.
    virtual void OnSeenComplete(uint32_t id) = 0;
  };

  // Call at most once, before any work is scheduled.
  static void SetObserver(Observer* observer) { observer_ = observer; }

  // A thread calls the handler again and again, without GraphMutex, while it waits for an event and
  // no work can run. Only the program can end such a wait, as by destroying a host accessor.
  using BlockedWaitHandler = void (*)(const Event& awaited, uint64_t blocked_since);
  static void SetBlockedWaitHandler(BlockedWaitHandler handler) { on_blocked_wait_ = handler; }

  Event(const Event&) = delete;
  Event& operator=(const Event&) = delete;
  virtual ~Event() = default;

  // Enters `event` in the graph. Its OnReady is called once all `dependencies` are complete,
  // whether or not they failed, and perhaps before this returns.
  static void Schedule(const EventPtr& event, std::span<const EventPtr> dependencies);

  // Blocks until this completes. Meanwhile the caller runs what it can of this event and of those
  // that it depends on, and no other event. Once ForkLostWork, it prints that and returns at once.
  void Wait();

  // Says that the program is waiting for this, though without blocking.
  void Await();

  Status status() const { return status_.load(std::memory_order_acquire); }
  bool complete() const {
    if (status() != Status::kComplete) return false;
    HappensAfter(&status_);
    if (observer_id_ != 0) observer_->OnSeenComplete(observer_id_);
    return true;
  }

  // Zero without an observer.
  uint32_t observer_id() const { return observer_id_; }

  // Valid once complete, for work from a queue with profiling.
  const Times& times() const { return times_; }

  // For the last of several events that make up one command: the first of them, whose times the
  // command starts with. Set it before the event is shared.
  void set_first_step(EventPtr first) { first_step_ = std::move(first); }
  const Event& first_step() const { return first_step_ ? first_step_->first_step() : *this; }

  const std::shared_ptr<ErrorSink>& errors() const { return errors_; }
  std::vector<EventPtr> UnfinishedDependencies() const;

  // The backend's own handle for this event, or null if it has none.
  virtual void* NativeHandle() { return nullptr; }

 protected:
  // An event that is not `work` only orders others, and may stay open indefinitely.
  explicit Event(std::shared_ptr<ErrorSink> errors, bool work = true)
      : errors_(std::move(errors)), work_(work) {}

  // Called once, with GraphMutex held: hand the work to a thread, and do not block.
  virtual void OnReady() = 0;

  // Called with GraphMutex held, after OnReady, by a thread that waits. Returning true promises
  // that nobody else will run this work, and that thread then calls RunClaimed without the mutex.
  virtual bool TryClaim() { return false; }
  virtual void RunClaimed() {}

  // Called with GraphMutex held. False only if the work is certain to run none of the library's
  // code.
  virtual bool MayUse(const Library& /*library*/) const { return true; }

  void MarkRunning() {
    if (observer_id_ != 0) observer_->OnRunning(observer_id_);
    status_.store(Status::kRunning, std::memory_order_relaxed);
  }

  // Call once, after OnReady and without GraphMutex. This object may be gone when it returns.
  void Complete(const std::exception_ptr& error = nullptr);

  Times times_;
  uint32_t observer_id_ = 0;

 private:
  friend class WorkList;

  // Needs GraphMutex. Gives an unfinished dependency, if there is one.
  EventPtr NextDependency();
  void MarkAwaited();
  void SleepWhileBlocked(std::unique_lock<std::mutex>& graph);

  static inline Observer* observer_ = nullptr;
  static inline std::atomic<BlockedWaitHandler> on_blocked_wait_ = nullptr;

  const std::shared_ptr<ErrorSink> errors_;
  const bool work_;
  EventPtr first_step_;
  std::atomic<Status> status_{Status::kSubmitted};

  // Guarded by GraphMutex.
  EventPtr self_;
  std::vector<EventPtr> dependencies_;
  std::vector<Event*> dependents_;
  size_t unfinished_dependencies_ = 0;
  size_t first_unfinished_ = 0;  // So that a long list is scanned only once.
  std::condition_variable* sleepers_ = nullptr;
  bool awaited_ = false;
  uint64_t sequence_ = 0;
  Event* older_ = nullptr;
  Event* newer_ = nullptr;
};

// Calls `action` once all work scheduled so far is complete: at once if it already is, and
// otherwise on the thread that completes the last of it.
void AfterScheduledWork(std::function<void()> action);

// Leaves `errand` to a thread of the program: one that waits for any work, now or later, or that
// calls RunErrands. Neither function may be called with GraphMutex held.
void PostErrand(std::function<void()> errand);
void RunErrands();

// These two need GraphMutex. The first is whether the program waits for any unfinished work, and
// the second how much work has started or can.
bool WorkIsAwaited();
size_t ReadyWork();

// Blocks until no work can run: all is complete, or waits behind an event that is not work.
void WaitUntilIdle();
// The same for the work so far that may use `library`, and for what that work held. Returns at once
// on a thread that is InsideWork, which would wait for itself.
void WaitForWorkOf(const Library& library);

// Marks the thread as running a command or a host task, for as long as this exists.
class InsideWork {
 public:
  InsideWork();
  InsideWork(const InsideWork&) = delete;
  InsideWork& operator=(const InsideWork&) = delete;
  ~InsideWork();

  static bool Now();
};

// Spans the destruction of what complete work held. The program may already have seen that work
// complete, so fork and dlclose wait for this to end.
class Cleanup : InsideWork {
 public:
  Cleanup();
  ~Cleanup();
};

// How many forks lie between this process and the one that first used the runtime. A forked child
// has none of its parent's threads, so whatever keeps threads must start afresh when this changes.
uint64_t ForkCount();

// Whether this process was forked while work was running or ready to. That work can never complete
// here, and its threads may have held locks, so no other work is started either.
bool ForkLostWork();
inline constexpr const char* kForkLostWork =
    "this process was forked while SYCL commands were in flight, so it cannot use SYCL; wait for "
    "every queue before fork";

}  // namespace syclemu::backend
