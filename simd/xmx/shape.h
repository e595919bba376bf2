// The operands of one dpas.
#pragma once

#include <sycl/ext/intel/esimd/xmx/common.hpp>

namespace syclemu::xmx {

using Format = sycl::ext::intel::esimd::xmx::dpas_argument_type;

// Zero for a format that no GPU has.
constexpr int BitsOf(Format format) {
  if (format == Format::u2 || format == Format::s2) return 2;
  if (format == Format::u4 || format == Format::s4) return 4;
  if (format == Format::u8 || format == Format::s8) return 8;
  if (format == Format::bf16 || format == Format::fp16) return 16;
  return format == Format::tf32 ? 32 : 0;
}

constexpr bool IsInteger(Format format) { return BitsOf(format) <= 8; }

constexpr bool IsSigned(Format format) {
  return format == Format::s2 || format == Format::s4 || format == Format::s8;
}

// K, the length of each dot product.
constexpr int DepthOf(Format a, Format b) {
  const int widest = BitsOf(a) > BitsOf(b) ? BitsOf(a) : BitsOf(b);
  return widest <= 4 ? 64 : 256 / widest;
}

inline constexpr int kMaxRows = 8;
inline constexpr int kMaxColumns = 16;
inline constexpr int kMaxDepth = 64;

struct Shape {
  Format a;
  Format b;
  int rows;
  int columns;
};

}  // namespace syclemu::xmx
