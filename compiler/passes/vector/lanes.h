// What the parts of the widening pass share: the vector code written so far, and where in it each
// value of the item function is.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SmallVector.h>

#include <functional>

#include "compiler/passes/vector/built_ins.h"
#include "compiler/passes/vector/ir_builder.h"
#include "compiler/passes/vector/shapes.h"

namespace syclemu::compiler {

using Values = llvm::SmallVector<llvm::Value*, 4>;

// A uniform value has one base and no vector, and a varying one has no bases. A strided value has
// both, with a base for each segment: addresses are made from those, and all else from the vector.
// The bases of an exact value have 64 bits, unless its stride is zero.
struct LaneValue {
  llvm::Value* vector = nullptr;
  Values bases;
};

class Lanes : public Builder {
 public:
  Lanes(llvm::Function& function, const Shapes& shapes, const VectorLayout& layout)
      : Builder(llvm::BasicBlock::Create(function.getContext(), "", &function)),
        shapes_(shapes),
        layout_(layout) {}

  const Shapes& shapes() const { return shapes_; }
  const VectorLayout& layout() const { return layout_; }

  // The lanes that run the current block. At least one does.
  llvm::Value* mask() const { return mask_; }
  void set_mask(llvm::Value* mask) { mask_ = mask; }
  bool AllAreActive() const;

  // A struct becomes a struct of vectors.
  llvm::Type* VectorTypeOf(llvm::Type* type) const;
  static llvm::Type* BaseTypeOf(llvm::Type* type, const Shape& shape);

  // These take values of the item function.
  void Define(const llvm::Value* value, LaneValue parts) { values_[value] = std::move(parts); }
  void DefineVector(const llvm::Value* value, llvm::Value* vector) { Define(value, {vector, {}}); }
  void DefineUniform(const llvm::Value* value, llvm::Value* scalar) {
    Define(value, {nullptr, {scalar}});
  }
  llvm::Value* Vector(llvm::Value* value);
  // In the value's own type, unless another is given.
  llvm::Value* Base(llvm::Value* value, unsigned segment = 0, llvm::Type* type = nullptr);
  llvm::Value* OfFirstActiveLane(llvm::Value* value);
  // The result gives the value in a lane whose number is not a constant.
  std::function<llvm::Value*(llvm::Value* lane)> LaneReader(llvm::Value* value);

  // A copy of `instruction` with other operands, and without the flags that could make it poison.
  llvm::Value* CloneWith(const llvm::Instruction& instruction,
                         llvm::function_ref<llvm::Value*(llvm::Value*)> operand_for);
  // The same for a segment's base, in `type`.
  llvm::Value* BaseOfResult(const llvm::Instruction& instruction, llvm::Type* type,
                            llvm::function_ref<llvm::Value*(llvm::Value*)> operand_for);

  // These take values of the vector code.
  llvm::Value* Splat(llvm::Value* scalar);
  // The vector of a strided value.
  llvm::Value* Spread(const Values& bases, int64_t stride);
  llvm::Value* Blend(llvm::Value* mask, llvm::Value* set, llvm::Value* clear);
  llvm::Value* Bits(llvm::Value* mask);
  llvm::Value* Any(llvm::Value* mask) { return CreateIsNotNull(Bits(mask)); }
  llvm::Value* FirstLaneOf(llvm::Value* mask);  // An i64.
  std::function<llvm::Value*(llvm::Value* lane)> ReaderOfVector(llvm::Value* vector);
  llvm::Value* Slice(llvm::Value* vector, unsigned first, unsigned count);
  llvm::Value* Concatenate(const Values& vectors);

  // Runs `body` in a loop for each active lane, in order. Gives the vector of its results, which
  // have the type `result`.
  llvm::Value* ForEachLane(llvm::Type* result, llvm::function_ref<llvm::Value*(llvm::Value*)> body);

  // The same for a copy of an instruction of the item function.
  llvm::Value* RunInEachLane(llvm::Instruction& instruction, bool may_report);

  // Tells the emulator which work-item a call that follows is for. Null says that none is.
  void LocateItem(llvm::Value* lane);

 private:
  // Memory for a vector whose lanes are to be addressed one by one.
  llvm::AllocaInst* NewLaneArray(llvm::Type* element);

  const Shapes& shapes_;
  VectorLayout layout_;
  llvm::Value* mask_ = nullptr;
  llvm::DenseMap<const llvm::Value*, LaneValue> values_;
};

}  // namespace syclemu::compiler
