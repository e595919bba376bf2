// Bad pointers and uninitialised reads, which need --check.
#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>
#include <optional>
#include <vector>

#include "planted.h"

using sycl::usm::alloc;

CASE(OneItemTooMany) {
  int* p = sycl::malloc_device<int>(100, q);               // also
  q.parallel_for(100 + bug, [=](size_t i) { p[i] = 1; });  // error[out-of-bounds]
}

CASE(OneByteTooMany) {
  char* p = Zeros<char>(13, q);
  q.single_task([=] { p[0] = p[12 + bug]; });  // error[out-of-bounds]
}

CASE(BeforeTheStart) {
  int* p = Zeros(16, q);
  q.single_task([=] { p[1] = p[-bug]; });  // error[out-of-bounds]
}

CASE(VectorStraddlesTheEnd) {
  auto* p = reinterpret_cast<sycl::int4*>(Zeros(8 - bug, q));
  q.single_task([=] { p[0] = p[1]; });  // error[out-of-bounds]
}

CASE(WideVectorStraddlesTheEnd) {
  auto* p = reinterpret_cast<sycl::float16*>(Zeros(32 - bug, q));
  q.single_task([=] { p[0] = p[1] * 2.0F; });  // error[out-of-bounds]
}

CASE(MemcpyInKernel) {
  char* p = Zeros<char>(64, q);
  q.single_task([=] { std::memcpy(p + 40, p, 24 + bug); });  // error[out-of-bounds]
}

CASE(AccessorPastTheEnd) {
  sycl::buffer<int, 2> buffer({4, 5});
  q.submit([&](sycl::handler& h) {
    const sycl::accessor a(buffer, h, sycl::write_only);  // also
    h.single_task([=] { a[3][4 + bug] = 1; });            // error[out-of-bounds]
  });
}

CASE(LocalArrayRunsIntoTheNext) {
  WithTiles(q, [=](Item, int l, int* tile, int*) {
    tile[l + bug] = 1;  // error[out-of-bounds]
  });
}

CASE(BeforeLocalMemory) {
  WithTiles(q, [=](Item, int l, int* tile, int*) {
    tile[l - bug] = 1;  // error[out-of-bounds]
  });
}

CASE(StaticLocalMemoryTooSmall) {
  q.parallel_for(sycl::nd_range<1>(8, 8), [=](Item it) {
    using sycl::ext::oneapi::group_local_memory_for_overwrite;
    int* a = *group_local_memory_for_overwrite<int[8]>(it.get_group());
    int* b = *group_local_memory_for_overwrite<int[8]>(it.get_group());
    b[it.get_local_id(0)] = 1;
    a[it.get_local_id(0) + bug] = 1;  // error[out-of-bounds]
  });
}

CASE(HostPastTheEnd) {
  int* p = Zeros(4, q);
  p[3 + bug] = 1;  // error[out-of-bounds]
}

CASE(KernelAfterFree) {
  int* p = sycl::malloc_device<int>(4, q);  // also
  if (bug) sycl::free(p, q);                // also
  sycl::malloc_device<int>(4, q);
  q.single_task([=] { *p = 1; });  // error[use-after-free]
}

CASE(HostAfterFree) {
  int* p = Zeros(4, q);
  if (bug) sycl::free(p, q);  // also
  *p = 1;                     // error[use-after-free]
}

CASE(CopyAfterFree) {
  int* p = Zeros(4, q);
  if (bug) sycl::free(p, q);  // also
  int to[4];
  q.copy(p, to, 4).wait();  // error[use-after-free]
}

CASE(FreeWithoutWaiting) {
  int* p = Zeros(4, q);
  sycl::buffer<int> gate(1);
  {
    const sycl::host_accessor hold(gate);
    q.submit([&](sycl::handler& h) {
      gate.get_access(h);
      h.single_task([=] { *p = 1; });  // warning[use-after-free]
    });
    if (bug) sycl::free(p, q);  // also
  }
}

CASE(SumIntoFreshDeviceMemory) {  // needs bit-fields told apart
  int* p = bug ? sycl::malloc_device<int>(8, q) : Zeros(8, q, alloc::device);
  q.parallel_for(8, [=](size_t i) { p[i] += 1; });  // error[uninitialized]
}

CASE(OrIntoFreshDeviceMemory) {  // needs bit-fields told apart
  int* p = bug ? sycl::malloc_device<int>(8, q) : Zeros(8, q, alloc::device);
  q.parallel_for(8, [=](size_t i) { p[i] |= 4; });  // error[uninitialized]
}

CASE(FreshSharedMemory) {
  int* p = sycl::malloc_shared<int>(8, q);  // also
  int* out = Zeros(8, q);
  std::fill_n(p, 8 - bug, 1);
  q.parallel_for(8, [=](size_t i) { out[i] = p[i]; });  // error[uninitialized]
}

CASE(FreshHostMemory) {
  char* p = bug ? sycl::malloc_host<char>(3, q) : Zeros<char>(3, q, alloc::host);
  char* out = Zeros<char>(1, q);
  q.single_task([=] { *out = p[1]; });  // error[uninitialized]
}

CASE(HostWritesEveryByteValue) {
  auto* p = sycl::malloc_shared<unsigned char>(512, q);
  std::iota(p, p + 256, 0);
  q.parallel_for(256, [=](size_t i) { p[256 + i] = p[i]; });
}

CASE(CopyWasTooShort) {
  int* p = sycl::malloc_device<int>(9, q);  // also
  int* out = Zeros(9, q);
  q.memset(p, 0, (9 - bug) * sizeof(int)).wait();
  q.parallel_for(9, [=](size_t i) { out[i] = p[i]; });  // error[uninitialized]
}

CASE(CopyOfWhatNothingWrote) {
  int* from = sycl::malloc_device<int>(8, q);
  int* to = Zeros(9, q, alloc::device);
  q.copy(from, to, 8, q.memset(from, 0, (8 - bug) * sizeof(int))).wait();
  q.single_task([=] { to[8] = to[7]; });  // error[uninitialized]
}

CASE(HalfTheTileIsLoaded) {
  int* out = Zeros(128, q);
  WithTiles(q, [=](Item it, int l, int* tile, int*) {
    if (!bug || l < 32 || it.get_group(0) == 0) tile[l] = l;
    it.barrier();
    out[it.get_global_id(0)] = tile[63 - l];  // error[uninitialized]
  });
}

CASE(CounterNeverCleared) {
  int* p = bug ? sycl::malloc_device<int>(1, q) : Zeros(1, q, alloc::device);
  q.parallel_for(8, [=](size_t) {
    Atomic(*p).fetch_add(1);  // error[uninitialized]
  });
}

CASE(BufferNeverWritten) {
  int* out = Zeros(1, q);
  int initial = 0;
  sycl::buffer<int> buffer = bug ? sycl::buffer<int>(1) : sycl::buffer<int>(&initial, 1);
  q.submit([&](sycl::handler& h) {
    const sycl::accessor a(buffer, h, sycl::read_only);
    h.single_task([=] { *out = a[0]; });  // error[uninitialized]
  });
}

CASE(VectorDataInKernel) {
  std::vector<int> ordinary(4);
  int* p = bug ? ordinary.data() : Zeros(4, q);
  q.single_task([=] { p[1] = 1; }).wait();  // error[host-pointer]
}

CASE(StackVariableInKernel) {
  int ordinary = 0;
  int* out = Zeros(2, q);
  const int* p = bug ? &ordinary : out + 1;
  q.single_task([=] { *out = *p; }).wait();  // error[host-pointer]
}

int global_table[4] = {1, 2, 3, 4};

CASE(GlobalArrayInKernel) {
  int* out = Zeros(4, q);
  const int* p = bug ? global_table : out;
  q.single_task([=] { *out = p[2]; });  // error[host-pointer]
}

CASE(PointerInsideUsm) {
  int ordinary = 0;
  int** table = Zeros<int*>(1, q);
  *table = bug ? &ordinary : Zeros(1, q);
  q.single_task([=] { **table = 1; }).wait();  // error[host-pointer]
}

CASE(HostWritesDeviceMemory) {
  int* p = sycl::malloc<int>(4, q, bug ? alloc::device : alloc::shared);  // also
  p[0] = 1;                                                               // error[device-pointer]
}

CASE(HostMemcpyFromDeviceMemory) {
  int* p = Zeros(64, q, bug ? alloc::device : alloc::host);
  std::memcpy(Zeros(64, q), p, 200 + bug);  // error[device-pointer]
}

CASE(AnotherDevicesMemory) {  // with SYCLEMU_DEVICE=pvc,pvc
  sycl::queue other(sycl::device::get_devices()[bug]);
  int* p = sycl::malloc_device<int>(4, q);
  other.single_task([=] { *p = 1; }).wait();  // error[device-pointer]
}

CASE(AtomicOnHostUsm) {
  int* p = Zeros(1, q, bug ? alloc::host : alloc::shared);
  q.single_task([=] {
    Atomic(*p).fetch_add(1);  // error[unsupported]
  });
}

CASE(AtomicFlagInHostUsmOnArc) {  // with SYCLEMU_DEVICE=dg2
  int* p = Zeros(1, q, bug ? alloc::host : alloc::device);
  q.single_task([=] { Atomic(*p).store(1); });  // error[unsupported]
}

constexpr int kTable[4] = {1, 2, 3, 4};
constexpr const char* kWords[2] = {"zero", "one"};
sycl::ext::oneapi::experimental::device_global<int> on_device;

CASE(CapturedPointerToConstant) {  // says in a constant of the host
  int* out = Zeros(8, q);
  const int* volatile chosen = bug ? kTable : out + 4;
  const int* table = chosen;
  q.parallel_for(3, [=](size_t i) { out[i] = table[i + 1]; });  // error[host-pointer]
}

CASE(ClassPassedByValue) {
  auto* p = Zeros<sycl::float4>(8 - bug, q);
  auto* out = Zeros<float>(8, q);
  q.parallel_for(8, [=](size_t i) { out[i] = sycl::length(p[i]); });  // error[out-of-bounds]
}

struct Large {
  int values[16];
};

[[gnu::noinline]] static int Last(Large large) { return large.values[15]; }

CASE(LargeClassPassedByValue) {
  auto* p = Zeros<Large>(2 - bug, q);
  int* out = Zeros(1, q);
  q.single_task([=] { *out = Last(p[1]); });  // error[out-of-bounds] in a callee
}

CASE(ConstantsClosuresAndPrivateArrays) {
  int* out = Zeros(4, q);
  const std::array<int, 4> captured = {5, 6, 7, 8};
  q.parallel_for(sycl::nd_range<1>(4, 4), [=](Item it) {
    const size_t i = it.get_local_id(0);
    int own[4];
    std::iota(own, own + 4, 0);
    it.barrier();
    out[i] = kTable[i] + kWords[i % 2][i % 3] + captured[i] + own[i] + on_device;
  });
}

CASE(WorkGroupStatic) {
  q.parallel_for(sycl::nd_range<1>(2, 1), [=](Item) {
    static sycl::ext::oneapi::experimental::work_group_static<int> shared;
    shared = 1;
  });
}

CASE(PaddingIsCopied) {
  struct Padded {
    int small;
    double large;
  };
  Padded* p = sycl::malloc_device<Padded>(3, q);
  q.single_task([=] { p->small = 1, p->large = 2; }).wait();
  q.single_task([=] {
    p[1] = p[0];
    Padded copy = p[0];
    copy.large += ++copy.small;
    p[2] = copy;
  });
}

CASE(UnusedMembersAreCopied) {
  struct Shape {
    int kind;
    float width, height, depth;
  };
  auto* shapes = sycl::malloc_device<Shape>(2, q);
  auto* maybe = sycl::malloc_device<std::optional<double>>(1, q);
  auto* points = sycl::malloc_device<sycl::float3>(2, q);
  double* out = Zeros<double>(1, q);
  const sycl::event made = q.single_task([=] {
    shapes->kind = 0;
    new (maybe) std::optional<double>;
    points->x() = points->y() = points->z() = 1;
  });
  q.single_task(made, [=] {
    const Shape shape = shapes[0];
    const std::optional<double> value = *maybe;
    sycl::float3 point = points[0];
    *out = (shape.kind != 0 ? shape.width + shape.height : 0) + value.value_or(1) + ++point.x();
    shapes[1] = shape;
    points[1] = point;
  });
}

CASE(ExclusiveScanLeavesOutItsLastElement) {
  int* p = sycl::malloc_device<int>(9, q);
  q.fill(p, 1, 8).wait();
  q.parallel_for(sycl::nd_range<1>(4, 4), [=](Item it) {
    sycl::joint_exclusive_scan(it.get_group(), p, p + 9, p, sycl::plus<>());
  });
}

CASE(ExchangeStoresTheFirstValue) {
  int* p = sycl::malloc_device<int>(1, q);
  q.single_task([=] { Atomic(*p).exchange(1); });
}

CASE(KernelPrints) {
  q.single_task([=] { sycl::ext::oneapi::experimental::printf("%d\n", bug); });
}

CASE(BitFieldsAreSet) {  // needs bit-fields told apart
  struct Flags {
    unsigned on : 1, off : 1, level : 5, rest : 20;
  };
  Flags* p = sycl::malloc_device<Flags>(3 * 128, q);
  WithTiles(q, [=](Item it, int l, int* tile, int*) {
    Flags* own = p + 3 * it.get_global_id(0);
    own[0].on = 1;
    own[1].off = 0;
    own[2].level = l + 1;
    reinterpret_cast<Flags*>(tile)[l].rest = own[2].level;
  });
}

CASE(PoisonWrittenOnPurpose) {
  auto* p = sycl::malloc_device<unsigned char>(2, q);
  q.memset(p, 0xa5, 1).wait();
  q.single_task([=] { p[1] = p[0]; });
}
