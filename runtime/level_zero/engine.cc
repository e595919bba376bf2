#include "runtime/level_zero/engine.h"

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
    for (const backend::EventPtr& dependency : dependencies) {
      if (!dependency->complete()) Operation::Follow(operation, dependency);
    }
    AppendWithFollowers(*operation);
  }
  backend::Event::Schedule(operation, dependencies);
  return operation;
}

void Engine::AppendWithFollowers(Operation& operation) {
  std::vector<std::shared_ptr<Operation>> candidates = operation.TryAppend();
  for (size_t next = 0; next < candidates.size(); ++next) {
    for (auto& follower : candidates[next]->TryAppend()) candidates.push_back(std::move(follower));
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
    wake_.wait(lock, [&] { return !running.empty() || !ready_.empty(); });
    ready.swap(ready_);
  }
  for (Operation* operation : ready) {
    const std::lock_guard lock(append_mutex_);
    AppendWithFollowers(*operation);
    operation->Settle();
    running.push_back(operation);
  }
}

void Engine::Run() {
  std::vector<Operation*> running;
  uint64_t last_status_check = backend::Now();
  for (uint64_t patience = 0;;) {
    TakeReady(running);
    const size_t finished = std::erase_if(running, [&](Operation* operation) {
      if (!operation->Await(std::exchange(patience, 0))) return false;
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
