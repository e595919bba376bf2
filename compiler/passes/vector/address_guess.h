// Addresses that are nearly always strided, though that cannot be proved.
//
// `a[i % n]` is contiguous unless the lanes cross a multiple of n, and `a[unsigned_index]` unless
// the index wraps. A few scalar instructions tell whether that is so, which is much quicker than a
// gather.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include <cstdint>
#include <optional>

#include "compiler/passes/vector/lanes.h"

namespace syclemu::compiler {

class StrideGuess {
 public:
  StrideGuess(const Shapes& shapes, const VectorLayout& layout)
      : shapes_(shapes), segment_(layout.segment) {}

  // The stride that a value has or is likely to have.
  std::optional<int64_t> StrideOf(const llvm::Value* value, int depth = 0);

 private:
  std::optional<int64_t> Derive(const llvm::Instruction& instruction, int depth);

  const Shapes& shapes_;
  unsigned segment_;
  llvm::DenseMap<const llvm::Value*, std::optional<int64_t>> strides_;
};

class AddressGuess : public StrideGuess {
 public:
  explicit AddressGuess(Lanes& lanes)
      : StrideGuess(lanes.shapes(), lanes.layout()), lanes_(lanes) {}

  // For a value with such a stride: its bases, and an i1 that says whether the guess holds.
  struct Bases {
    Values bases;
    llvm::Value* holds;
  };
  Bases BasesOf(llvm::Value* value);

  // Computes the value's vector anew, so that no time is spent on it where the guess holds.
  llvm::Value* Recompute(llvm::Value* value);

 private:
  using Memo = llvm::DenseMap<llvm::Value*, llvm::Value*>;

  llvm::Value* BaseOf(llvm::Value* value, unsigned segment, llvm::Value*& holds, Memo& memo);
  llvm::Value* Recompute(llvm::Value* value, Memo& memo);

  Lanes& lanes_;
};

}  // namespace syclemu::compiler
