// Bugs in kernels on Xe's built-ins that need --check.
#ifdef SYCLEMU_HAS_DEVICE_PASS
#include "planted.h"

using Rows = int __attribute__((ext_vector_type(8)));
using Position = int __attribute__((ext_vector_type(2)));

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
void intel_sub_group_2d_block_read_32b_8r16x1c(void*, int, int, int, Position, void*);
void intel_sub_group_2d_block_write_32b_8r16x1c(void*, int, int, int, Position, void*);
void __spirv_ControlBarrierArriveINTEL(int, int, int);
void __spirv_ControlBarrierWaitINTEL(int, int, int);
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

#define LOAD(p, height, y, to) \
  intel_sub_group_2d_block_read_32b_8r16x1c(p, 64, height, 64, Position{0, y}, to)
#define STORE(p, height, y, from) \
  intel_sub_group_2d_block_write_32b_8r16x1c(p, 64, height, 64, Position{0, y}, from)

template <class Kernel>
void InTwoSubGroups(sycl::queue& q, Kernel kernel) {
  q.parallel_for(sycl::nd_range<1>(32, 32), [=](Item it) [[sycl::reqd_sub_group_size(16)]] {
     kernel(static_cast<int>(it.get_local_id(0)));
   }).wait();
}

CASE(SubGroupsSurfaceTallerThanItsMemory) {  // device pass only
  int* p = Zeros(16 * 7, q);
  InTwoSubGroups(q, [=](int) {
    Rows rows;
    LOAD(p, 7 + bug, 0, &rows);  // error[out-of-bounds]
  });
}

CASE(SubGroupLoadsAnUnwrittenBlock) {  // device pass only
  int* p = bug ? sycl::malloc_device<int>(128, q) : Zeros(128, q);
  InTwoSubGroups(q, [=](int) {
    Rows rows;
    LOAD(p, 8, 0, &rows);  // error[uninitialized]
  });
}

CASE(SubGroupsStoreOverlappingBlocks) {  // device pass only
  int* p = Zeros(256, q);
  InTwoSubGroups(q, [=](int id) {
    Rows rows = id + 1;
    STORE(p, 16, id / 16 * (8 - bug), &rows);  // error[data-race]
  });
}

CASE(BlockFollowsWhatItsOwnLanesWrote) {  // device pass only
  int* p = Zeros(256, q);
  InTwoSubGroups(q, [=](int id) {
    int& own = p[id / 16 * 128 + id % 16];
    own = id;
    Rows rows;
    LOAD(p, 16, id / 16 * 8, &rows);
    own = rows[0] + 1;
  });
}

CASE(WriteAfterArrivingAtASplitBarrier) {  // device pass only
  int* p = Zeros(64, q);
  InTwoSubGroups(q, [=](int id) {
    if (!bug) p[id] = 1;
    __spirv_ControlBarrierArriveINTEL(2, 2, 0x204);
    if (bug) p[id] = 1;
    __spirv_ControlBarrierWaitINTEL(2, 2, 0x202);
    p[32 + id] = p[31 - id];  // error[data-race]
  });
}
#endif
