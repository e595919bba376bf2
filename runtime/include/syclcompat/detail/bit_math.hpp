#pragma once

#include <cstdint>
#include <sycl/builtins.hpp>
#include <type_traits>

namespace syclcompat {
namespace detail {

// The part of a bit field that lies inside a `T`.
template <typename T>
struct BitField {
  static constexpr uint32_t kWidth = 8 * sizeof(T);

  BitField(uint32_t first, uint32_t count)
      : start(sycl::min(first, kWidth)), length(sycl::min(count, kWidth - start)) {}

  uint32_t start;
  uint32_t length;
};

}  // namespace detail

// Extracts a field, extending its sign if `T` has one. Bits beyond the top repeat that sign.
template <typename T>
T bfe_safe(T source, uint32_t bit_start, uint32_t num_bits) {
  static_assert(std::is_integral_v<T>, "bfe_safe takes an integer");
  const detail::BitField<T> field(bit_start, num_bits);
  if (field.length == 0) return num_bits != 0 && source < T{0} ? static_cast<T>(-1) : T{0};
  const uint64_t at_top = static_cast<uint64_t>(source) << (64 - field.start - field.length);
  return static_cast<T>(static_cast<sycl::detail::Widest<T>>(at_top) >> (64 - field.length));
}

// `y` with a field replaced by the low bits of `x`.
template <typename T>
T bfi_safe(T x, T y, uint32_t bit_start, uint32_t num_bits) {
  static_assert(std::is_unsigned_v<T>, "bfi_safe takes unsigned integers");
  const detail::BitField<T> field(bit_start, num_bits);
  if (field.length == 0) return y;
  const uint64_t mask = ~uint64_t{0} >> (64 - field.length) << field.start;
  return sycl::bitselect(y, static_cast<T>(uint64_t{x} << field.start), static_cast<T>(mask));
}

// Shifts of the 64 bits high:low. The `c` forms limit the count to 32; the others take it
// modulo 32.
inline unsigned funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return shift >= 32 ? low : high << shift | low >> 1 >> (31 - shift);
}
inline unsigned funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
  return shift >= 32 ? high : funnelshift_lc(low, high, 32 - shift);
}
inline unsigned funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return funnelshift_lc(low, high, shift % 32);
}
inline unsigned funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return funnelshift_rc(low, high, shift % 32);
}

}  // namespace syclcompat
