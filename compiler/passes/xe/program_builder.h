// Puts together the xe::Program of one call, and checks each instruction as it is added.
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/ADT/Twine.h>
#include <llvm/IR/Value.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "simd/xe/program.h"

namespace syclemu::compiler::xe {

using ::syclemu::xe::Arrangement;
using ::syclemu::xe::BlockShape;
using ::syclemu::xe::Instruction;
using ::syclemu::xe::Opcode;
using ::syclemu::xe::Region;
using ::syclemu::xe::Type;

// The sub-group size of all that does not say otherwise.
inline constexpr uint32_t kLanes = 16;

// Thrown for a call that cannot be emulated, before its code is changed.
struct Refusal {
  std::string reason;
};

inline void Expect(bool holds, const llvm::Twine& otherwise) {
  if (!holds) throw Refusal{otherwise.str()};
}

// A scalar or a vector, as one lane has it.
struct LaneType {
  uint32_t bytes() const { return BytesOf(element) * count; }

  Type element;
  uint32_t count = 1;
};

// Where an operand's value comes from and goes to. Each may be null.
struct Binding {
  llvm::Value* value = nullptr;
  llvm::Value* from = nullptr;  // An address, in place of `value`.
  llvm::Type* result = nullptr;
  llvm::Value* to = nullptr;  // An address, in place of `result`.
};

// The format that vISA spells so, such as "bf" or "u4".
std::optional<xmx::Format> FormatNamed(llvm::StringRef name);

Region Immediate(uint64_t bits, Type type = Type::kD);

// A null region stands for a prefetch's data. The caller fills in the sources.
Instruction BlockMessage(bool stores, const BlockShape& shape, const Region& data);

class ProgramBuilder {
 public:
  // With `lanes` of zero the program suits every sub-group size.
  explicit ProgramBuilder(uint32_t lanes = kLanes) : lanes_(lanes) {}

  // Each gives the whole of a new variable.
  Region AddVariable(Type type, uint32_t bytes);
  Region AddOperand(LaneType type, const Binding& binding);
  Region AddUniform(LaneType type, const Binding& binding);

  // Makes a 2D message take its sources from an address payload.
  void AddPayload(llvm::Value* address, Instruction& message);

  void Add(const Instruction& instruction);

  // The program's counts and flags. Its pointers are null.
  ::syclemu::xe::Program Header() const;
  const std::vector<::syclemu::xe::Operand>& operands() const { return operands_; }
  const std::vector<Binding>& bindings() const { return bindings_; }
  const std::vector<Instruction>& instructions() const { return instructions_; }
  uint32_t contribution_bytes() const { return contribution_bytes_; }

 private:
  Region Bind(LaneType type, const Binding& binding, bool is_uniform);
  bool WritesAllOutputs() const;

  uint32_t lanes_;
  uint32_t register_bytes_ = 0;
  uint32_t contribution_bytes_ = ::syclemu::xe::kPieceBytes;  // The first piece holds the program.
  std::vector<::syclemu::xe::Operand> operands_;
  std::vector<Binding> bindings_;
  std::vector<Instruction> instructions_;
};

}  // namespace syclemu::compiler::xe
