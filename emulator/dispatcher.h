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
// Under a reverse or random schedule, jobs are held back until one is awaited or submissions pause,
// and then run one by one in the schedule's order.
//
// GraphMutex guards all state. Threads start on demand, and use the dispatcher for ever after.
class Dispatcher {
 public:
  class Job : public backend::Event {
   protected:
    Job(Dispatcher& dispatcher, std::shared_ptr<ErrorSink> errors)
        : Event(std::move(errors)), dispatcher_(dispatcher) {}

    // Does the work and calls Complete.
    virtual void Run() = 0;

    // Counts jobs in the order in which they became ready.
    uint64_t ordinal() const { return ordinal_; }

   private:
    friend class Dispatcher;

    void OnReady() final { dispatcher_.Enqueue(*this); }
    bool TryClaim() final { return dispatcher_.TryClaim(*this); }
    void RunClaimed() final { dispatcher_.RunClaimed(*this); }

    Dispatcher& dispatcher_;
    uint64_t ordinal_ = 0;
    Job* earlier_ = nullptr;
    Job* later_ = nullptr;
    bool listed_ = false;
    bool awaited_ = false;
  };

  Dispatcher(uint32_t threads, const Schedule& schedule);

 private:
  using Lock = std::unique_lock<std::mutex>;

  enum class Watcher { kAbsent, kCalled, kLooking, kDozing };

  // What a forked child must start afresh.
  struct Crew {
    uint64_t generation = 0;
    Watcher watcher = Watcher::kAbsent;
    uint32_t threads = 0;
    uint32_t spare = 0;
    std::atomic<uint32_t> running = 0;
    std::condition_variable wake_watcher;
    std::condition_variable wake_spare;
    std::condition_variable job_ended;
  };

  bool holds_back() const { return schedule_.order != Schedule::Order::kForward; }

  void Enqueue(Job& job);
  bool TryClaim(Job& job);
  void RunClaimed(Job& job);
  void Unlist(Job& job);
  Job& Choose() const;
  bool MayGoOn() const;
  std::chrono::nanoseconds Patience() const;

  void CallWatcher();
  void Serve();
  void Watch(Lock& lock);

  const uint32_t concurrency_;
  const Schedule schedule_;
  Crew crew_;

  Job* first_ = nullptr;
  Job* last_ = nullptr;
  uint64_t enqueued_ = 0;
  uint32_t awaited_ = 0;   // Of the listed jobs, when they are held back.
  bool draining_ = false;  // Held-back jobs run until none is left.
};

}  // namespace syclemu::emulator
