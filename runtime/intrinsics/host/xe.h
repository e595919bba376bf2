// What compiler/passes/xe/ makes kernels call in place of Xe's built-ins and inline vISA. It knows
// these functions by their symbols. simd/xe/ defines those without a body. Each `site` is a
// CallSite's location.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/work_item.h"

namespace syclemu::xe {

// A lane's part in each half of a split barrier, whose `scope` is SPIR-V's. These may suspend it.
void ArriveAtBarrier(int scope, const void* site);
void WaitAtBarrier(int scope, const void* site);

}  // namespace syclemu::xe

namespace syclemu::intrinsics::host {

// A Combine, for the contributions that simd/xe/program.h describes.
void RunXeProgram(void* const* contributions, uint32_t count);

void PrefetchBlocks(const void* site);

// The address of one lane's part of an SLM message.
std::byte* ReachLocalMemory(uint32_t offset, uint32_t bytes, uint32_t alignment, uint32_t stores,
                            const void* site);

// These take and give bits.
uint32_t RoundToBfloat16(uint32_t value);
uint32_t RoundToTf32(uint32_t value);

#ifdef __SYCL_DEVICE_ONLY__
// Clang must emit these, though nothing calls them yet.
#define SYCLEMU_FOR_THE_PASS [[clang::sycl_external, gnu::used]] SYCLEMU_INLINE

SYCLEMU_FOR_THE_PASS void MeetToRun(const void* site, void* contribution) noexcept {
  Meet(Members::SubGroup(), {site}, &RunXeProgram, contribution);
}

SYCLEMU_FOR_THE_PASS void MeetToOrder(const void* site) noexcept {
  Barrier(Members::SubGroup(), {site});
}

SYCLEMU_FOR_THE_PASS void MeetToArrive(int scope, const void* site) noexcept {
  MeetToOrder(site);
  xe::ArriveAtBarrier(scope, site);
}

SYCLEMU_FOR_THE_PASS void MeetToWait(int scope, const void* site) noexcept {
  xe::WaitAtBarrier(scope, site);
  MeetToOrder(site);
}

#undef SYCLEMU_FOR_THE_PASS
#endif

}  // namespace syclemu::intrinsics::host
