#include "emulator/executor/kernel_run.h"

#include <algorithm>
#include <utility>

#include "emulator/executor/sanitizers.h"
#include "emulator/executor/threads.h"
#include "emulator/executor/worker.h"
#include "runtime/backend/event.h"

namespace syclemu::emulator {
namespace {

// In nanoseconds: how long a new kernel is timed, and how much work pays for waking or for
// starting other threads.
constexpr uint64_t kMeasuringTime = 20'000;
constexpr float kWorthWaking = 20'000;
constexpr float kWorthStarting = 500'000;

constexpr size_t kChunksPerThread = 16;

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
      whole_{.end = units_} {}

uint32_t KernelRun::sub_group_size() const {
  const backend::KernelAttributes& attributes = kernel().attributes;
  if (attributes.explicit_simd) return 1;
  return attributes.sub_group_size != 0 ? attributes.sub_group_size
                                        : machine_.description.default_sub_group_size;
}

size_t KernelRun::stack_bytes() const {
  if (machine_.stack_bytes != 0) return machine_.stack_bytes;
  // Unoptimised ESIMD code gives every temporary vector a place of its own.
  return kernel().attributes.explicit_simd ? size_t{8} << 20 : size_t{256} << 10;
}

size_t KernelRun::ResidentLimit(size_t local_memory_bytes) const {
  const backend::DeviceDescription& device = machine_.description;
  const size_t threads_per_group = (launch_.local_size.Product() - 1) / sub_group_size() + 1;
  size_t per_subslice = size_t{device.eus_per_subslice} * device.threads_per_eu / threads_per_group;
  if (local_memory_bytes != 0) {
    per_subslice = std::min<size_t>(per_subslice, device.local_memory_bytes / local_memory_bytes);
  }
  return std::max<size_t>(per_subslice, 1) * device.slices * device.subslices_per_slice;
}

size_t KernelRun::AdmitUpTo(size_t wanted, size_t limit) {
  // Groups of later stretches must not keep out those that they may be waiting for.
  if (!stretches_.empty()) limit = SIZE_MAX;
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

void KernelRun::OnStall() {
  singly_.store(true, std::memory_order_relaxed);
  kernel().groups_wait.store(true, std::memory_order_relaxed);
}

size_t KernelRun::UnclaimedTurns() const {
  size_t turns = whole_.end - whole_.next;
  for (const Stretch& stretch : stretches_) turns += stretch.end - stretch.next;
  return turns;
}

KernelRun::Turns KernelRun::ClaimFrom(Stretch& stretch, bool may_pause) {
  size_t begin = stretch.next.load(std::memory_order_relaxed);
  while (begin < stretch.end && !failed()) {
    if (pause_time_ != 0 && may_pause && begin != 0 && backend::Now() > pause_time_) break;
    size_t count = 1;
    if (!singly_.load(std::memory_order_relaxed)) {
      count = std::min(pause_time_ != 0 ? begin + 1 : chunk_, stretch.end - begin);
    }
    if (stretch.next.compare_exchange_weak(begin, begin + count, std::memory_order_relaxed)) {
      return {begin, begin + count};
    }
  }
  return {};
}

KernelRun::Turns KernelRun::Claim(uint32_t seat, bool may_pause) {
  const size_t first = singly_.load(std::memory_order_relaxed) ? 0 : seat;
  for (size_t i = 0; i < stretches_.size(); ++i) {
    const Turns turns = ClaimFrom(stretches_[(first + i) % stretches_.size()], may_pause);
    if (!turns.empty()) return turns;
  }
  return ClaimFrom(whole_, may_pause);
}

// Runs ever longer chunks on this thread alone, for a moment. Gives the cost of an item.
float KernelRun::MeasureFirstUnits() {
  Worker& worker = Worker::OfThisThread();
  const uint64_t start = backend::Now();
  pause_time_ = start + kMeasuringTime;
  worker.Work(*this);
  pause_time_ = 0;
  return static_cast<float>(backend::Now() - start) /
         static_cast<float>(std::max<size_t>(whole_.next, 1) * launch_.local_size.Product());
}

uint32_t KernelRun::ThreadsWorthUsing(float nanoseconds_per_item) const {
  const size_t units = UnclaimedTurns();
  const float work =
      nanoseconds_per_item * static_cast<float>(units * launch_.local_size.Product());
  if (work < (ThreadsAreStarted() ? kWorthWaking : kWorthStarting)) return 1;
  const auto affordable = static_cast<size_t>(std::min(work * 2 / kWorthWaking, 1e6F));
  return std::min<size_t>({machine_.threads, units, affordable});
}

// TSan sees a race only between threads, so each is made to run some of even the smallest kernel.
void KernelRun::RunUnderTsan() {
  const uint32_t threads = std::min<size_t>(machine_.threads, units_);
  std::atomic<size_t> first_turn = 0;
  whole_.next = threads;
  chunk_ = units_ / (threads * kChunksPerThread) + 1;
  RunOnThreads(threads, [&] {
    const size_t turn = first_turn.fetch_add(1, std::memory_order_relaxed);
    Worker::OfThisThread().Work(*this, 0, {turn, turn + 1});
  });
}

// Memory streams faster when each thread keeps to a stretch of its own, until that runs out.
void KernelRun::RunInStretches(uint32_t threads) {
  stretches_ = std::vector<Stretch>(threads);
  for (uint32_t seat = 0; seat < threads; ++seat) {
    stretches_[seat].next = units_ / threads * seat;
    stretches_[seat].end = seat + 1 == threads ? units_ : units_ / threads * (seat + 1);
  }
  whole_.next = units_;
  std::atomic<uint32_t> helpers = 0;
  const Worker* const caller = &Worker::OfThisThread();
  RunOnThreads(threads, [&] {
    Worker& worker = Worker::OfThisThread();
    worker.Work(*this, &worker == caller ? 0 : ++helpers);
  });
}

std::exception_ptr KernelRun::Run() {
  if (units_ == 1 || observer_ != nullptr) {
    chunk_ = units_;
    Worker::OfThisThread().Work(*this);
    return error_;
  }

  if (UnderTsan()) {
    RunUnderTsan();
    return error_;
  }

  float cost = kernel().nanoseconds_per_item.load(std::memory_order_relaxed);
  if (cost == 0) cost = MeasureFirstUnits();
  if (const size_t units = UnclaimedTurns(); units != 0) {
    const uint32_t threads = ThreadsWorthUsing(cost);
    chunk_ = threads == 1 ? units : units / (threads * kChunksPerThread) + 1;
    const uint64_t start = backend::Now();
    if (threads > 1 && units == units_ && !kernel().groups_wait.load(std::memory_order_relaxed)) {
      RunInStretches(threads);
    } else {
      RunOnThreads(threads, [this] { Worker::OfThisThread().Work(*this); });
    }
    cost = static_cast<float>((backend::Now() - start + 1) * threads) /
           static_cast<float>(units * launch_.local_size.Product());
  }
  kernel().nanoseconds_per_item.store(cost, std::memory_order_relaxed);
  return error_;
}

}  // namespace syclemu::emulator
