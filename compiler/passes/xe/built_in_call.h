// A call of a built-in, with the types that its source gives.
#pragma once

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

#include <cstdint>
#include <vector>

#include "compiler/passes/xe/program_builder.h"
#include "compiler/passes/xe/runtime_calls.h"

namespace syclemu::compiler::xe {

// The x86-64 calling convention passes a short vector as a scalar, and a long one in memory. So
// types come from label::kBuiltIn, and values are only ever copied as bytes.
class BuiltInCall {
 public:
  explicit BuiltInCall(RuntimeCalls& runtime);

  RuntimeCalls& runtime() const { return runtime_; }

  // Whether the whole name fits the regular expression. Its groups can then be read.
  bool Is(llvm::StringRef pattern);
  llvm::StringRef Group(size_t index) const { return groups_[index]; }
  int Number(size_t index, int if_absent = 0) const;

  // These refuse a call that lacks the argument or the result, or has one of another kind.
  size_t argument_count() const { return types_.size() - 1; }
  LaneType TypeOf(size_t argument) const;
  LaneType ResultType() const;
  Binding Input(size_t argument) const;
  Binding Output() const { return {.result = runtime_.call().getType()}; }
  llvm::Value* Scalar(size_t argument, uint32_t bytes) const;
  llvm::Value* Pointer(size_t argument) const;
  int Constant(size_t argument) const;

  // Runs the program, and gives the call its result.
  void Run(const ProgramBuilder& program) const;
  void Return(llvm::Value* result) const { runtime_.call().replaceAllUsesWith(result); }

 private:
  RuntimeCalls& runtime_;
  llvm::StringRef name_;
  std::vector<LaneType> types_;  // The result's is first. Its count is zero for void and the like.
  llvm::SmallVector<llvm::StringRef> groups_;
};

// Each gives false if the name is none of its own.
bool LowerBlockBuiltIn(BuiltInCall& call);
bool LowerMatrixBuiltIn(BuiltInCall& call);

}  // namespace syclemu::compiler::xe
