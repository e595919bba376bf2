#pragma once

#include <cstdint>

#include "runtime/intrinsics/attributes.h"

namespace sycl::ext::intel::experimental::esimd {

// A float with ten bits of fraction, as dpas reads it. Conversion drops the other thirteen.
class tfloat32 {
 public:
  static constexpr uint32_t kKeptBits = 0xffffe000;

  tfloat32() = default;
  SYCLEMU_INLINE constexpr tfloat32(float value) : bits_(from_float(value)) {}

  SYCLEMU_INLINE constexpr operator float() const { return to_float(bits_); }
  constexpr uint32_t raw() const { return bits_; }

  static SYCLEMU_INLINE constexpr uint32_t from_float(float value) {
    return __builtin_bit_cast(uint32_t, value) & kKeptBits;
  }
  static SYCLEMU_INLINE constexpr float to_float(uint32_t bits) {
    return __builtin_bit_cast(float, (bits & kKeptBits));
  }

  friend constexpr tfloat32 operator-(tfloat32 value) { return -static_cast<float>(value); }

 private:
  uint32_t bits_;
};

}  // namespace sycl::ext::intel::experimental::esimd
