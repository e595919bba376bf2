// The atomic operations as LSC messages number them.
#pragma once

#include <cstdint>

namespace sycl::ext::intel::esimd::native::lsc {

enum class atomic_op : uint8_t {
  inc = 8,
  dec,
  load,
  store,
  add,
  sub,
  smin,
  smax,
  umin,
  umax,
  cmpxchg,
  fadd,
  fsub,
  fmin,
  fmax,
  fcmpxchg,
  bit_and,
  bit_or,
  bit_xor,
};

}  // namespace sycl::ext::intel::esimd::native::lsc
