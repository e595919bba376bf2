#include "runtime/core/events/host_task.h"

#include <pthread.h>

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

#include "runtime/backend/immortal.h"

namespace syclemu::runtime {
namespace {

using backend::Immortal;

class HostTask : public backend::Event {
 public:
  HostTask(HostWork work, std::shared_ptr<EventSource> source)
      : Event(std::move(source)), work_(std::move(work)) {
    times_.submitted = backend::Now();
  }

  void Run() {
    MarkRunning();
    times_.started = backend::Now();
    std::exception_ptr error;
    try {
      work_.run();
    } catch (...) {
      error = std::current_exception();
    }
    work_.run = nullptr;
    times_.ended = backend::Now();
    const backend::Cleanup cleanup;
    const std::shared_ptr<const void> kept = std::move(work_.keep_until_complete);
    Complete(error);
  }

 private:
  void OnReady() override;

  HostWork work_;
};

// Starts threads on demand. Past a few, a new one takes a task only if the others look blocked.
// Guarded by GraphMutex.
class Threads {
 public:
  void Add(HostTask* task) {
    if (fork_count_ != backend::ForkCount()) {
      fork_count_ = backend::ForkCount();
      idle_ = busy_ = 0;
      std::construct_at(&wake_);  // It may count the parent's threads among its waiters.
    }
    ready_.push_back(task);
    Recruit();
  }

 private:
  static constexpr size_t kEagerThreads = 8;
  static constexpr std::chrono::milliseconds kLooksBlockedAfter{1};
  static constexpr std::chrono::seconds kRetireAfter{5};

  void Recruit() {
    if (idle_ > 0) {
      wake_.notify_one();
    } else {
      std::thread(&Threads::Serve, this).detach();
      ++idle_;
    }
  }

  void Serve() {
    const backend::InsideWork inside_work;
    pthread_setname_np(pthread_self(), "sycl-host-task");
    std::unique_lock lock(backend::GraphMutex());
    while (wake_.wait_for(lock, kRetireAfter, [this] { return !ready_.empty(); })) {
      if (busy_ >= kEagerThreads && OthersMakeProgress(lock)) continue;
      do {
        RunNext(lock);
      } while (!ready_.empty());
    }
    --idle_;
  }

  bool OthersMakeProgress(std::unique_lock<std::mutex>& lock) const {
    const size_t before = started_;
    lock.unlock();
    std::this_thread::sleep_for(kLooksBlockedAfter);
    lock.lock();
    return started_ != before;
  }

  void RunNext(std::unique_lock<std::mutex>& lock) {
    HostTask* const task = ready_.front();
    ready_.pop_front();
    ++started_;
    ++busy_;
    --idle_;
    if (!ready_.empty()) Recruit();
    lock.unlock();
    task->Run();
    lock.lock();
    --busy_;
    ++idle_;
  }

  std::deque<HostTask*> ready_;
  std::condition_variable wake_;
  size_t idle_ = 0;
  size_t busy_ = 0;
  size_t started_ = 0;
  uint64_t fork_count_ = 0;
};

void HostTask::OnReady() { Immortal<Threads>().Add(this); }

}  // namespace

backend::EventPtr ScheduleHostTask(HostWork work, std::shared_ptr<EventSource> source,
                                   std::span<const backend::EventPtr> dependencies) {
  backend::EventPtr task = std::make_shared<HostTask>(std::move(work), std::move(source));
  backend::Event::Schedule(task, dependencies);
  return task;
}

}  // namespace syclemu::runtime
