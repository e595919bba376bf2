// Races in kernels that do synchronise, but wrongly. They need --check.
#include "planted.h"

using sycl::memory_order;
using sycl::memory_scope;
using sycl::access::fence_space;

static void Await(int& flag, memory_order order, memory_scope scope = memory_scope::device) {
  while (Atomic(flag).load(order, scope) == 0) {
  }
}

static void Lock(int& lock) {
  for (int free = 0; !Atomic(lock).compare_exchange_weak(free, 1, memory_order::acquire);) free = 0;
}

static void Unlock(int& lock) { Atomic(lock).store(0, memory_order::release); }

CASE(RelaxedFlag) {
  int* p = Zeros(3, q);
  q.parallel_for(sycl::nd_range<1>(2, 1), [=](Item it) {
    if (it.get_group(0) == 1) {
      p[1] = 7;  // also
      Atomic(p[0]).store(1, bug ? memory_order::relaxed : memory_order::release);
    } else {
      Await(p[0], memory_order::acquire);
      p[2] = p[1];  // error[data-race]
    }
  });
}

CASE(WaitsForTheWrongFlag) {
  int* p = Zeros(5, q);
  q.parallel_for(sycl::nd_range<1>(3, 1), [=](Item it) {
    if (const size_t g = it.get_group(0); g < 2) {
      p[2 + g] = 7;  // also
      Atomic(p[g]).store(1, memory_order::release);
    } else {
      Await(p[bug], memory_order::acquire);
      p[4] = p[2];  // error[data-race]
    }
  });
}

CASE(WritesAfterTheRelease) {
  int* p = Zeros(4, q);
  q.parallel_for(2, [=](size_t i) {
    if (i == 0) {
      Atomic(p[0]).store(1, memory_order::release);
      p[1] = 7;  // also
      Atomic(p[2]).store(1, memory_order::release);
    } else {
      Await(p[bug ? 0 : 2], memory_order::acquire);
      p[3] = p[1];  // error[data-race]
    }
  });
}

CASE(TakesTheWrongLock) {
  int* p = Zeros(3, q);
  q.parallel_for(sycl::nd_range<1>(16, 4), [=](Item it) {
    int& lock = p[bug && it.get_global_id(0) == 13 ? 1 : 0];
    Lock(lock);
    ++p[2];  // error[data-race]
    Unlock(lock);
  });
}

CASE(ReleaseIsTooNarrow) {
  int* p = Zeros(3, q);
  q.parallel_for(sycl::nd_range<1>(4, 2), [=](Item it) {
    if (it.get_global_id(0) == 0) {
      p[1] = 7;  // also
      sycl::atomic_fence(memory_order::release,
                         bug ? memory_scope::work_group : memory_scope::device);
      Atomic(p[0]).store(1);
    } else if (it.get_global_id(0) == 3) {
      Await(p[0], memory_order::acquire);
      p[2] = p[1];  // error[data-race]
    }
  });
}

CASE(AcquireIsTooNarrow) {  // says nothing acquires it at a wide enough scope
  WithTiles(q, [=, flag = Zeros(2, q)](Item it, int l, int* tile, int*) {
    int& ready = flag[it.get_group(0)];
    if (l == 0) tile[0] = 7;  // also
    if (l == 0) Atomic(ready).store(1, memory_order::release, memory_scope::work_group);
    if (l != 63) return;
    Await(ready, memory_order::relaxed);
    sycl::atomic_fence(memory_order::acquire,
                       bug ? memory_scope::sub_group : memory_scope::work_group);
    tile[1] = tile[0];  // error[data-race]
  });
}

CASE(CounterOfAGroupIsShared) {  // says the scope of one of the atomics
  const memory_scope scope = bug ? memory_scope::work_group : memory_scope::device;
  int* p = Zeros(1, q);
  q.parallel_for(sycl::nd_range<1>(8, 4), [=](Item) {
    Atomic(*p).fetch_add(1, memory_order::relaxed, scope);  // warning[data-race]
  });
}

CASE(LastGroupSumsWithoutFence) {
  int* p = Zeros(8, q);
  q.parallel_for(sycl::nd_range<1>(4, 1), [=](Item it) {
    p[it.get_group(0)] = 1;  // also
    if (!bug) sycl::atomic_fence(memory_order::acq_rel, memory_scope::device);
    if (Atomic(p[4]).fetch_add(1) != 3) return;
    sycl::atomic_fence(memory_order::acquire, memory_scope::device);
    p[5] = p[0];  // error[data-race]
    p[4] = 0;
  });
}

CASE(OneFenceAsInCuda) {
  int* p = Zeros(130, q);
  WithTiles(q, [=](Item it, int l, int* last, int*) {
    p[it.get_global_id(0)] = 1;  // also
    sycl::atomic_fence(memory_order::acq_rel, memory_scope::device);
    it.barrier();
    if (l == 0) *last = Atomic(p[128]).fetch_add(1);
    it.barrier();
    if (*last == 0 || l != 5) return;
    if (!bug) sycl::atomic_fence(memory_order::acquire, memory_scope::device);
    p[129] = p[9];  // warning[data-race]
  });
}

CASE(BinsAreNotYetCleared) {
  WithTiles(q, [=](Item it, int l, int* bins, int*) {
    if (l == 0) bins[0] = 0;  // also
    if (!bug) it.barrier();
    Atomic(bins[0]).fetch_add(1);  // error[data-race]
  });
}

CASE(BarrierFencesOnlyLocalMemory) {  // says fences only local memory
  int* p = Zeros(256, q);
  WithTiles(q, [=](Item it, int, int*, int*) {
    const size_t i = it.get_global_id(0);
    p[i] = 1;  // also
    it.barrier(bug ? fence_space::local_space : fence_space::global_space);
    p[128 + i] = p[i ^ 1];  // error[data-race]
  });
}

CASE(BarrierFencesOnlyGlobalMemory) {
  WithTiles(q, [=](Item it, int l, int* tile, int* copy) {
    tile[l] = l;  // also
    it.barrier(bug ? fence_space::global_space : fence_space::local_space);
    copy[l] = tile[l ^ 1];  // error[data-race]
  });
}

CASE(ReversesInPlaceThroughATile) {
  int* p = Zeros(128, q);
  WithTiles(q, [=](Item it, int l, int* tile, int*) {
    tile[l] = p[it.get_global_id(0) ^ 63];
    it.barrier(fence_space::local_space);
    p[it.get_global_id(0)] = tile[l ^ 1];
  });
}

CASE(EachGroupPassesOnWhatItLearnt) {  // with SYCLEMU_SCHEDULE=reverse
  int* p = Zeros(8 * 4 + 8, q);
  q.parallel_for(sycl::nd_range<1>(8 * 4, 4), [=](Item it) {
    const size_t g = it.get_group(0);
    if (g > 0 && it.get_group().leader()) Await(p[32 + g - 1], memory_order::acquire);
    it.barrier();
    p[it.get_global_id(0)] = g == 0 ? 1 : p[it.get_local_id(0) ^ 1];
    it.barrier();
    if (it.get_group().leader()) Atomic(p[32 + g]).store(1, memory_order::release);
  });
}

CASE(VeryManyLocks) {
  int* p = Zeros(2 * 4096, q);
  q.parallel_for(40'000, [=](size_t i) {
    for (const size_t slot : {i * 7 % 4096, i * i % 4093}) {
      Lock(p[2 * slot]);
      ++p[2 * slot + 1];
      Unlock(p[2 * slot]);
    }
  });
}

template <class Kernel>
static void InWorkGroups(sycl::queue& q, Kernel kernel) {
  q.submit(
      [&](sycl::handler& h) { h.parallel_for_work_group(sycl::range(2), sycl::range(8), kernel); });
}

CASE(HierarchicalItemsShareAnElement) {
  int* p = Zeros(16, q);
  InWorkGroups(q, [=](sycl::group<1> g) {
    g.parallel_for_work_item([&](sycl::h_item<1> it) {
      p[it.get_global_id(0) >> bug] += 1;  // error[data-race]
    });
    p[g.get_group_id(0) * 8] = p[g.get_group_id(0) * 8 + 7];
  });
}

CASE(HierarchicalItemsShareAVariable) {  // says of a work-group's variable
  int* p = Zeros(16, q);
  InWorkGroups(q, [=](sycl::group<1> g) {
    int tile[8];
    sycl::private_memory<int> own(g);
    g.parallel_for_work_item([&](sycl::h_item<1> it) {
      const int l = it.get_local_id(0);
      tile[l] = own(it) = l;                                     // also
      p[it.get_global_id(0)] = tile[bug != 0 && l > 0 ? 0 : l];  // error[data-race]
    });
    g.parallel_for_work_item(
        [&](sycl::h_item<1> it) { p[it.get_global_id(0)] = tile[7 - own(it)]; });
  });
}
