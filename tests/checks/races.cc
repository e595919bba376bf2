// Races and missing waits, which need --check.
#include <chrono>
#include <cstdlib>
#include <thread>
#include <vector>

#include "planted.h"

using sycl::memory_order;

CASE(ReadBeforeBarrier) {
  int* out = Zeros(128, q);
  WithTiles(q, [=](Item it, int l, int* tile, int*) {
    tile[l] = l;  // also
    if (!bug) it.barrier();
    if (l > 0) out[it.get_global_id(0)] = tile[l - 1];  // error[data-race]
  });
}

CASE(OverwriteBeforeBarrier) {
  WithTiles(q, [=](Item it, int l, int* tile, int* copy) {
    tile[l] = l;
    it.barrier();
    if (l < 63) copy[l] = tile[l + 1];  // also
    if (!bug) it.barrier();
    tile[l] = -1;  // error[data-race]
  });
}

CASE(ReliesOnLockStep) {  // device pass only // says lock-step
  WithTiles(q, [=](Item it, int l, int* tile, int* copy) {
    tile[l] = l;  // also
    if (!bug) sycl::group_barrier(it.get_sub_group());
    copy[l] = tile[l ^ 1];  // warning[data-race]
  });
}

CASE(LanesAddToOnePlaceAtOnce) {
  WithTiles(q, [=](Item it, int l, int* tile, int*) {
    tile[l] = l;
    it.barrier();
    tile[bug ? l & ~1 : l] += 1;  // error[data-race]
  });
}

CASE(SubGroupBarrierIsTooNarrow) {
  WithTiles(q, [=](Item it, int l, int* tile, int* copy) {
    tile[l] = l;  // also
    sycl::group_barrier(it.get_sub_group());
    copy[l] = tile[bug ? l % 32 : l ^ 1];  // error[data-race]
  });
}

CASE(FenceInPlaceOfBarrier) {
  WithTiles(q, [=](Item it, int l, int* tile, int* copy) {
    if (l == 0) tile[0] = 1;  // also
    sycl::atomic_fence(memory_order::seq_cst, sycl::memory_scope::work_group);
    if (!bug) it.barrier();
    copy[l] = tile[0];  // error[data-race]
  });
}

CASE(HistogramReadTooEarly) {
  WithTiles(q, [=](Item it, int l, int* bins, int* copy) {
    bins[l] = 0;
    it.barrier();
    Atomic(bins[63]).fetch_add(1);  // also
    if (!bug) it.barrier();
    if (l == 63) copy[l] = bins[l];  // error[data-race]
  });
}

CASE(PlainIncrement) {
  int* sum = Zeros(1, q);
  q.parallel_for(64, [=](size_t) {
    if (bug) *sum += 1;  // error[data-race]
    if (!bug) Atomic(*sum).fetch_add(1);
  });
}

sycl::ext::oneapi::experimental::device_global<int> tally;

CASE(PlainIncrementOfADeviceGlobal) {                          // says is a device_global
  q.parallel_for(1 + bug, [=](size_t) { tally.get() += 1; });  // error[data-race]
}

CASE(BarrierDoesNotSpanGroups) {
  int* p = Zeros(256, q);
  WithTiles(q, [=](Item it, int l, int*, int*) {
    const size_t i = it.get_global_id(0);
    p[i] = 1;  // also
    it.barrier();
    p[128 + i] = p[bug ? l : i ^ 1];  // error[data-race]
  });
}

CASE(InPlaceStencilInReverse) {  // with SYCLEMU_SCHEDULE=reverse
  int* p = Zeros(130, q);
  q.parallel_for(64, [=](size_t i) {
    p[i + (bug ? 0 : 65)] = p[i + 1] + 1;  // error[data-race]
  });
}

CASE(NeighbouringBytes) {
  char* p = Zeros<char>(64, q);
  q.parallel_for(64, [=](size_t i) { p[i >> bug] = i; });  // error[data-race]
}

CASE(AllWriteOneValue) {
  int* found = Zeros(1, q);
  q.parallel_for(1 + 7 * bug, [=](size_t) { *found = 1; });  // warning[data-race]
}

CASE(SpinLock) {
  int* p = Zeros(2, q);
  q.parallel_for(sycl::nd_range<1>(16, 4), [=](Item) {
    while (Atomic(p[0]).exchange(1, memory_order::acquire) != 0) {
    }
    ++p[1];
    Atomic(p[0]).store(0, memory_order::release);
  });
}

// Whichever command runs second is the one reported, so these races keep both sides on one line.
CASE(UnorderedKernels) {
  int* p = Zeros(1, q);
  sycl::event last;
  for (int i = 1; i <= 2; ++i) {
    last = q.single_task(bug ? sycl::event() : last, [=] { *p = i; });  // error[data-race]
  }
}

CASE(KernelDoesNotWaitForFill) {
  int* p = Zeros(2, q);
  const sycl::event filled = q.fill(p, 1, 1);  // also
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  q.single_task(bug ? sycl::event() : filled, [=] { p[1] = p[0]; });  // error[data-race]
}

CASE(OneOfThreeReadersIsNotAwaited) {
  int* p = Zeros(4, q);
  std::vector<sycl::event> readers;
  for (int i = 1; i <= 3; ++i) readers.push_back(q.single_task([=] { p[i] = p[0]; }));  // also
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  if (bug) readers.erase(readers.begin() + 1);
  q.single_task(readers, [=] { p[0] = 1; });  // error[data-race]
}

CASE(OrderedThroughAChainAndAHostTask) {
  int* p = Zeros(2, q);
  sycl::event last = q.single_task([=] { p[0] = 1; });
  for (int i = 0; i < 30; ++i) last = q.single_task(last, [=] { ++p[1]; });
  last = q.submit([&](sycl::handler& h) {
    h.depends_on(last);
    h.host_task([=] { p[0] += p[1]; });
  });
  q.single_task(last, [=] { p[1] = p[0]; }).wait();
  p[0] = p[1];
}

CASE(Reductions) {
  int* sum = Zeros(1, q);
  const auto add = [](auto, auto& total) { total += 1; };
  q.parallel_for(sycl::range(999), sycl::reduction(sum, sycl::plus<>()), add).wait();
  q.parallel_for(sycl::nd_range<1>(128, 32), sycl::reduction(sum, sycl::plus<>()), add).wait();
  sum[0] += 1;
}

CASE(ReadAtOnce) {
  int* p = Zeros(2, q);
  sycl::event written = q.single_task([=] { p[0] = 1; });  // also
  if (!bug) written.wait();
  p[1] = p[0];  // error[missing-wait]
}

CASE(SleepIsNoWait) {
  int* p = Zeros(2, q);
  const sycl::event written = q.single_task([=] { p[0] = 1; });  // also
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  using Status = sycl::info::event::command_execution_status;
  while (!bug && written.get_info<Status>() != sycl::info::event_command_status::complete) {
  }
  p[1] = p[0];  // error[missing-wait]
}

CASE(WaitsForTheWrongEvent) {
  int* p = Zeros(3, q);
  sycl::event events[2];
  for (int i = 0; i < 2; ++i) events[i] = q.single_task([=] { p[i] = 1; });  // also
  events[bug].wait();
  p[2] = p[0];  // error[missing-wait]
}

int global_sink;

CASE(DownloadNotAwaited) {
  int* p = Zeros(4, q);
  std::vector<int> result(4);
  q.copy(p, result.data(), 4);  // also
  if (!bug) q.wait();
  global_sink = result[3];  // error[missing-wait]
  q.wait();
}

CASE(InputChangedTooEarly) {
  int* p = Zeros(2, q);
  q.single_task([=] { p[1] = p[0]; });  // also
  if (!bug) q.wait();
  p[0] = 5;  // error[missing-wait]
}

CASE(HostWorksOnTheOtherHalf) {
  int* p = Zeros(64, q);
  q.parallel_for(32, [=](size_t i) { p[i] = 1; });
  for (int i = 32; i < 64; ++i) p[i] = 2;
}

// Launches of this size are spread over threads.
constexpr size_t kManyItems = 1 << 15;

CASE(FirstAndLastOfManyGroupsRace) {  // with SYCLEMU_THREADS=4
  int* p = Zeros(kManyItems, q);
  q.parallel_for(sycl::nd_range<1>(kManyItems, 64), [=](Item it) {
    const size_t i = it.get_global_id(0);
    p[i % (kManyItems - bug)] = static_cast<int>(i) + 1;  // error[data-race]
  });
}

CASE(ManyGroupsSetOneFlag) {  // with SYCLEMU_THREADS=4
  int* p = Zeros(kManyItems, q);
  q.parallel_for(sycl::nd_range<1>(kManyItems, 64), [=](Item it) {
    p[bug ? it.get_local_id(0) : it.get_global_id(0)] = 1;  // warning[data-race]
  });
}

CASE(ManyGroupsPassOnASum) {  // with SYCLEMU_THREADS=4
  int* p = Zeros(2, q);
  q.parallel_for(sycl::nd_range<1>(kManyItems, 16), [=](Item it) {
     if (it.get_local_id(0) != 0) return;
     while (Atomic(p[0]).exchange(1, sycl::memory_order::acquire) != 0) continue;
     ++p[1];
     Atomic(p[0]).store(0, sycl::memory_order::release);
   }).wait();
  if (p[1] != kManyItems / 16) std::abort();
}
