#include "emulator/dispatcher.h"

#include <pthread.h>

#include <algorithm>
#include <cstdio>
#include <memory>
#include <system_error>
#include <thread>

#include "emulator/executor/deadlock/stall.h"
#include "emulator/executor/support/permutation.h"

namespace syclemu::emulator {
namespace {

using namespace std::chrono_literals;
using backend::GraphMutex;
using Clock = std::chrono::steady_clock;

constexpr auto kLookInterval = 100us;
constexpr auto kDozeAfter = 10ms;
constexpr uint32_t kMostThreads = 64;

}  // namespace

// Each kernel can use all the threads, so a few at once are enough to fill the gaps.
Dispatcher::Dispatcher(uint32_t threads, const Schedule& schedule)
    : concurrency_(std::min(threads, 4U)), schedule_(schedule) {}

void Dispatcher::Enqueue(Job& job) {
  job.ordinal_ = ++enqueued_;
  job.listed_ = true;
  ++listed_;
  job.earlier_ = last_;
  (last_ != nullptr ? last_->later_ : first_) = &job;
  last_ = &job;
  CallWatcher();
}

void Dispatcher::Unlist(Job& job) {
  job.listed_ = false;
  (job.earlier_ != nullptr ? job.earlier_->later_ : first_) = job.later_;
  (job.later_ != nullptr ? job.later_->earlier_ : last_) = job.earlier_;
  --listed_;
  ++crew_.running;
}

bool Dispatcher::TryClaim(Job& job) {
  if (holds_back()) crew_.wake_watcher.notify_one();
  if (holds_back() || !job.listed_) return false;
  Unlist(job);
  return true;
}

void Dispatcher::RunClaimed(Job& job) {
  job.Run();
  --crew_.running;
}

Dispatcher::Job& Dispatcher::Choose() const {
  if (schedule_.order == Schedule::Order::kForward) return *first_;
  if (schedule_.order == Schedule::Order::kReverse) return *last_;
  const auto rank = [this](const Job* job) { return Mix(schedule_.seed, job->serial_); };
  Job* best = first_;
  int candidates = 64;  // So that a long list does not take quadratic time.
  for (Job* job = first_; job != nullptr && candidates-- > 0; job = job->later_) {
    if (rank(job) < rank(best)) best = job;
  }
  return *best;
}

// Whether a thread that has just ended a job takes the next.
bool Dispatcher::MayGoOn() const {
  if (first_ == nullptr) return false;
  if (!holds_back()) return true;
  if (crew_.running != 0) return false;
  // A host task that is under way may yet add to the jobs to choose from.
  return draining_ || (backend::WorkIsAwaited() && (!replays() || backend::ReadyWork() == listed_));
}

// A job always starts in the end, since the running ones may be spinning until it does.
std::chrono::nanoseconds Dispatcher::Patience() const {
  if (!holds_back()) return crew_.running < concurrency_ ? 0ms : 100ms;
  if (crew_.running == 0) return replays() ? 1s : 50ms;
  if (Stall::AnyExists()) return 50ms;
  return replays() ? 60s : 1s;
}

void Dispatcher::RunOutOfPatience() {
  draining_ = crew_.running == 0;
  if (!replays() || Stall::AnyExists() || std::exchange(replay_is_broken_, true)) return;
  std::fputs("syclemu: note: a timer started commands, so the seed may not replay their order\n",
             stderr);
}

void Dispatcher::CallWatcher() {
  if (crew_.fork_count != backend::ForkCount()) std::construct_at(&crew_);
  if (crew_.watcher == Watcher::kDozing) {
    crew_.watcher = Watcher::kLooking;
    crew_.wake_watcher.notify_one();
  } else if (crew_.watcher == Watcher::kAbsent && crew_.spare != 0) {
    crew_.watcher = Watcher::kCalled;
    crew_.wake_spare.notify_one();
  } else if (crew_.watcher == Watcher::kAbsent && crew_.threads < kMostThreads) {
    try {
      std::thread(&Dispatcher::Serve, this).detach();
      ++crew_.threads;
      crew_.watcher = Watcher::kCalled;
    } catch (const std::system_error&) {
      return;  // The job stays listed for whoever waits for it, and the next one tries again.
    }
  }
}

// Returns when this thread is to take a job.
void Dispatcher::Watch(Lock& lock) {
  crew_.watcher = Watcher::kLooking;
  uint64_t seen = 0;
  Clock::duration unchanged_for{};
  while (!(holds_back() && MayGoOn())) {
    // Held-back jobs wait for a pause in submissions, and the others only for the first to stay.
    const uint64_t sight =
        first_ == nullptr ? ~enqueued_ : (holds_back() ? enqueued_ : first_->ordinal_);
    if (sight != std::exchange(seen, sight)) {
      unchanged_for = {};
    } else if (first_ != nullptr && unchanged_for >= Patience()) {
      RunOutOfPatience();
      break;
    } else if (first_ == nullptr && unchanged_for > kDozeAfter) {
      crew_.watcher = Watcher::kDozing;
      crew_.wake_watcher.wait(lock, [this] { return crew_.watcher != Watcher::kDozing; });
      continue;
    }
    // The longer nothing has changed, the less often it looks. Time in a debugger does not count.
    const auto interval = std::clamp<Clock::duration>(unchanged_for / 4, kLookInterval, 2ms);
    if (crew_.wake_watcher.wait_for(lock, interval) == std::cv_status::timeout) {
      unchanged_for += interval;
    }
  }
  crew_.watcher = Watcher::kAbsent;
}

void Dispatcher::Serve() {
  pthread_setname_np(pthread_self(), "syclemu");
  Lock lock(GraphMutex());
  while (true) {
    ++crew_.spare;
    crew_.wake_spare.wait(lock, [this] {
      return crew_.watcher == Watcher::kAbsent || crew_.watcher == Watcher::kCalled;
    });
    --crew_.spare;
    Watch(lock);
    do {
      Job& job = Choose();
      Unlist(job);
      if (first_ != nullptr) CallWatcher();
      lock.unlock();
      job.Run();
      lock.lock();
      --crew_.running;
    } while (MayGoOn());
    if (first_ == nullptr) draining_ = false;
  }
}

}  // namespace syclemu::emulator
