// The enumerations of ESIMD's memory operations.
#pragma once

#include <cstdint>
#include <sycl/ext/intel/esimd/detail/basics.hpp>
#include <sycl/ext/intel/esimd/memory_properties.hpp>
#include <sycl/ext/intel/esimd/native/common.hpp>

namespace sycl::ext::intel::esimd {

enum class atomic_op : uint8_t {
  add,
  sub,
  inc,
  dec,
  umin,
  umax,
  xchg,
  cmpxchg,
  bit_and,
  bit_or,
  bit_xor,
  smin,
  smax,
  fmax = 16,
  fmin,
  fcmpxchg,
  fadd,
  fsub,
  load,
  store,
  fcmpwr = fcmpxchg,
};

enum class rgba_channel : uint8_t { R, G, B, A };

// A bit for each channel, R lowest.
enum class rgba_channel_mask : uint8_t {
  R = 1,
  G,
  GR,
  B,
  BR,
  BG,
  BGR,
  A,
  AR,
  AG,
  AGR,
  AB,
  ABR,
  ABG,
  ABGR,
};

constexpr int is_channel_enabled(rgba_channel_mask mask, rgba_channel channel) {
  return static_cast<int>(mask) >> static_cast<int>(channel) & 1;
}

constexpr int get_num_channels_enabled(rgba_channel_mask mask) {
  return __builtin_popcount(static_cast<unsigned>(mask));
}

enum class fence_scope : uint8_t { group, local, tile, gpu, gpus, system, system_acquire };
enum class fence_flush_op : uint8_t { none, evict, invalidate, clean = 4 };
enum class memory_kind : uint8_t { global, image = 2, local };

enum fence_mask : uint8_t {
  global_coherent_fence = 1,
  l2_flush_instructions = 2,
  l2_flush_texture_data = 4,
  l2_flush_constant_data = 8,
  l2_flush_rw_data = 16,
  local_barrier = 32,
  l1_flush_ro_data = 64,
};

enum class raw_send_eot : uint8_t { not_eot, eot };
enum class raw_send_sendc : uint8_t { not_sendc, sendc };

using SurfaceIndex = unsigned;

namespace detail {

// How wide an element is in memory. u8u32 and u16u32 widen it with zeros in the register.
enum class lsc_data_size : uint8_t { default_size, u8, u16, u32, u64, u8u32, u16u32, u16u32h };

}  // namespace detail
}  // namespace sycl::ext::intel::esimd
