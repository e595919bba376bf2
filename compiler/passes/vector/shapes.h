// How each value of an item function differs from lane to lane.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/IR/Instruction.h>

#include <cstdint>
#include <optional>

#include "compiler/passes/vector/block_schedule.h"
#include "compiler/passes/vector/built_ins.h"

namespace syclemu::compiler {

struct Shape {
  enum Kind { kUnknown, kUniform, kStrided, kVarying };

  bool operator==(const Shape&) const = default;

  Kind kind = kUnknown;
  // A strided value is its segment's base plus `stride` for each lane, and wraps as its type does.
  int64_t stride = 0;
  // Whether that also holds of the value's extension to 64 bits, in each lane where it is defined.
  bool is_exact = true;
};

// The stride of a sum, a product with a constant, an address or the like, from those of its
// operands. Gives nothing for any other instruction.
std::optional<int64_t> LinearStride(
    const llvm::Instruction& instruction,
    llvm::function_ref<std::optional<int64_t>(const llvm::Value*)> stride_of);

// Whether an integer instruction may run for a lane that does not need it, and is worth it.
bool IsHarmless(const llvm::Instruction& instruction);

class Shapes {
 public:
  // Also tells `schedule` which branches diverge.
  Shapes(BlockSchedule& schedule, const VectorLayout& layout);

  Shape Of(const llvm::Value* value) const {
    return llvm::isa<llvm::Instruction>(value) ? shapes_.lookup(value) : Shape{Shape::kUniform};
  }
  bool IsUniform(const llvm::Value* value) const { return Of(value).kind == Shape::kUniform; }
  std::optional<int64_t> StrideOf(const llvm::Value* value) const {
    const Shape shape = Of(value);
    return shape.kind == Shape::kVarying ? std::nullopt : std::optional(shape.stride);
  }

 private:
  Shape Derive(const llvm::Instruction& instruction, bool merges_lanes) const;
  Shape OfCall(const llvm::CallBase& call) const;
  Shape OfArithmetic(const llvm::Instruction& instruction) const;
  Shape Strided(int64_t stride, bool is_exact) const;

  VectorLayout layout_;
  llvm::DenseMap<const llvm::Value*, Shape> shapes_;
};

}  // namespace syclemu::compiler
