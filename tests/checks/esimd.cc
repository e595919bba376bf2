// Bugs in ESIMD kernels that need --check.
#include <sycl/ext/intel/esimd.hpp>
#include <vector>

#include "planted.h"

namespace esimd = sycl::ext::intel::esimd;
using Block = esimd::simd<int, 32>;
using Offsets = esimd::simd<uint32_t, 8>;
using sycl::usm::alloc;

CASE(BlockLoadPastTheEnd) {
  int* p = Zeros(32 - bug, q);
  q.single_task([=]() SYCL_ESIMD_KERNEL {
    esimd::block_load<int, 32>(p);  // error[out-of-bounds]
  });
}

CASE(MaskForgotten) {
  int* p = Zeros(5, q);
  q.single_task([=]() SYCL_ESIMD_KERNEL {
    const Offsets offsets(0, 4);
    const esimd::simd<int, 8> ones = 1;
    esimd::scatter(p, offsets, ones, offsets < (bug ? 32 : 20));  // error[out-of-bounds]
  });
}

CASE(SurfaceTallerThanItsMemory) {
  int* p = Zeros(16 * 7, q);
  q.single_task([=]() SYCL_ESIMD_KERNEL {
    esimd::load_2d<int, 16, 8>(p, 63, 6 + bug, 63, 0, 0);  // error[out-of-bounds]
  });
}

CASE(BlockPastASubBuffer) {  // says at offset 144 of an accessor of 256 bytes
  sycl::buffer<int> whole(128);
  sycl::buffer part(whole, sycl::id(0), sycl::range(64));
  q.submit([&](sycl::handler& h) {
    const sycl::accessor a(part, h);
    h.single_task([=]() SYCL_ESIMD_KERNEL {
      Block(1).copy_to(a, 128 + 16 * bug);  // error[out-of-bounds]
    });
  });
}

CASE(ScatterFarPastALocalAccessor) {
  q.submit([&](sycl::handler& h) {
    const sycl::local_accessor<int> first(8, h);
    const sycl::local_accessor<int> second(8, h);
    h.parallel_for(sycl::nd_range<1>(1, 1), [=](Item) SYCL_ESIMD_KERNEL {
      const Offsets offsets(bug * (&second[0] - &first[0]) * 4, 4);
      esimd::scatter(first, offsets, esimd::simd<int, 8>(1));  // error[out-of-bounds]
    });
  });
}

CASE(VectorThroughAPointer) {
  auto* p = reinterpret_cast<Block*>(Zeros(64 - bug, q));
  q.single_task([=]() SYCL_ESIMD_KERNEL {
    p[0] = p[1] + 1;  // error[out-of-bounds]
  });
}

CASE(GatherAfterFree) {
  int* p = Zeros(8, q);
  if (bug) sycl::free(p, q);  // also
  q.single_task([=]() SYCL_ESIMD_KERNEL {
    esimd::gather<int, 8>(p, Offsets(0, 4));  // error[use-after-free]
  });
}

CASE(StoreAfterFree) {
  int* p = Zeros(32, q);
  if (bug) sycl::free(p, q);  // also
  q.single_task([=]() SYCL_ESIMD_KERNEL {
    Block(1).copy_to(p);  // error[use-after-free]
  });
}

CASE(BlocksOverlap) {
  int* p = Zeros(128, q);
  q.parallel_for(4, [=](size_t i) SYCL_ESIMD_KERNEL {
    esimd::block_store(p + i * (32 >> bug), Block(i));  // error[data-race]
  });
}

CASE(SlmWithoutBarrier) {
  q.parallel_for(sycl::nd_range<1>(2, 2), [=](Item it) SYCL_ESIMD_KERNEL {
    esimd::slm_init<128>();
    if (it.get_local_id(0) == 0) esimd::slm_block_store(0, Block(1));  // also
    if (!bug) esimd::barrier();
    esimd::slm_block_load<int, 32>(0);  // error[data-race]
  });
}

CASE(SlmThroughANamedBarrier) {
  q.parallel_for(sycl::nd_range<1>(2, 2), [=](Item it) SYCL_ESIMD_KERNEL {
    esimd::slm_init<128>();
    esimd::named_barrier_init<2>();
    const bool producer = it.get_local_id(0) == 1;
    if (producer) esimd::slm_block_store(0, Block(1));
    esimd::named_barrier_signal(1, producer ? 1 : 2, 1, 1);
    if (producer) return;
    esimd::named_barrier_wait(1);
    esimd::slm_block_load<int, 32>(0);
  });
}

CASE(WaitsAtTheWrongNamedBarrier) {
  q.parallel_for(sycl::nd_range<1>(4, 4), [=](Item it) SYCL_ESIMD_KERNEL {
    esimd::slm_init<256>();
    esimd::named_barrier_init<2>();
    const uint32_t pair = it.get_local_id(0) % 2;
    if (it.get_local_id(0) < 2) {
      esimd::slm_block_store(128 * pair, Block(1));  // also
      return esimd::named_barrier_signal(1 + pair, 1, 1, 1);
    }
    esimd::named_barrier_signal(1 + (pair ^ bug), 2, 1, 1);
    esimd::named_barrier_wait(1 + (pair ^ bug));
    esimd::slm_block_load<int, 32>(128 * pair);  // error[data-race]
  });
}

CASE(StoresAfterItsSignal) {
  q.parallel_for(sycl::nd_range<1>(2, 2), [=](Item it) SYCL_ESIMD_KERNEL {
    using sycl::ext::intel::experimental::esimd::split_barrier;
    using Action = sycl::ext::intel::experimental::esimd::split_barrier_action;
    esimd::slm_init<128>();
    if (bug) split_barrier<Action::signal>();
    if (it.get_local_id(0) == 0) esimd::slm_block_store(0, Block(1));  // also
    if (!bug) split_barrier<Action::signal>();
    split_barrier<Action::wait>();
    esimd::slm_block_load<int, 32>(0);  // error[data-race]
  });
}

CASE(FenceOfAGroupBeforeAFlag) {
  int* p = Zeros(33, q);
  q.parallel_for(sycl::nd_range<1>(2, 1), [=](Item it) SYCL_ESIMD_KERNEL {
    using esimd::fence_flush_op, esimd::fence_scope, esimd::memory_kind;
    if (it.get_group(0) == 0) esimd::block_store(p, Block(1));  // also
    if (bug) esimd::fence<memory_kind::global, fence_flush_op::none, fence_scope::group>();
    if (!bug) esimd::fence<memory_kind::global, fence_flush_op::none, fence_scope::gpu>();
    const esimd::simd<uint32_t, 1> counter = 128;
    if (esimd::atomic_update<esimd::atomic_op::inc>(p, counter)[0] == 0) return;
    esimd::fence<memory_kind::global, fence_flush_op::invalidate, fence_scope::gpu>();
    esimd::block_load<int, 32>(p);  // error[data-race]
  });
}

CASE(GatherOfWhatNothingWrote) {
  int* p = sycl::malloc_device<int>(8, q);  // also
  q.memset(p, 0, 32 - 4 * bug).wait();
  q.single_task([=]() SYCL_ESIMD_KERNEL {
    esimd::gather<int, 8>(p, Offsets(0, 4));  // error[uninitialized]
  });
}

CASE(WrongRowsOfASurface) {
  int* p = sycl::malloc_device<int>(16 * 8, q);  // also
  q.memset(p, 0, 64 * 4).wait();
  q.single_task([=]() SYCL_ESIMD_KERNEL {
    esimd::load_2d<int, 16, 8>(p, 63, 7, 63, 0, 3 + bug);  // error[uninitialized]
  });
}

CASE(SlmNeverWritten) {
  q.parallel_for(sycl::nd_range<1>(1, 1), [=](Item) SYCL_ESIMD_KERNEL {
    esimd::slm_init<256>();
    esimd::slm_block_store(0, Block(1));
    esimd::slm_block_load<int, 32>(128 * bug);  // error[uninitialized]
  });
}

CASE(BlockFromHostMemory) {
  std::vector<int> ordinary(32);
  const int* p = bug ? ordinary.data() : Zeros(32, q);
  q.single_task([=]() SYCL_ESIMD_KERNEL {
    esimd::block_load<int, 32>(p);  // error[host-pointer]
  });
  q.wait();
}

CASE(ScatterToTheHostsStack) {
  int ordinary[8] = {};
  int* p = bug ? ordinary : Zeros(8, q);
  q.single_task([=]() SYCL_ESIMD_KERNEL {
    esimd::scatter(p, Offsets(0, 4), esimd::simd<int, 8>(1));  // error[host-pointer]
  });
  q.wait();
}

CASE(BlockOfAnotherDevice) {  // with SYCLEMU_DEVICE=pvc,bmg
  sycl::queue other(sycl::device::get_devices()[bug]);
  int* p = sycl::malloc_device<int>(32, q);  // also
  other.single_task([=]() SYCL_ESIMD_KERNEL {
    esimd::block_store(p, Block(1));  // error[device-pointer]
  });
  other.wait();
}

CASE(HostReadsWhatABlockStored) {
  int* p = sycl::malloc<int>(32, q, bug ? alloc::device : alloc::shared);
  q.single_task([=]() SYCL_ESIMD_KERNEL { Block(1).copy_to(p); }).wait();
  p[1] = p[0];  // error[device-pointer]
}

CASE(BlockStoreNotAwaited) {
  int* p = Zeros(33, q);
  q.single_task([=]() SYCL_ESIMD_KERNEL { Block(1).copy_to(p); });  // also
  if (!bug) q.wait();
  p[32] = p[31];  // error[missing-wait]
}

CASE(GatheredInputChangedTooEarly) {
  int* p = Zeros(8, q);
  q.single_task([=]() SYCL_ESIMD_KERNEL { esimd::gather<int, 8>(p, Offsets(0, 4)); });  // also
  if (!bug) q.wait();
  p[7] = 1;  // error[missing-wait]
}

CASE(WiderBlocksThanAreUsedAndPrefetches) {
  int* p = sycl::malloc_device<int>(128, q);
  int* out = Zeros(1, q);
  q.memset(p, 0, 4).wait();
  q.single_task([=]() SYCL_ESIMD_KERNEL {
    using esimd::cache_hint;
    const esimd::properties cached{esimd::cache_hint_L1<cache_hint::cached>,
                                   esimd::cache_hint_L2<cache_hint::cached>};
    esimd::prefetch<int, 8>(p + 128, Offsets(0, 4), cached);
    *out = esimd::block_load<int, 32>(p)[0] + esimd::load_2d<int, 16, 8>(p, 63, 7, 63, 0, 0)[0] +
           esimd::load_2d<int, 8, 8, 1, true>(p, 63, 7, 63, 0, 0)[0];
  });
}
