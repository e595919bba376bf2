// Arithmetic on sizes that users give, and their spelling in messages.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "runtime/backend/extent_text.h"
#include "runtime/backend/kernel.h"

namespace syclemu::runtime {

// What a product that does not fit becomes. It is over every limit.
inline constexpr size_t kOverflow = SIZE_MAX;

inline size_t SaturatingProduct(size_t a, size_t b) {
  size_t product = 0;
  return __builtin_mul_overflow(a, b, &product) ? kOverflow : product;
}

inline size_t SaturatingSum(size_t a, size_t b) { return a > kOverflow - b ? kOverflow : a + b; }

inline size_t SaturatingProduct(const backend::Extent& size, size_t element_size = 1) {
  return SaturatingProduct(SaturatingProduct(size[0], size[1]),
                           SaturatingProduct(size[2], element_size));
}

inline std::string SpellCount(size_t count) {
  return count == kOverflow ? "2^64 - 1 or more" : std::to_string(count);
}

}  // namespace syclemu::runtime
