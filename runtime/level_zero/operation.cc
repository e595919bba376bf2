#include "runtime/level_zero/operation.h"

#include <algorithm>
#include <utility>

#include "runtime/level_zero/api.h"
#include "runtime/level_zero/engine.h"

namespace syclemu::level_zero {

Operation::Operation(Engine& engine, CommandList list, const backend::QueueOptions& options)
    : Event(options.errors),
      engine_(engine),
      profiling_(options.profiling),
      list_(std::move(list)) {
  times_.submitted = times_.started = times_.ended = backend::Now();
}

void Operation::SetWork(Work work, Signals& signals) {
  signal_ = signals.Borrow();
  if (profiling_ && work.steps.size() > 1) start_signal_ = signals.Borrow();
  work_ = std::move(work);
}

void Operation::Fail(std::exception_ptr error) {
  if (!error_) error_ = std::move(error);
}

void Operation::OnReady() {
  MarkRunning();
  engine_.Watch(*this);
}

Operation* Operation::Sibling(const backend::EventPtr& event) const {
  auto* operation = dynamic_cast<Operation*>(event.get());
  return operation != nullptr && &operation->engine_ == &engine_ ? operation : nullptr;
}

void Operation::Follow(const std::shared_ptr<Operation>& self,
                       const backend::EventPtr& dependency) {
  self->dependencies_.push_back(dependency);
  Operation* sibling = self->Sibling(dependency);
  if (sibling != nullptr && !sibling->appended_ && !sibling->settled_) {
    sibling->followers_.push_back(self);
  }
}

std::vector<std::shared_ptr<Operation>> Operation::TryAppend(bool may_migrate) {
  if (appended_ || settled_ || error_ || work_.on_host) return {};
  if (work_.migrates && !may_migrate) return {};
  std::vector<ze::Event> waits;
  for (const backend::EventPtr& dependency : dependencies_) {
    if (dependency->complete()) continue;
    const Operation* sibling = Sibling(dependency);
    if (sibling == nullptr || !sibling->appended_) return {};
    waits.push_back(sibling->signal_.get());
  }
  // A barrier without events would wait for the whole command list.
  if (work_.steps.empty() && waits.empty()) return {};

  if (std::exception_ptr error = engine_.Attempt([&] { AppendSteps(waits); })) {
    Fail(std::move(error));
    // Earlier steps may be running, and the command has not ended before they have.
    if (work_.steps.size() < 2 ||
        engine_.Attempt([&] { AppendBarrier(list_.get(), {signal_.get()}); })) {
      return {};
    }
  }
  appended_ = true;
  return std::exchange(followers_, {});
}

void Operation::AppendSteps(std::vector<ze::Event>& waits) {
  Sync sync = {signal_.get(), static_cast<uint32_t>(waits.size()),
               waits.empty() ? nullptr : waits.data()};
  if (work_.steps.empty()) return AppendBarrier(list_.get(), sync);
  if (work_.steps.size() == 1) return work_.steps[0](list_.get(), sync);

  sync.signal = start_signal_.get();
  AppendBarrier(list_.get(), sync);
  for (const Work::Step& step : work_.steps) step(list_.get(), {});
  AppendBarrier(list_.get(), {signal_.get()});
}

void Operation::Settle() {
  settled_ = true;
  followers_.clear();
}

bool Operation::Await(uint64_t nanoseconds) {
  bool ended = true;
  Fail(engine_.Attempt([&] {
    if (!appended_) return RunOnHost();
    const auto& synchronize = Api().zeEventHostSynchronize;
    const ze::Result result = synchronize.unchecked(signal_.get(), nanoseconds);
    ended = result != ze::Result::NOT_READY;
    if (!ended) return;
    if (result != ze::Result::SUCCESS) throw ResultError(synchronize.name, result);
    if (error_) return;
    if (profiling_) ReadTimestamps();
    if (work_.check) work_.check();
  }));
  return ended;
}

void Operation::RunOnHost() {
  times_.started = backend::Now();
  if (work_.on_host) work_.on_host();
  times_.ended = backend::Now();
  Api().zeEventHostSignal(signal_.get());  // For whoever holds the native handle.
}

// The device's counter wraps within minutes, so times are measured back from the present.
void Operation::ReadTimestamps() {
  const Gpu& gpu = engine_.gpu();
  const auto last = Query(Api().zeEventQueryKernelTimestamp, signal_.get());
  const auto first =
      start_signal_ ? Query(Api().zeEventQueryKernelTimestamp, start_signal_.get()) : last;
  const uint64_t now = backend::Now();
  uint64_t unused_host_time = 0;
  uint64_t device_now = 0;
  Api().zeDeviceGetGlobalTimestamps(gpu.device, &unused_host_time, &device_now);
  const auto since_start = [&](uint64_t ticks) {
    return static_cast<uint64_t>(static_cast<double>((ticks - first.start) & gpu.timestamp_mask) *
                                 gpu.nanoseconds_per_tick);
  };

  // The host's clock was read first, so this errs early. An effect must still follow its causes.
  times_.started = now - std::min(since_start(device_now), now - times_.submitted);
  for (const backend::EventPtr& dependency : dependencies_) {
    times_.started = std::max(times_.started, dependency->times().ended);
  }
  times_.ended = times_.started + since_start(last.end);
}

void Operation::Finish() {
  list_ = nullptr;
  work_ = {};
  start_signal_ = nullptr;
  dependencies_ = {};
  Complete(std::exchange(error_, nullptr));
}

}  // namespace syclemu::level_zero
