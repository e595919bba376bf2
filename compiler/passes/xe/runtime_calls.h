// Writes the code that takes the place of one call: calls of runtime/intrinsics/host/xe.h.
#pragma once

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Instructions.h>

#include <vector>

#include "compiler/passes/xe/program_builder.h"

namespace syclemu::compiler::xe {

// What the calls of one module share.
struct ModuleState {
  llvm::StringMap<llvm::Constant*> strings;
  std::vector<llvm::AllocaInst*> payloads;
};

// All code goes before the call, which the caller removes afterwards.
class RuntimeCalls {
 public:
  RuntimeCalls(llvm::CallInst& call, ModuleState& state)
      : builder_(&call), call_(call), state_(state) {}

  llvm::CallInst& call() const { return call_; }
  llvm::IRBuilder<>& builder() { return builder_; }

  // One meeting of the sub-group. Gives the result of each binding that has one.
  std::vector<llvm::Value*> Run(const ProgramBuilder& program, bool is_visa = false);

  // One half of a split barrier, whose `scope` is SPIR-V's.
  void Arrive(llvm::Value* scope);
  void Wait(llvm::Value* scope);

  // Each lane does these on its own.
  void Prefetch();
  llvm::Value* ReachLocalMemory(llvm::Value* offset, uint32_t bytes, uint32_t alignment,
                                bool stores);
  llvm::Value* RoundToBfloat16(llvm::Value* bits);
  llvm::Value* RoundToTf32(llvm::Value* bits);

  // Room for an address payload, which lasts until the work-item ends. See payloads.h.
  llvm::Value* NewPayload();

  // Room in the caller's frame.
  llvm::AllocaInst* NewVariable(uint32_t bytes);

 private:
  llvm::CallInst* Call(llvm::StringRef symbol, llvm::Type* result,
                       llvm::ArrayRef<llvm::Value*> arguments);
  void Meet(llvm::StringRef symbol, llvm::ArrayRef<llvm::Value*> arguments);
  llvm::Constant* Define(llvm::Constant* value);
  llvm::Constant* String(llvm::StringRef text);
  llvm::Constant* Site();
  llvm::Constant* Describe(const ProgramBuilder& program, bool is_visa);
  bool IsChecked() const;

  llvm::IRBuilder<> builder_;
  llvm::CallInst& call_;
  ModuleState& state_;
  llvm::Constant* site_ = nullptr;
};

}  // namespace syclemu::compiler::xe
