#include "runtime/level_zero/engine.h"

#include <chrono>
#include <thread>
#include <utility>

#include "runtime/level_zero/api.h"

namespace syclemu::level_zero {
namespace {

// Level Zero cannot wait for any of several events. This is how long a wait for the oldest keeps
// the thread from the others.
constexpr uint64_t kWaitSliceNanoseconds = 200'000;

// A driver need not notice a lost device during waits as short as that.
constexpr uint64_t kStatusPeriodNanoseconds = 100'000'000;

}  // namespace

CommandList Engine::BorrowCommandList() {
  return lists_.Borrow([this] {
    const ze::QueueDesc description = {{}, gpu_.compute_group, 0, 0, ze::kQueueAsynchronous, 0};
    ze::CommandList list = nullptr;
    Api().zeCommandListCreateImmediate(gpu_.context, gpu_.device, &description, &list);
    return list;
  });
}

backend::EventPtr Engine::Submit(backend::Command command,
                                 std::span<const backend::EventPtr> dependencies,
                                 const CommandList& list, const backend::QueueOptions& options) {
  std::call_once(started_, [this] { std::thread([this] { Run(); }).detach(); });
  const auto operation = std::make_shared<Operation>(*this, list, options);
  const std::exception_ptr error = Attempt([&] {
    operation->SetWork(Prepare(std::move(command), gpu_, kernels_),
                       options.profiling ? timed_signals_ : plain_signals_);
  });
  // A fault of the command is thrown. The loss of the device is always an asynchronous error.
  if (error && !Attempt([] {})) std::rethrow_exception(error);
  operation->Fail(error);
  {
    const std::lock_guard lock(append_mutex_);
    AppendHeld();
    for (const backend::EventPtr& dependency : dependencies) {
      if (!dependency->complete()) Operation::Follow(operation, dependency);
    }
    AppendWithFollowers(*operation, /*may_migrate=*/true);
  }
  backend::Event::Schedule(operation, dependencies);
  return operation;
}

void Engine::AppendWithFollowers(Operation& operation, bool may_migrate) {
  std::vector<std::shared_ptr<Operation>> candidates = operation.TryAppend(may_migrate);
  for (size_t next = 0; next < candidates.size(); ++next) {
    for (auto& follower : candidates[next]->TryAppend(may_migrate)) {
      candidates.push_back(std::move(follower));
    }
  }
}

void Engine::Hold(Operation& launch) {
  if (held_.empty()) watch_.emplace(launch.submitter());
  held_.push_back(&launch);
  if (std::exchange(errand_posted_, true)) return;
  backend::PostErrand([this] {
    const std::lock_guard lock(append_mutex_);
    errand_posted_ = false;
    AppendHeld();
  });
}

void Engine::AppendHeld() {
  for (Operation* launch : std::exchange(held_, {})) {
    AppendWithFollowers(*launch, /*may_migrate=*/true);
    Watch(*launch);
  }
}

void Engine::Watch(Operation& operation) {
  const std::lock_guard lock(mutex_);
  ready_.push_back(&operation);
  wake_.notify_one();
}

std::exception_ptr Engine::Attempt(const std::function<void()>& calls) {
  if (const std::lock_guard lock(mutex_); loss_) return loss_;
  try {
    calls();
    return nullptr;
  } catch (const ResultError& error) {
    const std::lock_guard lock(mutex_);
    if (error.device_lost() && !loss_) loss_ = std::current_exception();
    return std::current_exception();
  } catch (...) {
    return std::current_exception();
  }
}

void Engine::TakeReady(std::vector<Operation*>& running) {
  std::vector<Operation*> ready;
  {
    std::unique_lock lock(mutex_);
    const auto has_work = [&] { return !running.empty() || !ready_.empty(); };
    if (watch_) {
      wake_.wait_for(lock, std::chrono::nanoseconds(ThreadWatch::kPeriodNanoseconds), has_work);
    } else {
      wake_.wait(lock, has_work);
    }
    ready.swap(ready_);
  }
  for (Operation* operation : ready) {
    const std::lock_guard lock(append_mutex_);
    {
      const std::unique_lock nothing_migrates = MigratingMemory::LockIfAbsent();
      AppendWithFollowers(*operation, /*may_migrate=*/nothing_migrates.owns_lock());
    }
    if (operation->MustMigrate()) {
      Hold(*operation);
      continue;
    }
    operation->Settle();
    running.push_back(operation);
  }
}

void Engine::AppendHeldIfOverdue() {
  if (!watch_) return;
  const std::lock_guard lock(append_mutex_);
  if (!held_.empty() && watch_->GivesUp()) AppendHeld();
  if (held_.empty()) watch_.reset();
}

// The driver frees them only if the list is idle, so each later command of the list tries again.
void Engine::ReleaseAllocations(const Operation& ended) {
  const auto synchronize = Api().zeCommandListHostSynchronize;
  if (synchronize == nullptr) return;
  if (ended.leaves_allocations()) lists_with_allocations_.insert(ended.list());
  if (!lists_with_allocations_.contains(ended.list())) return;
  const std::lock_guard lock(append_mutex_);
  if (synchronize(ended.list(), 0) != ze::Result::NOT_READY) {
    lists_with_allocations_.erase(ended.list());
  }
}

void Engine::Run() {
  std::vector<Operation*> running;
  uint64_t last_status_check = backend::Now();
  for (uint64_t patience = 0;;) {
    TakeReady(running);
    AppendHeldIfOverdue();
    const size_t finished = std::erase_if(running, [&](Operation* operation) {
      if (!operation->Await(std::exchange(patience, 0))) return false;
      ReleaseAllocations(*operation);
      operation->Finish();
      return true;
    });
    if (finished != 0) continue;
    patience = kWaitSliceNanoseconds;
    if (backend::Now() - last_status_check < kStatusPeriodNanoseconds) continue;
    last_status_check = backend::Now();
    // The only failure is the device's loss, which the next pass reports for each operation.
    Attempt([this] { Api().zeDeviceGetStatus(gpu_.device); });
  }
}

}  // namespace syclemu::level_zero
