// The variables of one statement of inline vISA: its operands, and those that it declares.
#pragma once

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/Instructions.h>

#include <optional>
#include <string>
#include <vector>

#include "compiler/passes/xe/program_builder.h"
#include "compiler/passes/xe/visa_text.h"

namespace syclemu::compiler::xe {

class VisaScope {
 public:
  struct Operand {
    llvm::Value* input = nullptr;
    llvm::Type* output = nullptr;
    bool is_uniform = false;
    bool is_text = false;  // Its number stands in the text, as for "P".
    std::optional<Region> variable;
  };

  VisaScope(llvm::CallInst& statement, ProgramBuilder& program);

  const std::vector<Operand>& operands() const { return operands_; }
  Operand& OperandNamed(llvm::StringRef name);

  // Reads what follows ".decl".
  void Declare(VisaText& text);

  // Each reads one operand of an instruction.
  Region Predicate(VisaText& text);
  Region Source(VisaText& text, uint32_t channels);
  Region Destination(VisaText& text, uint32_t channels);
  Region Raw(VisaText& text);  // Registers from some offset to the variable's end, or %null.
  Region Scalar(VisaText& text, uint32_t bytes);

 private:
  Region Variable(llvm::StringRef name);
  Region Position(VisaText& text);
  Region Strided(VisaText& text, uint32_t channels);

  ProgramBuilder& program_;
  std::vector<Operand> operands_;
  llvm::StringMap<Region> variables_;
  llvm::StringMap<Region> predicates_;
};

LaneType LaneTypeOf(const llvm::Type& type);

}  // namespace syclemu::compiler::xe
