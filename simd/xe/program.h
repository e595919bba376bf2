// What the compiler makes of a built-in or a statement of inline vISA: a short program, which runs
// once for a whole sub-group on a small register file of its own. It is a constant in the user's
// object, so every type here is plain data without padding.
#pragma once

#include <cstdint>

#include "simd/memory/block_shape.h"
#include "simd/xmx/shape.h"

namespace syclemu::xe {

using sycl::ext::intel::esimd::detail::Arrangement;
using sycl::ext::intel::esimd::detail::BlockShape;

inline constexpr uint32_t kRegisterBytes = 64;
inline constexpr uint32_t kRegisterFileBytes = 256 * kRegisterBytes;
inline constexpr uint32_t kMostChannels = 32;

// Operands move between lanes and registers in pieces of this size, so both have room for whole
// pieces.
inline constexpr uint32_t kPieceBytes = 16;

// vISA's types: integers of 1, 2, 4 and 8 bytes, then half, bfloat16, float and double.
enum class Type : uint8_t { kUb, kB, kUw, kW, kUd, kD, kUq, kQ, kHf, kBf, kF, kDf };

constexpr bool IsFloat(Type type) { return type >= Type::kHf; }
constexpr bool IsSigned(Type type) { return static_cast<int>(type) % 2 != 0; }  // For an integer.
constexpr uint32_t BytesOf(Type type) {
  if (!IsFloat(type)) return 1U << static_cast<int>(type) / 2;
  return type == Type::kDf ? 8 : type == Type::kF ? 4 : 2;
}
constexpr Type UnsignedType(uint32_t bytes) {
  return bytes == 1 ? Type::kUb : bytes == 2 ? Type::kUw : bytes == 4 ? Type::kUd : Type::kUq;
}
constexpr Type BitsType(Type type) { return UnsignedType(BytesOf(type)); }

// A value that each lane gives or gets. In registers, element 0 of every lane comes first, then
// element 1, and so on. A uniform value is that of the first lane alone.
struct Operand {
  uint32_t slot;       // Its offset in a lane's contribution.
  uint32_t registers;  // Its offset in the register file.
  uint32_t bytes;      // For one lane.
  uint8_t element_bytes;
  bool is_uniform;
  bool is_input;
  bool is_output;
};

// A source or a destination. Channel i is element i / width * vertical + i % width * horizontal.
struct Region {
  enum class Kind : uint8_t { kNull, kRegisters, kImmediate };

  constexpr uint32_t ElementOf(uint32_t channel) const {
    return channel / width * vertical + channel % width * horizontal;
  }
  // From the first byte of so many channels to the last.
  constexpr uint32_t Span(uint32_t channels) const {
    return (ElementOf(channels - 1) + 1) * BytesOf(type);
  }
  constexpr uint32_t Room() const { return end - offset; }

  uint64_t immediate = 0;
  uint32_t offset = 0;  // In the register file.
  uint32_t end = 0;     // Of its variable.
  // If `is_indexed`, the int at this offset counts further elements to skip.
  uint32_t index = 0;
  uint16_t vertical = 0;
  uint16_t width = 1;
  uint16_t horizontal = 0;
  Kind kind = Kind::kNull;
  Type type = Type::kUd;
  bool is_indexed = false;
  bool absolute = false;
  bool negate = false;
  bool invert = false;
};

enum class Opcode : uint8_t {
  kMov,
  kSel,
  kAdd,
  kMul,
  kMad,
  kMin,
  kMax,
  kCmp,
  kSetp,
  kAnd,
  kOr,
  kXor,
  kNot,
  kBfn,
  kShl,
  kShr,
  kAsr,
  kFcvt,
  kDpas,        // The sources are C, B and A.
  kLoadBlocks,  // The sources are those of BlockSource.
  kStoreBlocks,
  kLoadRow,  // Consecutive bytes. The source is their address.
  kStoreRow,
};

enum class Relation : uint8_t { kEq, kNe, kGt, kGe, kLt, kLe };

// The fields of a 2D message. The three sizes are each less one. kShape is null unless the message
// has an address payload, which repeats its shape.
enum BlockSource { kBase, kWidth, kHeight, kPitch, kX, kY, kShape, kMostSources };

// Where each BlockSource lies in an address payload.
inline constexpr uint32_t kPayloadOffsets[kMostSources] = {0, 8, 12, 16, 20, 24, 28};
inline constexpr uint32_t kPayloadBytes = 32;

struct Instruction {
  enum class Predication : uint8_t { kNone, kIfSet, kIfClear };

  constexpr BlockShape block_shape() const {
    return {element_bytes, width, height, count, arrangement, /*padded=*/true};
  }

  Region data;  // The destination, or what a store writes. A predicate is one dword of bits.
  Region sources[kMostSources];
  Region x_offset;  // For 2D blocks: null, or added to the position.
  Region y_offset;
  uint32_t predicate = 0;  // An offset in the register file.
  xmx::Shape product = {};
  Arrangement arrangement = Arrangement::kPlain;
  uint16_t element_bytes = 0;
  uint16_t width = 0;  // For a row, the elements of one lane.
  uint16_t height = 0;
  uint16_t count = 0;
  Opcode opcode = Opcode::kMov;
  Predication predication = Predication::kNone;
  uint8_t channels = 1;
  uint8_t first_channel = 0;  // In the predicate and in the sub-group.
  bool is_masked = false;     // Channels without a work-item are left alone.
  bool saturates = false;
  Relation relation = Relation::kEq;
  uint8_t truth_table = 0;
};

// A lane's contribution starts with the address of its Program, and its operands follow.
struct Program {
  const void* site;  // A CallSite's record.
  const Operand* operands;
  const Instruction* instructions;
  uint32_t operand_count;
  uint32_t instruction_count;
  uint32_t lanes;          // The sub-group size that it needs, or zero for any.
  uint32_t cleared_bytes;  // So much of the register file starts as zeros.
  uint32_t is_visa;        // It was written for registers of kRegisterBytes.
  uint32_t is_checked;     // It was compiled with --check.
};

// Or else it starts with this, and the contributions to several programs follow, which run in turn.
struct Batch {
  const Program* no_program;  // Null.
  uint32_t parts;
  uint32_t part_bytes;
};
static_assert(sizeof(Batch) % kPieceBytes == 0);

}  // namespace syclemu::xe
