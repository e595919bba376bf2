// The enumerations of the experimental memory operations.
#pragma once

#include <cstdint>
#include <sycl/ext/intel/esimd/common.hpp>
#include <sycl/ext/intel/esimd/detail/memory_operands.hpp>

namespace sycl::ext::intel::experimental::esimd {

using intel::esimd::cache_hint;
using intel::esimd::detail::lsc_data_size;

enum class split_barrier_action : uint8_t { wait, signal };

}  // namespace sycl::ext::intel::experimental::esimd

// These operations are other spellings of the supported ones.
namespace sycl::ext::intel::experimental::esimd::detail {

namespace core = intel::esimd::detail;
using core::CallSite;
using core::IfMemory;
using core::None;

}  // namespace sycl::ext::intel::experimental::esimd::detail
