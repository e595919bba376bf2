// Where the elements of 2D blocks lie in registers, and which shapes a GPU has.
#pragma once

namespace sycl::ext::intel::esimd::detail {

inline constexpr int kMaxBlockRowBytes = 64;
inline constexpr int kMaxBlockHeight = 32;
inline constexpr int kMaxBlockBytes = kMaxBlockRowBytes * kMaxBlockHeight;

// VNNI packs each column's elements from consecutive rows into a dword.
enum class Arrangement { kPlain, kTransposed, kVnni };

constexpr int RoundUpToPowerOfTwo(int value) {
  int power = 1;
  while (power < value) power *= 2;
  return power;
}

// `count` blocks that lie side by side in memory. Sizes are in elements.
struct BlockShape {
  constexpr bool IsTransposed() const { return arrangement == Arrangement::kTransposed; }
  constexpr bool IsVnni() const { return arrangement == Arrangement::kVnni; }
  // How many rows of memory make one row in registers.
  constexpr int Packing() const { return IsVnni() && element_bytes < 4 ? 4 / element_bytes : 1; }
  constexpr int Rows() const {
    return IsTransposed() ? width : (height + Packing() - 1) / Packing();
  }
  constexpr int RowStride() const {
    const int length = IsTransposed() ? height : width * Packing();
    return padded ? RoundUpToPowerOfTwo(length) : length;
  }
  constexpr int BlockStride() const {
    const int unit = padded ? 64 / element_bytes : 1;
    return (RowStride() * Rows() + unit - 1) / unit * unit;
  }
  constexpr int Elements() const { return BlockStride() * count; }

  int element_bytes;
  int width;
  int height;
  int count;
  Arrangement arrangement;
  // The hardware pads rows to a power of two and blocks to 64 bytes.
  bool padded;
};

// Expands RULE(condition, message) for each rule about a BlockShape. It is a macro because
// static_assert needs each message as a literal.
#define SYCLEMU_BLOCK_RULES(RULE, shape, is_store)                                                \
  RULE((shape).width >= 1 && (shape).height >= 1,                                                 \
       "A 2D block's width and height must be positive");                                         \
  RULE((shape).width*(shape).element_bytes % 4 == 0, "A 2D block's rows must be whole dwords");   \
  RULE((shape).width*(shape).count*(shape).element_bytes <= 64,                                   \
       "2D blocks must together be at most 64 bytes wide");                                       \
  RULE((shape).height <= 32, "A 2D block must be at most 32 rows high");                          \
  RULE(((shape).count == 1 || (shape).count == 2 || (shape).count == 4) &&                        \
           (shape).count * (shape).element_bytes <= 8,                                            \
       "The number of 2D blocks must be 1, 2 or 4, and at most 8 / sizeof(T)");                   \
  RULE(!(is_store) || ((shape).height <= 8 && (shape).count == 1),                                \
       "A 2D store takes one block of at most 8 rows");                                           \
  RULE(!(shape).IsTransposed() || ((shape).element_bytes >= 4 && (shape).count == 1),             \
       "A transposed 2D load takes one block of 4- or 8-byte elements");                          \
  RULE(!(shape).IsTransposed() || (shape).element_bytes != 4 || (shape).width <= 8,               \
       "A transposed block of 4-byte elements must be at most 8 wide");                           \
  RULE(!(shape).IsTransposed() || (shape).element_bytes != 8 ||                                   \
           ((shape).width <= 4 && (shape).width != 3 && (shape).height == 8),                     \
       "A transposed block of 8-byte elements must be 1, 2 or 4 wide and 8 high");                \
  RULE(!(shape).IsVnni() || (shape).element_bytes <= 2,                                           \
       "A VNNI load takes 1- or 2-byte elements");                                                \
  RULE(!(shape).IsVnni() || ((shape).width <= 16 && (shape).height * (shape).element_bytes >= 4), \
       "A VNNI block must be at most 16 wide, and at least 4 / sizeof(T) high")

}  // namespace sycl::ext::intel::esimd::detail
