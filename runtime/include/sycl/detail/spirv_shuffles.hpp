// The SPIR-V shuffles that code migrated from CUDA declares and calls, for `__shfl_sync` and its
// kin.
#pragma once

#include <cstdint>
#include <sycl/ext/oneapi/free_function_queries.hpp>
#include <sycl/group_algorithm.hpp>

// NOLINTBEGIN(bugprone-reserved-identifier)
namespace __spv {
struct Scope {
  enum Flag : uint32_t { CrossDevice, Device, Workgroup, Subgroup, Invocation };
};
}  // namespace __spv

// SPIR-V allows these no scope but the sub-group.
#define SYCLEMU_SHUFFLE(name, algorithm)                                                           \
  template <typename T>                                                                            \
  T __spirv_GroupNonUniform##name(__spv::Scope::Flag /*scope*/, T value, unsigned lane) noexcept { \
    return sycl::algorithm(sycl::ext::oneapi::this_work_item::get_sub_group(), value, lane);       \
  }
SYCLEMU_SHUFFLE(Shuffle, select_from_group)
SYCLEMU_SHUFFLE(ShuffleXor, permute_group_by_xor)
SYCLEMU_SHUFFLE(ShuffleUp, shift_group_right)
SYCLEMU_SHUFFLE(ShuffleDown, shift_group_left)
#undef SYCLEMU_SHUFFLE
// NOLINTEND(bugprone-reserved-identifier)
