// Bugs that are found without --check.
#include <chrono>
#include <cstdlib>
#include <optional>
#include <sycl/ext/intel/esimd.hpp>
#include <thread>

#include "planted.h"

namespace esimd = sycl::ext::intel::esimd;
namespace experimental = sycl::ext::intel::experimental::esimd;
using esimd::simd;

CASE(BarrierInBranch) {
  q.parallel_for(sycl::nd_range<1>(64, 32), [=](Item it) {
    if (it.get_local_id(0) < 32U - bug) it.barrier();  // error[divergent-barrier]
  });
}

CASE(ReturnBeforeBarrier) {
  q.parallel_for(sycl::nd_range<1>(64, 32), [=](Item it) {
    if (bug && it.get_global_id(0) == 32) return;
    sycl::group_barrier(it.get_group());  // error[divergent-barrier]
  });
}

CASE(BarrierInUnevenLoop) {
  q.parallel_for(sycl::nd_range<1>(32, 32), [=](Item it) {
    for (size_t i = it.get_local_id(0); i < 64U + bug; i += 32) {
      sycl::group_barrier(it.get_group());  // error[divergent-barrier]
    }
  });
}

CASE(TwoBarriers) {
  q.parallel_for(sycl::nd_range<1>(32, 32), [=](Item it) {
    const bool first = !bug || it.get_local_id(0) < 16;
    if (first) sycl::group_barrier(it.get_group());   // also
    if (!first) sycl::group_barrier(it.get_group());  // error[divergent-barrier]
  });
}

CASE(CollectiveInHalfASubGroup) {
  q.parallel_for(sycl::nd_range<1>(64, 64), [=](Item it) {
    if (it.get_local_id(0) >= (bug ? 16U : 32U)) return;
    sycl::reduce_over_group(it.get_sub_group(), 1, sycl::plus<>());  // error[divergent-barrier]
  });
}

CASE(ShuffleInHalfASubGroup) {  // says only 16 of the 32 lanes
  int* out = Zeros(32, q);
  q.parallel_for(sycl::nd_range<1>(32, 32), [=](Item it) {
     const int l = static_cast<int>(it.get_local_id(0));
     if (l < (bug ? 16 : 32)) {
       out[l] = sycl::permute_group_by_xor(it.get_sub_group(), l, 1);  // warning[divergent-barrier]
     }
     sycl::group_barrier(it.get_sub_group());
   }).wait();
  if (out[14] != 15 || out[15] != 14) std::abort();
}

CASE(BallotInABranch) {  // says only 16 of the 32 lanes
  int* out = Zeros(32, q);
  q.parallel_for(sycl::nd_range<1>(32, 32), [=](Item it) {
     using sycl::ext::oneapi::group_ballot;
     const int l = static_cast<int>(it.get_local_id(0));
     const sycl::sub_group lanes = it.get_sub_group();
     if (l >= 16 * bug) {
       out[l] = static_cast<int>(group_ballot(lanes).count());  // warning[divergent-barrier]
     }
     out[l] += 100 * static_cast<int>(group_ballot(lanes, l % 4 == 0).count());
   }).wait();
  if (out[0] != (bug ? 800 : 832) || out[31] != (bug ? 816 : 832)) std::abort();
}

CASE(BroadcastFromSeveralSources) {
  q.parallel_for(sycl::nd_range<1>(8, 8), [=](Item it) {
    const size_t source = bug ? it.get_local_id(0) / 4 : 1;
    sycl::group_broadcast(it.get_group(), 1, source);  // error[divergent-barrier]
  });
}

CASE(SubGroupAgainstGroup) {
  q.parallel_for(sycl::nd_range<1>(32, 32), [=](Item it) {
    const bool takes_part = !bug || it.get_local_id(0) != 0;
    if (takes_part) sycl::any_of_group(it.get_sub_group(), true);  // error[divergent-barrier]
    sycl::group_barrier(it.get_group());                           // also
  });
}

CASE(SubGroupBarrierAfterSomeLanesLeft) {  // says only 5 of the 32 lanes
  int* out = Zeros(64, q);
  q.parallel_for(sycl::nd_range<1>(32, 32), [=](Item it) {
     const int l = static_cast<int>(it.get_local_id(0));
     if (l >= (bug ? 5 : 32)) return;
     out[l] = l;
     sycl::group_barrier(it.get_sub_group());  // warning[divergent-barrier]
     out[32 + l] = out[(l + 1) % 5];
   }).wait();
  if (out[32] != 1 || out[35] != 4) std::abort();
}

CASE(SubGroupBarrierInABranch) {  // says only 16 of the 32 lanes
  int* out = Zeros(64, q);
  q.parallel_for(sycl::nd_range<1>(32, 32), [=](Item it) {
     const int l = static_cast<int>(it.get_local_id(0));
     if (l < (bug ? 16 : 32)) {
       sycl::group_barrier(it.get_sub_group());  // warning[divergent-barrier]
       out[l] = l;
     }
     sycl::group_barrier(it.get_group());
     out[32 + l] = out[l % 16];
   }).wait();
  if (out[63] != 15) std::abort();
}

CASE(SubGroupBarrierInABranchWhileOthersSpin) {  // says only 16 of the 32 lanes
  int* done = Zeros(1, q);
  q.parallel_for(sycl::nd_range<1>(64, 64), [=](Item it) {
     const size_t l = it.get_local_id(0);
     if (l < (bug ? 16U : 32U)) {
       sycl::group_barrier(it.get_sub_group());  // warning[divergent-barrier]
       Atomic(*done).store(1);
     } else if (l >= 32) {
       while (Atomic(*done).load() == 0) continue;
     }
     sycl::group_barrier(it.get_group());
   }).wait();
}

CASE(ToleratedEarlyReturn) {  // with SYCLEMU_CHECKS=divergent-barrier=warning
  q.parallel_for(sycl::nd_range<1>(32, 32), [=](Item it) {
    if (it.get_local_id(0) >= 32U - bug) return;
    it.barrier();  // warning[divergent-barrier]
  });
}

CASE(EsimdBarrierInBranch) {
  q.parallel_for(sycl::nd_range<1>(4, 4), [=](Item it) SYCL_ESIMD_KERNEL {
    if (it.get_local_id(0) < 4U - bug) esimd::barrier();  // error[divergent-barrier]
  });
}

CASE(EsimdReturnBeforeBarrier) {
  q.parallel_for(sycl::nd_range<1>(8, 4), [=](Item it) SYCL_ESIMD_KERNEL {
    if (it.get_global_id(0) >= 8U - bug) return;
    esimd::barrier();  // error[divergent-barrier]
  });
}

CASE(NamedBarrierCountsDiffer) {
  q.parallel_for(sycl::nd_range<1>(2, 2), [=](Item it) SYCL_ESIMD_KERNEL {
    esimd::named_barrier_init<1>();
    esimd::named_barrier_signal(1, 0, 2 - bug * it.get_local_id(0), 2);  // error[divergent-barrier]
    esimd::named_barrier_wait(1);
  });
}

CASE(EsimdBarriersOnTwoPaths) {
  q.parallel_for(sycl::nd_range<1>(4, 4), [=](Item it) SYCL_ESIMD_KERNEL {
    if (it.get_local_id(0) == 0) esimd::barrier();
    if (it.get_local_id(0) != 0) esimd::barrier();
  });
}

CASE(NamedBarrierLacksAProducer) {
  q.parallel_for(sycl::nd_range<1>(2, 2), [=](Item it) SYCL_ESIMD_KERNEL {
    esimd::named_barrier_init<2>();
    const bool consumer = it.get_local_id(0) == 0;
    if (consumer || !bug) esimd::named_barrier_signal(1, consumer ? 2 : 1, 1, 1);
    if (consumer) esimd::named_barrier_wait(1);  // error[deadlock]
  });
}

CASE(NamedBarriersCross) {
  q.parallel_for(sycl::nd_range<1>(2, 2), [=](Item it) SYCL_ESIMD_KERNEL {
    esimd::named_barrier_init<3>();
    const int id = 1 + bug * it.get_local_id(0);
    esimd::named_barrier_signal(id, 0, 2, 2);
    esimd::named_barrier_wait(id);  // error[deadlock]
  });
}

CASE(WaitWithALiveHostAccessor) {  // says a live host accessor
  sycl::buffer<int> buffer(1);
  std::optional<sycl::host_accessor<int>> on_host(std::in_place, buffer);
  q.submit([&](sycl::handler& h) { h.fill(sycl::accessor(buffer, h), 1); });
  if (!bug) on_host.reset();
  q.wait();  // error[deadlock]
}

CASE(AnotherThreadDestroysTheHostAccessor) {
  sycl::buffer<int> buffer(1);
  std::optional<sycl::host_accessor<int>> on_host(std::in_place, buffer);
  q.submit([&](sycl::handler& h) { h.fill(sycl::accessor(buffer, h), 1); });
  std::thread owner([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    on_host.reset();
  });
  q.wait();
  owner.join();
}

CASE(CopyOverlapsItsSource) {
  int* p = Zeros(64, q);
  q.copy(p, p + 32 - bug, 32);  // error[overlapping-copy]
}

CASE(InterleavedRowsOverlap) {
  int* p = Zeros(64, q);
  q.ext_oneapi_copy2d(p, 8, p + 4 - bug, 8, 4, 8);  // error[overlapping-copy]
}

CASE(SpinOnAFlagThatNobodySets) {
  int* p = Zeros(1, q);
  q.parallel_for(sycl::nd_range<1>(2, 2), [=](Item it) {
    const Atomic flag(*p);
    if (it.get_local_id(0) == 1U + bug) flag.store(1);
    while (flag.load() == 0) continue;  // error[deadlock]
  });
}

CASE(ReturnsWithTheLockHeld) {
  int* p = Zeros(1, q);
  q.parallel_for(sycl::nd_range<1>(4, 2), [=](Item it) {
    while (Atomic(*p).exchange(1) != 0) continue;  // error[deadlock]
    if (bug && it.get_global_id(0) == 0) return;
    Atomic(*p).store(0);
  });
}

// The arguments after the pointer are the width, height and pitch, each less one, and then x and y.
CASE(SurfaceBaseMisaligned) {
  int* p = Zeros(1024, q) + 4 * bug;
  q.single_task([=]() SYCL_ESIMD_KERNEL {
    esimd::load_2d<int, 8, 2>(p, 63, 7, 63, 0, 0);  // error[block-2d]
  });
}

CASE(SurfaceWidthNotLessOne) {
  int* p = Zeros(1024, q);
  q.single_task([=]() SYCL_ESIMD_KERNEL {
    esimd::load_2d<int, 8, 2>(p, 63 + bug, 7, 127, 0, 0);  // error[block-2d]
  });
}

CASE(SurfacePitchBelowWidth) {
  int* p = Zeros(1024, q);
  q.single_task([=]() SYCL_ESIMD_KERNEL {
    const simd<int, 16> block = 1;
    esimd::store_2d<int, 8, 2>(p, 127, 7, 127 - 64 * bug, 0, 0, block);  // error[block-2d]
  });
}

CASE(SurfaceColumnOdd) {
  short* p = Zeros<short>(1024, q);
  q.single_task([=]() SYCL_ESIMD_KERNEL {
    esimd::load_2d<short, 8, 2>(p, 63, 7, 63, bug, 0);  // error[block-2d]
  });
}

CASE(SurfaceNarrow) {
  int* p = Zeros(1024, q);
  q.single_task([=]() SYCL_ESIMD_KERNEL {
    esimd::load_2d<int, 8, 2>(p, 63 - 32 * bug, 7, 63, 0, 0);  // warning[block-2d]
  });
}

CASE(BlockStoreMisaligned) {
  int* p = sycl::malloc_shared<int>(64, q);  // also
  q.single_task([=]() SYCL_ESIMD_KERNEL {
    esimd::block_store(p + bug, simd<int, 8>(1));  // error[misaligned]
  });
}

CASE(GatherOffsetsInElements) {
  int* p = Zeros(64, q);
  q.single_task([=]() SYCL_ESIMD_KERNEL {
    const simd<uint32_t, 8> offsets(0, bug ? 1 : 4);
    esimd::gather<int, 8>(p, offsets);  // error[misaligned]
  });
}

CASE(AtomicMisaligned) {
  unsigned* p = Zeros<unsigned>(64, q);
  q.single_task([=]() SYCL_ESIMD_KERNEL {
    const simd<uint32_t, 8> offsets(2 * bug, 4);
    esimd::atomic_update<esimd::atomic_op::inc, unsigned, 8>(p, offsets);  // error[misaligned]
  });
}

CASE(WideCounterAmongNarrowOnes) {
  int* p = sycl::malloc_shared<int>(4, q);  // also
  q.single_task([=] {
    AtomicOf<uint64_t>(*reinterpret_cast<uint64_t*>(p + bug)).store(0);  // error[misaligned]
  });
}

CASE(AtomicAtAByteOffset) {
  char* p = Zeros<char>(16, q);
  q.parallel_for(4, [=](size_t) {
    AtomicOf<float>(*reinterpret_cast<float*>(p + 4 + bug)) += 1.0F;  // error[misaligned]
  });
}

CASE(Block2dOnArc) {  // with SYCLEMU_DEVICE=dg2
  int* p = Zeros(1024, q);
  q.single_task([=]() SYCL_ESIMD_KERNEL {
    if (bug) esimd::load_2d<int, 8, 2>(p, 63, 7, 63, 0, 0);  // error[unsupported]
  });
}

CASE(NamedBarrierOnArc) {  // with SYCLEMU_DEVICE=dg2
  q.parallel_for(sycl::nd_range<1>(2, 2), [=](Item) SYCL_ESIMD_KERNEL {
    if (bug) esimd::named_barrier_init<2>();  // error[unsupported]
  });
}

CASE(LscOnTigerLake) {  // with SYCLEMU_DEVICE=tgllp
  int* p = Zeros(64, q);
  q.single_task([=]() SYCL_ESIMD_KERNEL {
    if (bug) experimental::lsc_block_load<int, 8>(p);  // error[unsupported]
  });
}

CASE(CopyWritesPastTheEnd) {
  int* p = sycl::malloc_device<int>(16, q);  // also
  const int from[17] = {};
  q.memcpy(p, from, 64 + bug).wait();  // error[out-of-bounds]
}

CASE(CopyReadsPastTheEnd) {
  int* p = Zeros(16, q);
  int to[16];
  q.copy(p + bug, to, 16).wait();  // error[out-of-bounds]
}

CASE(FillPastTheEnd) {
  int* p = sycl::malloc_device<int>(16, q);
  q.fill(p, 7, 16 + bug);  // error[out-of-bounds]
}

CASE(LastRowPastTheEnd) {
  char* p = sycl::malloc_device<char>(3 * 64 + 16, q);
  q.ext_oneapi_memset2d(p, 64, 0, 16 + bug, 4);  // error[out-of-bounds]
}

CASE(SlmOffsetPastTheEnd) {
  q.parallel_for(sycl::nd_range<1>(1, 1), [=](Item) SYCL_ESIMD_KERNEL {
    esimd::slm_init<64>();
    esimd::slm_block_store(32 + 16 * bug, simd<int, 8>(1));  // error[out-of-bounds]
  });
}

CASE(SlmGatherPastTheEnd) {
  q.parallel_for(sycl::nd_range<1>(1, 1), [=](Item) SYCL_ESIMD_KERNEL {
    esimd::slm_init<32>();
    esimd::slm_gather<int, 8>(simd<uint32_t, 8>(4 * bug, 4));  // error[out-of-bounds]
  });
}

CASE(UncapturedLocalAccessorAddsNoSlm) {
  q.submit([&](sycl::handler& h) {
    const sycl::local_accessor<int> unused(256, h);
    h.parallel_for(sycl::nd_range<1>(1, 1), [=](Item) SYCL_ESIMD_KERNEL {
      esimd::slm_init<32>();
      esimd::slm_block_store(32 * bug, simd<int, 8>(1));  // error[out-of-bounds]
    });
  });
}

CASE(SlmInitBesideALocalAccessor) {
  q.submit([&](sycl::handler& h) {
    const sycl::local_accessor<int> tile(8, h);
    h.parallel_for(sycl::nd_range<1>(1, 1), [=](Item) SYCL_ESIMD_KERNEL {
      if (bug) esimd::slm_init<64>();  // error[unsupported]
      esimd::block_store(tile, 0, simd<int, 8>(1));
    });
  });
}

CASE(NullInKernel) {
  int* p = bug ? nullptr : Zeros(2, q);
  q.parallel_for(2, [=](size_t i) { p[i] = 1 + i; });  // error[out-of-bounds]
}

CASE(FreeTwice) {
  int* p = sycl::malloc_device<int>(4, q);  // also
  sycl::free(p, q);                         // also
  if (bug) sycl::free(p, q);                // error[invalid-free]
  q.wait();
}

CASE(FreeInside) {
  int* p = sycl::malloc_shared<int>(4, q);  // also
  sycl::free(p + bug, q);                   // error[invalid-free]
  q.wait();
}

CASE(FreeOrdinaryMemory) {
  int ordinary = 0;
  sycl::free(bug ? &ordinary : nullptr, q);  // error[invalid-free]
}

// Takes `depth` times 64 KB of stack, up to 16 MB. Any of its lines may be the one that overflows.
template <int kLevels = 256>
[[gnu::noinline]] static int Deep(int depth) {
  volatile int frame[16'000];
  asm volatile("" : : "r"(frame));
  frame[0] = 0;
  if constexpr (kLevels > 0) frame[0] = depth == 0 ? 0 : Deep<kLevels - 1>(depth - 1);
  return frame[0];
}

[[gnu::noinline]] static void Large() {
  volatile int array[100'000];
  asm volatile("" : : "r"(array));
}

CASE(OverflowOnAFiber) {
  q.parallel_for(sycl::nd_range<1>(2, 2), [=](Item it) {
    it.barrier();
    Deep(bug * it.get_local_id(0) * 1000);  // error[stack-overflow] in a callee
  });
}

CASE(OverflowOnAThread) {
  q.single_task([=] { Deep(bug * 100000); });  // error[stack-overflow] in a callee
}

CASE(LargePrivateArray) {  // says SYCLEMU_STACK_SIZE
  q.parallel_for(sycl::nd_range<1>(2, 2), [=](Item it) {
    it.barrier();
    if (bug) Large();  // error[stack-overflow] in a callee
  });
}

CASE(EsimdOverflowOnAFiber) {
  q.parallel_for(sycl::nd_range<1>(2, 2), [=](Item it) SYCL_ESIMD_KERNEL {
    esimd::barrier();
    Deep(bug * it.get_local_id(0) * 5000);  // error[stack-overflow] in a callee
  });
}

CASE(EsimdOnASmallStack) {  // with SYCLEMU_STACK_SIZE=64K
  q.single_task([=]() SYCL_ESIMD_KERNEL {
    if (bug) Large();  // error[stack-overflow] in a callee
  });
}

CASE(RaisedStackSize) {  // with SYCLEMU_STACK_SIZE=32M
  q.parallel_for(sycl::nd_range<1>(2, 2), [=](Item it) {
    it.barrier();
    Deep(10000);
  });
}

CASE(DivideByZero) {
  int* p = Zeros(64, q);
  q.parallel_for(64, [=](size_t i) {
    p[i] = 100 / (p[i] + 2 - 2 * bug);  // error[division-by-zero]
  });
}

CASE(RemainderByZeroAfterBarrier) {
  int* p = Zeros(8, q);
  q.parallel_for(sycl::nd_range<1>(8, 8), [=](Item it) {
    const size_t i = it.get_local_id(0);
    it.barrier();
    p[i] = 100 % (8 - bug - i);  // error[division-by-zero]
  });
}

CASE(VecDividedByZero) {
  auto* p = reinterpret_cast<sycl::long4*>(Zeros<int64_t>(4, q));
  q.single_task([=] {
    *p = sycl::long4(100) / (*p + sycl::long4(1, 2, 3 - 3 * bug, 4));  // error[division-by-zero]
  });
}

CASE(OneLaneIsZero) {
  int* p = Zeros(8, q);
  q.single_task([=]() SYCL_ESIMD_KERNEL {
    const simd<int, 8> divisors = simd<int, 8>(p) + simd<int, 8>(1 - bug, 1);
    (100 / divisors).copy_to(p);  // warning[division-by-zero]
  });
}

CASE(EsimdRemainderByAZeroScalar) {
  unsigned* p = Zeros<unsigned>(16, q);
  q.single_task([=]() SYCL_ESIMD_KERNEL {
    (simd<unsigned, 16>(p) % (p[0] + 3 - 3 * bug)).copy_to(p);  // warning[division-by-zero]
  });
}
