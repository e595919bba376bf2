// What SYCL leaves undefined, and a CPU would let pass. These need --check.
#include <array>
#include <cstring>
#include <memory>
#include <vector>

#include "planted.h"

using Space = sycl::access::address_space;
template <Space S>
using AtomicIn = sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device, S>;

// Alignment.

CASE(MisalignedScalar) {
  char* p = Zeros<char>(16, q);
  q.single_task([=] { *reinterpret_cast<int*>(p + 4 + bug) = 1; });  // error[misaligned]
}

CASE(MisalignedVecIsCopied) {  // device pass only
  auto* p = Zeros<float>(16, q);
  auto* out = Zeros<sycl::float4>(1, q);
  q.single_task(
      [=] { *out = *reinterpret_cast<sycl::float4*>(p + 4 + bug); });  // error[misaligned]
}

CASE(MisalignedVecIsAnOperand) {  // device pass only
  auto* p = Zeros<float>(16, q);
  q.single_task([=] { *reinterpret_cast<sycl::float2*>(p + 2 + bug) *= 2; });  // error[misaligned]
}

// Memory that is another's.

CASE(UsmOfAnotherContext) {
  const sycl::context context = bug ? sycl::context(q.get_device()) : q.get_context();
  int* p = sycl::malloc_device<int>(1, q.get_device(), context);  // also
  q.single_task([=] { *p = 1; });                                 // error[wrong-context]
}

CASE(WriteThroughAReadAccessor) {
  sycl::buffer<int> buffer(1);
  q.submit([&](sycl::handler& h) {
    const sycl::accessor a(buffer, h, sycl::read_only);
    if (!bug) buffer.get_access(h);
    h.single_task([=] { const_cast<int&>(a[0]) = 1; });  // error[read-only]
  });
}

CASE(MemcpyInKernelOverlaps) {
  char* p = Zeros<char>(64, q);
  q.single_task([=] { std::memcpy(p + 24, p, 24 + bug); });  // error[overlapping-copy]
}

static void Increment(sycl::queue& q, sycl::buffer<int>& buffer) {
  q.submit([&](sycl::handler& h) {
     const sycl::accessor a(buffer, h);
     h.single_task([=] { ++a[0]; });
   }).wait();
}

CASE(ResultIsReadWhileItsBufferLives) {
  int* out = Zeros(2, q);
  std::vector<int> data(2);
  sycl::buffer<int> buffer(data);
  Increment(q, buffer);
  out[1] = data[1];                                         // No kernel has changed this one.
  out[0] = bug ? data[0] : sycl::host_accessor(buffer)[0];  // error[buffer-host-data]
}

CASE(InputIsChangedWhileItsBufferLives) {
  std::vector<int> data(1);
  sycl::buffer<int> buffer(data);
  Increment(q, buffer);
  if (bug) data[0] = 5;  // warning[buffer-host-data]
  if (!bug) sycl::host_accessor{buffer}[0] = 5;
  Increment(q, buffer);
}

CASE(HostAccessorOutlivesASubmission) {
  std::vector<int> data(1);
  sycl::buffer<int> buffer(data);
  Increment(q, buffer);
  const sycl::host_accessor on_host(buffer);
  q.submit([&](sycl::handler& h) { h.fill(sycl::accessor(buffer, h), 7); });
  ++on_host[0];
}

CASE(SourceChangesInFlight) {  // says the copy reads that memory
  int* p = Zeros(2, q);
  std::vector<int> source(1);
  for (int i = 0; i < 2; ++i) {
    source[0] = i;                    // error[missing-wait]
    q.copy(source.data(), p + i, 1);  // also
    if (!bug) q.wait();
  }
  q.wait();
}

CASE(SourceIsFreedInFlight) {  // device pass only
  int* p = Zeros(64, q);
  auto source = std::make_unique<std::vector<int>>(64);
  q.copy(source->data(), p, 64);  // also
  if (!bug) q.wait();
  source.reset();  // error[missing-wait]
}

[[gnu::noinline]] static void Upload(sycl::queue& q, int* to, bool waits) {
  const int source[4] = {1, 2, 3, static_cast<int>(waits)};
  q.copy(source, to, 4);
  if (waits) q.wait();
}

CASE(SourceLeavesItsScopeInFlight) {  // device pass only
  Upload(q, Zeros(4, q), bug == 0);   // error[missing-wait] in a callee
}

// Private variables.

CASE(AccumulatorsAreNotCleared) {  // device pass only
  int* out = Zeros(1, q);
  q.single_task([=] {
    int sums[4];
    for (int k = 0; k < 4 - bug; ++k) sums[k] = 0;
    for (int k = 0; k < 4; ++k) sums[k] += k;  // error[uninitialized]
    *out = sums[3];
  });
}

CASE(VariableIsSetInOneBranch) {  // device pass only
  int* out = Zeros(8, q);
  q.parallel_for(8, [=](size_t i) {
    short value;
    if (i < 8U - bug) value = 1;  // NOLINT(clang-diagnostic-sometimes-uninitialized)
    out[i] = value;               // error[uninitialized]
  });
}

CASE(StdArrayIsNotCleared) {  // device pass only
  auto* out = Zeros<float>(1, q);
  q.single_task([=] {
    std::array<float, 4> sums;
    if (!bug) sums.fill(0);
    for (float& sum : sums) sum += 1;  // error[uninitialized]
    *out = sums[2];
  });
}

CASE(UnsetValuesAreOnlyPassedOn) {
  struct Result {
    int kind, value;
    unsigned on : 1, off : 1;
  };
  int* out = Zeros(1, q);
  q.single_task([=] {
    const auto make = [](int kind) {
      Result result;
      result.kind = kind;
      result.on = 1;
      return result;
    };
    *out = make(bug).kind;
  });
}

CASE(PrivateArrayOverrun) {  // device pass only
  int* out = Zeros(1, q);
  q.single_task([=] {
    int own[4] = {};
    for (int k = 0; k < 4 + bug; ++k) own[k] = k;  // error[out-of-bounds]
    *out = own[3];
  });
}

static void Count(int* to, int count) {
  for (int k = 0; k < count; ++k) to[k] = k;
}

CASE(PrivateArrayOverrunInAHelper) {  // device pass only
  int* out = Zeros(1, q);
  q.single_task([=] {
    int own[3];
    Count(own, 3 + bug);  // error[out-of-bounds] in a callee
    *out = own[2];
  });
}

// Atomics.

CASE(GlobalAtomicOnLocalMemory) {
  int* p = Zeros(1, q);
  WithTiles(q, [=](Item, int l, int* tile, int*) {
    AtomicIn<Space::global_space>(bug ? tile[l] : *p).store(1);  // error[address-space]
  });
}

CASE(LocalAtomicOnGlobalMemory) {
  int* p = Zeros(1, q);
  WithTiles(q, [=](Item, int l, int* tile, int*) {
    AtomicIn<Space::local_space>(bug ? *p : tile[l]).store(1);  // error[address-space]
  });
}

CASE(AtomicOnAPrivateVariable) {
  int* p = Zeros(1, q);
  q.single_task([=] {
    int own = 0;
    Atomic(bug ? own : *p).store(1);  // warning[address-space]
  });
}

CASE(SpinOnAVolatile) {  // with SYCLEMU_CHECKS=data-race=off
  volatile int* flag = Zeros(1, q);
  q.parallel_for(sycl::nd_range<1>(2, 1), [=](Item it) {
    if (it.get_global_id(0) == 1U + bug) *flag = 1;
    while (*flag == 0) continue;  // error[deadlock]
  });
}

// Groups.

CASE(ButterflyAssumesMoreLanes) {  // with SYCLEMU_SUB_GROUP_SIZE=16
  WithTiles(q, [=](Item it, int l, int*, int*) {
    sycl::permute_group_by_xor(it.get_sub_group(), l, bug ? 16 : 8);  // warning[group-argument]
  });
}

CASE(ShiftAssumesMoreLanes) {  // with SYCLEMU_SUB_GROUP_SIZE=16
  WithTiles(q, [=](Item it, int l, int*, int*) {
    sycl::shift_group_left(it.get_sub_group(), l, bug ? 16 : 8);  // warning[group-argument]
  });
}

CASE(BroadcastFromOutsideTheGroup) {
  WithTiles(q, [=](Item it, int l, int*, int*) {
    sycl::group_broadcast(it.get_group(), l, 63 + bug);  // error[group-argument]
  });
}

CASE(InitialValueIsNotUniform) {  // says `init`
  WithTiles(q, [=](Item it, int l, int*, int*) {
    sycl::reduce_over_group(it.get_group(), 1, l * bug, sycl::plus<>());  // warning[group-argument]
  });
}

CASE(RangeIsNotUniform) {  // says `last - first`
  int* p = Zeros(128, q);
  WithTiles(q, [=](Item it, int l, int*, int*) {
    int* const last = p + 1 + l * bug;
    sycl::joint_reduce(it.get_group(), p, last, sycl::plus<>());  // error[group-argument]
  });
}

static int SumOverGroup(Item it, int x) {
  return sycl::reduce_over_group(it.get_group(), x, sycl::plus<>());
}

CASE(SubGroupsCallOneHelperFromTwoBranches) {  // device pass only
  WithTiles(q, [=](Item it, int l, int* tile, int*) {
    const bool first = !bug || l < 32;
    if (first) tile[l] = SumOverGroup(it, 1);
    if (!first) tile[l] = SumOverGroup(it, 2);  // warning[divergent-barrier] in a callee
  });
}

CASE(LanesCallOneHelperFromTwoBranches) {  // device pass only
  WithTiles(q, [=](Item it, int l, int* tile, int*) {
    const bool first = !bug || l < 8;
    if (first) tile[l] = SumOverGroup(it, 1);
    if (!first) tile[l] = SumOverGroup(it, 2);  // error[divergent-barrier] in a callee
  });
}
