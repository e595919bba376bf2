#pragma once

#include <array>
#include <type_traits>

namespace sycl {

#define SYCLEMU_ASPECTS(X)               \
  X(cpu)                                 \
  X(gpu)                                 \
  X(accelerator)                         \
  X(custom)                              \
  X(emulated)                            \
  X(host_debuggable)                     \
  X(fp16)                                \
  X(fp64)                                \
  X(atomic64)                            \
  X(image)                               \
  X(online_compiler)                     \
  X(online_linker)                       \
  X(queue_profiling)                     \
  X(usm_device_allocations)              \
  X(usm_host_allocations)                \
  X(usm_atomic_host_allocations)         \
  X(usm_shared_allocations)              \
  X(usm_atomic_shared_allocations)       \
  X(usm_system_allocations)              \
  X(ext_intel_pci_address)               \
  X(ext_intel_gpu_eu_count)              \
  X(ext_intel_gpu_eu_simd_width)         \
  X(ext_intel_gpu_slices)                \
  X(ext_intel_gpu_subslices_per_slice)   \
  X(ext_intel_gpu_eu_count_per_subslice) \
  X(ext_intel_gpu_hw_threads_per_eu)     \
  X(ext_intel_max_mem_bandwidth)         \
  X(ext_intel_device_info_uuid)          \
  X(ext_intel_device_id)                 \
  X(ext_intel_free_memory)               \
  X(ext_intel_memory_clock_rate)         \
  X(ext_intel_memory_bus_width)          \
  X(ext_intel_esimd)                     \
  X(ext_intel_matrix)                    \
  X(ext_intel_legacy_image)              \
  X(ext_oneapi_native_assert)            \
  X(ext_oneapi_bfloat16_math_functions)  \
  X(ext_oneapi_srgb)                     \
  X(ext_oneapi_bindless_images)          \
  X(ext_oneapi_ballot_group)             \
  X(ext_oneapi_fixed_size_group)         \
  X(ext_oneapi_opportunistic_group)      \
  X(ext_oneapi_tangle_group)             \
  X(ext_oneapi_fragment)                 \
  X(ext_oneapi_chunk)                    \
  X(ext_oneapi_tangle)                   \
  X(ext_oneapi_queue_profiling_tag)      \
  X(ext_oneapi_graph)                    \
  X(ext_oneapi_limited_graph)            \
  X(ext_oneapi_virtual_mem)              \
  X(ext_oneapi_async_memory_alloc)

// There are at most 64: kernels hold the ones that they need as bits.
enum class aspect {
#define SYCLEMU_ENUMERATOR(name) name,
  SYCLEMU_ASPECTS(SYCLEMU_ENUMERATOR)
#undef SYCLEMU_ENUMERATOR
};

namespace detail {
#define SYCLEMU_NAME(name) #name,
inline constexpr std::array kAspectNames = {SYCLEMU_ASPECTS(SYCLEMU_NAME)};
#undef SYCLEMU_NAME
}  // namespace detail

// The device is chosen at run time, so little is known while compiling.
template <aspect Aspect>
struct any_device_has : std::true_type {};
template <aspect Aspect>
struct all_devices_have : std::false_type {};

template <aspect Aspect>
inline constexpr bool any_device_has_v = any_device_has<Aspect>::value;
template <aspect Aspect>
inline constexpr bool all_devices_have_v = all_devices_have<Aspect>::value;

}  // namespace sycl
