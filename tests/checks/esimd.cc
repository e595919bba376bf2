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
