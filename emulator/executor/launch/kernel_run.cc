#include "emulator/executor/launch/kernel_run.h"

#include <algorithm>
#include <bit>
#include <ctime>
#include <utility>

#include "emulator/executor/launch/kernel_history.h"
#include "emulator/executor/launch/worker.h"
#include "emulator/executor/support/sanitizers.h"
#include "emulator/executor/support/threads.h"
#include "runtime/backend/event.h"
#include "runtime/backend/immortal.h"

namespace syclemu::emulator {
namespace {

// In nanoseconds: how long a new kernel is timed, and how much work pays for waking or for
// starting other threads.
constexpr uint64_t kMeasuringTime = 20'000;
constexpr float kWorthWaking = 20'000;
constexpr float kWorthStarting = 500'000;

// While a launch may still change its form, it stops this often to ask, between chunks this long.
constexpr uint64_t kTimeBetweenPauses = 4'000'000;
constexpr float kTimeOfChunk = 250'000;

constexpr size_t kChunksPerThread = 16;
// Chunks of items start at multiples of this, so that their vectors are full and aligned.
constexpr size_t kItemAlignment = 64;

// What a kernel may take of a stack that is not ours.
constexpr size_t kSmallFrame = size_t{64} << 10;

// It moves only every few milliseconds, but costs a fraction of backend::Now.
uint64_t CoarseNow() {
  timespec time = {};
  clock_gettime(CLOCK_MONOTONIC_COARSE, &time);
  return time.tv_sec * uint64_t{1'000'000'000} + time.tv_nsec;
}

backend::Extent GroupCount(const backend::Launch& launch) {
  backend::Extent count = launch.global_size;
  if (launch.kernel->run_flat != nullptr) return count;
  for (int axis = 0; axis < 3; ++axis) count[axis] /= launch.local_size[axis];
  return count;
}

}  // namespace

KernelRun::KernelRun(const backend::Launch& launch, const Machine& machine, uint64_t ordinal,
                     LaunchObserver* observer)
    : launch_(launch),
      machine_(machine),
      observer_(observer),
      group_count_(GroupCount(launch)),
      units_(group_count_.Product()),
      seed_(Mix(machine.schedule.seed, ordinal)),
      order_(machine.schedule.order, seed_, units_),
      run_flat_(launch.kernel->run_flat),
      run_grouped_(launch.kernel->run_grouped),
      turns_(units_) {}

uint32_t KernelRun::sub_group_size() const {
  const backend::KernelAttributes& attributes = kernel().attributes;
  if (attributes.explicit_simd) return 1;
  return attributes.sub_group_size != 0 ? attributes.sub_group_size
                                        : machine_.description.default_sub_group_size;
}

bool KernelRun::needs_own_stack() const {
  return machine_.stack_bytes != 0 || (code_ != nullptr && code_->form >= Form::kVectorLoops &&
                                       code_->stack_bytes > kSmallFrame);
}

size_t KernelRun::stack_bytes() const {
  // Unoptimised code gives every temporary vector a place of its own.
  const bool has_vectors = kernel().attributes.explicit_simd ||
                           (kernel().needs != nullptr && kernel().needs->xe_operations);
  size_t bytes = has_vectors ? size_t{8} << 20 : size_t{256} << 10;
  if (machine_.stack_bytes != 0) bytes = machine_.stack_bytes;
  if (code_ == nullptr || code_->form < Form::kVectorLoops) return bytes;
  // These variables are those of many work-items. LLVM adds the registers that it spills.
  return std::max(bytes, std::bit_ceil(code_->stack_bytes + (size_t{1} << 20)));
}

size_t KernelRun::ResidentLimit(size_t local_memory_bytes) const {
  return machine_.description.ResidentGroups(launch_.local_size.Product(), sub_group_size(),
                                             local_memory_bytes);
}

size_t KernelRun::AdmitUpTo(size_t wanted, size_t limit) {
  // Groups of later shares must not keep out those that they may be waiting for.
  if (turns_.has_shares()) limit = SIZE_MAX;
  size_t residents = residents_.load(std::memory_order_relaxed);
  size_t admitted = 0;
  do {
    admitted = std::min(wanted, limit - std::min(limit, residents));
  } while (!residents_.compare_exchange_weak(residents, residents + admitted,
                                             std::memory_order_relaxed));
  return admitted;
}

void KernelRun::Fail(std::exception_ptr error) {
  if (!failed_.exchange(true)) error_ = std::move(error);
}

// Runs ever longer chunks on this thread alone, for a moment. Gives the cost of an item.
float KernelRun::MeasureFirstUnits() {
  Worker& worker = Worker::OfThisThread();
  const uint64_t start = backend::Now();
  turns_.SetPace(TurnQueue::kDoubling, start + kMeasuringTime);
  worker.Work(*this);
  const size_t done = std::max<size_t>(units_ - turns_.unclaimed(), 1);
  return static_cast<float>(backend::Now() - start) /
         static_cast<float>(done * launch_.local_size.Product());
}

uint32_t KernelRun::ThreadsWorthUsing(float nanoseconds_per_item) const {
  const size_t units = turns_.unclaimed();
  const float work =
      nanoseconds_per_item * static_cast<float>(units * launch_.local_size.Product());
  if (work < kWorthWaking) return 1;
  // Many launches together pay for starting the threads, as one long launch does.
  static std::atomic<float> work_without_threads = 0;
  if (!ThreadsAreStarted() && work_without_threads.fetch_add(work) + work < kWorthStarting)
    return 1;
  const auto affordable = static_cast<size_t>(std::min(work * 2 / kWorthWaking, 1e6F));
  return std::min<size_t>({machine_.threads, units, affordable});
}

// TSan sees a race only between threads, so each is made to run some of even the smallest kernel.
void KernelRun::RunUnderTsan() {
  const uint32_t threads = std::min<size_t>(machine_.threads, units_);
  std::atomic<size_t> first_turn = 0;
  turns_.SetPace(threads);
  turns_.Claim(0, /*may_pause=*/false);
  turns_.SetPace(units_ / (threads * kChunksPerThread) + 1);
  RunOnThreads(threads, [&] {
    const size_t turn = first_turn.fetch_add(1, std::memory_order_relaxed);
    Worker::OfThisThread().Work(*this, 0, {turn, turn + 1});
  });
}

// Gives what an item has cost.
float KernelRun::RunUntilPause(uint32_t threads, float nanoseconds_per_item,
                               KernelHistory& history) {
  const size_t units = turns_.unclaimed();
  const uint64_t start = backend::Now();
  const auto items_in_unit = static_cast<float>(launch_.local_size.Product());
  size_t chunk = threads == 1 ? units : units / (threads * kChunksPerThread) + 1;
  uint64_t pause_time = 0;
  if (code_ == nullptr) {
    const float in_time = kTimeOfChunk / (nanoseconds_per_item * items_in_unit) + 1;
    if (in_time < static_cast<float>(chunk)) chunk = static_cast<size_t>(in_time);
    if (chunk < units) pause_time = start + kTimeBetweenPauses;
  }
  if (flat() && chunk < units && (chunk > kItemAlignment || run_vector_ != nullptr)) {
    chunk += -chunk % kItemAlignment;
  }
  turns_.SetPace(chunk, pause_time);
  if (threads > 1 && units == units_ && !turns_.has_shares() &&
      !history.groups_wait.load(std::memory_order_relaxed)) {
    turns_.DivideIntoShares(threads, flat() ? kItemAlignment : 1);
  }
  struct {
    std::atomic<uint32_t> helpers = 0;
    const Worker* caller = &Worker::OfThisThread();
  } team;
  RunOnThreads(threads, [this, &team] {
    Worker& worker = Worker::OfThisThread();
    worker.Work(*this, &worker == team.caller ? 0 : ++team.helpers);
  });
  const size_t done = units - turns_.unclaimed();
  if (done == 0) return nanoseconds_per_item;
  return static_cast<float>((backend::Now() - start + 1) * std::min<size_t>(threads, done)) /
         (static_cast<float>(done) * items_in_unit);
}

void KernelRun::Adopt(const CompiledCode& code) {
  code_ = &code;
  started_on_fibers_ = turns_.unclaimed() != units_;
  if (code.form == Form::kVector) {
    run_vector_ = reinterpret_cast<CompiledCode::VectorEntry>(code.entry);
  } else if (code.form != Form::kItem && flat()) {
    run_flat_ = reinterpret_cast<backend::Kernel::FlatEntry>(code.entry);
  } else if (code.form != Form::kItem) {
    run_grouped_ = reinterpret_cast<backend::Kernel::GroupedEntry>(code.entry);
  }
}

// Most such launches take less time than it takes to time them, or to find their history. So they
// are charged with the ticks of a coarse clock that happen to fall into them.
void KernelRun::RunOneUnit(bool may_change_form) {
  static std::atomic<bool> any_was_charged = false;
  const auto update = [&](uint64_t spent) {
    return FormChoice(KernelHistory::Of(kernel()).variants, launch_, sub_group_size(),
                      machine_.executor)
        .Update({.spent = spent});
  };
  if (may_change_form && (any_was_charged.load(std::memory_order_relaxed) ||
                          machine_.executor.executor == Executor::kVector)) {
    if (const CompiledCode* code = update(0)) Adopt(*code);
  }
  const bool is_timed = may_change_form && code_ == nullptr;
  const uint64_t start = is_timed ? CoarseNow() : 0;
  Worker::OfThisThread().Work(*this);
  if (const uint64_t spent = is_timed ? CoarseNow() - start : 0; spent != 0) {
    any_was_charged.store(true, std::memory_order_relaxed);
    update(spent);
  }
}

void KernelRun::RunUnits(bool may_change_form) {
  const auto& item_form = backend::Immortal<CompiledCode>();
  KernelHistory& history = KernelHistory::Of(kernel());
  FormChoice choice(history.variants, launch_, sub_group_size(), machine_.executor);
  if (const CompiledCode* code = may_change_form ? choice.Update({}) : &item_form) Adopt(*code);

  float cost = history.nanoseconds_per_item.load(std::memory_order_relaxed);
  if (cost == 0) cost = MeasureFirstUnits();
  const auto time_of = [&](size_t units) {
    const float time = cost * static_cast<float>(units * launch_.local_size.Product());
    return static_cast<uint64_t>(std::min(time, 1e18F));
  };
  for (size_t left_before = units_; !failed();) {
    const size_t left = turns_.unclaimed();
    if (code_ == nullptr) {
      const CompiledCode* const code =
          choice.Update({time_of(left_before - left), time_of(left), time_of(left == 0 ? 0 : 1)});
      if (code != nullptr && left != 0) Adopt(*code);
    }
    if (left == 0) break;
    left_before = left;
    uint32_t threads = ThreadsWorthUsing(cost);
    if (choice.needs_a_core() && threads == machine_.threads && threads > 1) --threads;
    cost = RunUntilPause(threads, cost, history);
  }
  if (turns_.hands_out_singly()) history.groups_wait = true;
  history.nanoseconds_per_item.store(cost, std::memory_order_relaxed);
}

void KernelRun::RecordForm() const {
  constexpr const char* kNames[][2] = {{"fibers", "fibers"},
                                       {"optimised", "fibers, then optimised"},
                                       {"vector", "fibers, then vector"},
                                       {"vector", "fibers, then vector"}};
  const Form form = code_ == nullptr ? Form::kItem : code_->form;
  launch_.activity->form = kNames[static_cast<int>(form)][started_on_fibers_ ? 1 : 0];
  if (form == Form::kVector) launch_.activity->measured = false;
}

std::exception_ptr KernelRun::Run() {
  const bool may_change_form =
      FormChoice::IsOpen(launch_, machine_.executor, machine_.schedule) && observer_ == nullptr;
  if (units_ == 1 || (observer_ != nullptr && !observer_->AllowsThreads())) {
    turns_.SetPace(units_);
    RunOneUnit(may_change_form);
  } else if (UnderTsan()) {
    RunUnderTsan();
  } else {
    RunUnits(may_change_form);
  }
  if (launch_.activity != nullptr) RecordForm();
  return error_;
}

}  // namespace syclemu::emulator
