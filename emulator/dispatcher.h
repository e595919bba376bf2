// Decides which thread runs a command that is ready, and when.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>
#include <utility>

#include "runtime/backend/event.h"
#include "runtime/settings/settings.h"

namespace syclemu::emulator {

// A thread that waits for a job runs it. The rest are left to the dispatcher's own threads, of
// which one at a time watches the ready list. While jobs keep coming it looks at short intervals,
// so that nobody pays to wake it, and it takes a job that it has seen twice.
//
// Under a reverse or random schedule, jobs are held back until the program waits for any work or
// submissions pause, and then run one by one in the schedule's order.
//
// GraphMutex guards all state. Threads start on demand, and use the dispatcher for ever after.
class Dispatcher {
 public:
  class Job : public backend::Event {
   protected:
    Job(Dispatcher& dispatcher, std::shared_ptr<ErrorSink> errors)
        : Event(std::move(errors)), dispatcher_(dispatcher), serial_(++dispatcher.made_) {}

    // Does the work and calls Complete.
    virtual void Run() = 0;

    // Counts jobs in the order in which they were submitted.
    uint64_t serial() const { return serial_; }

   private:
    friend class Dispatcher;

    void OnReady() final { dispatcher_.Enqueue(*this); }
    bool TryClaim() final { return dispatcher_.TryClaim(*this); }
    void RunClaimed() final { dispatcher_.RunClaimed(*this); }

    Dispatcher& dispatcher_;
    const uint64_t serial_;
    uint64_t ordinal_ = 0;  // Counts jobs in the order in which they became ready.
    Job* earlier_ = nullptr;
    Job* later_ = nullptr;
    bool listed_ = false;
  };

  Dispatcher(uint32_t threads, const Schedule& schedule);

 private:
  using Lock = std::unique_lock<std::mutex>;

  enum class Watcher { kAbsent, kCalled, kLooking, kDozing };

  // What a forked child must start afresh.
  struct Crew {
    uint64_t fork_count = backend::ForkCount();
    Watcher watcher = Watcher::kAbsent;
    uint32_t threads = 0;
    uint32_t spare = 0;
    std::atomic<uint32_t> running = 0;
    std::condition_variable wake_watcher;
    std::condition_variable wake_spare;
  };

  bool holds_back() const { return schedule_.order != Schedule::Order::kForward; }
  // Whether the order should depend on the seed alone.
  bool replays() const { return concurrency_ == 1 && schedule_.order == Schedule::Order::kRandom; }

  void Enqueue(Job& job);
  bool TryClaim(Job& job);
  void RunClaimed(Job& job);
  void Unlist(Job& job);
  Job& Choose() const;
  bool MayGoOn() const;
  std::chrono::nanoseconds Patience() const;
  void RunOutOfPatience();

  void CallWatcher();
  void Serve();
  void Watch(Lock& lock);

  const uint32_t concurrency_;
  const Schedule schedule_;
  std::atomic<uint64_t> made_ = 0;
  Crew crew_;

  Job* first_ = nullptr;
  Job* last_ = nullptr;
  uint64_t enqueued_ = 0;
  size_t listed_ = 0;
  bool replay_is_broken_ = false;
  bool draining_ = false;  // Held-back jobs run until none is left.
};

}  // namespace syclemu::emulator
