#include "compiler/passes/xe/program_builder.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/MathExtras.h>

namespace syclemu::compiler::xe {
namespace {

using namespace ::syclemu::xe;  // NOLINT(google-build-using-namespace)

uint32_t SumBytes(const Instruction& dpas, const Region& sums) {
  return dpas.product.rows * dpas.product.columns * BytesOf(sums.type);
}

bool CanAccumulate(xmx::Shape product, Type type) {
  if (xmx::IsInteger(product.a)) return BitsType(type) == Type::kUd && !IsFloat(type);
  const Type narrow = product.a == xmx::Format::bf16 ? Type::kBf : Type::kHf;
  return type == Type::kF || (type == narrow && product.a != xmx::Format::tf32);
}

void CheckDpas(const Instruction& dpas) {
  const xmx::Shape product = dpas.product;
  Expect(product.rows >= 1 && product.rows <= xmx::kMaxRows, "a dpas must have from 1 to 8 rows");
  Expect(product.columns == 8 || product.columns == 16, "a dpas must have 8 or 16 columns");
  Expect(xmx::IsInteger(product.a) ? xmx::IsInteger(product.b) : product.a == product.b,
         "A and B must both be integers, or of the same floating-point type");
  for (const Region& sums : {dpas.data, dpas.sources[0]}) {
    if (sums.kind == Region::Kind::kNull) continue;
    Expect(CanAccumulate(product, sums.type),
           "integers accumulate in 32-bit integers, and floats in float or the type of A and B");
    Expect(sums.Room() >= SumBytes(dpas, sums), "C or the result is too short");
  }
  const uint32_t depth = xmx::DepthOf(product.a, product.b);
  Expect(dpas.sources[1].Room() * 8 >= depth * product.columns * xmx::BitsOf(product.b),
         "B is too short");
  Expect(dpas.sources[2].Room() * 8 >= depth * product.rows * xmx::BitsOf(product.a),
         "A is too short");
}

}  // namespace

std::optional<xmx::Format> FormatNamed(llvm::StringRef name) {
  using xmx::Format;
  return llvm::StringSwitch<std::optional<Format>>(name)
      .Case("u2", Format::u2)
      .Case("s2", Format::s2)
      .Case("u4", Format::u4)
      .Case("s4", Format::s4)
      .Case("u8", Format::u8)
      .Case("s8", Format::s8)
      .Case("bf", Format::bf16)
      .Case("hf", Format::fp16)
      .Case("tf32", Format::tf32)
      .Default(std::nullopt);
}

Region Immediate(uint64_t bits, Type type) {
  return {.immediate = bits, .kind = Region::Kind::kImmediate, .type = type};
}

Instruction BlockMessage(bool stores, const BlockShape& shape, const Region& data) {
  Expect(llvm::is_contained({1, 2, 4, 8}, shape.element_bytes),
         "a 2D block's elements must have 1, 2, 4 or 8 bytes");
  SYCLEMU_BLOCK_RULES(Expect, shape, stores);
  if (stores) {
    Expect(shape.arrangement == Arrangement::kPlain, "a 2D store cannot rearrange its block");
    Expect(data.Room() >= 1U * shape.RowStride() * shape.height * shape.element_bytes,
           "the data is shorter than the block");
  }
  Instruction message;
  message.opcode = stores ? Opcode::kStoreBlocks : Opcode::kLoadBlocks;
  message.data = data;
  message.arrangement = shape.arrangement;
  message.element_bytes = shape.element_bytes;
  message.width = shape.width;
  message.height = shape.height;
  message.count = shape.count;
  return message;
}

Region ProgramBuilder::AddVariable(Type type, uint32_t bytes) {
  Expect(bytes <= kRegisterFileBytes - register_bytes_, "it needs more than 256 registers");
  const uint32_t offset = register_bytes_;
  register_bytes_ += llvm::alignTo(bytes, kRegisterBytes);
  return {.offset = offset, .end = offset + bytes, .kind = Region::Kind::kRegisters, .type = type};
}

Region ProgramBuilder::Bind(LaneType type, const Binding& binding, bool is_uniform) {
  const uint32_t copies = is_uniform ? 1 : lanes_ != 0 ? lanes_ : kMostChannels;
  const uint32_t room = llvm::alignTo(type.bytes(), kPieceBytes);
  Region variable = AddVariable(type.element, room * copies);
  variable.end = variable.offset + type.bytes() * copies;
  operands_.push_back({contribution_bytes_, variable.offset, type.bytes(),
                       static_cast<uint8_t>(BytesOf(type.element)), is_uniform,
                       binding.value != nullptr || binding.from != nullptr,
                       binding.result != nullptr || binding.to != nullptr});
  bindings_.push_back(binding);
  contribution_bytes_ += room;
  return variable;
}

Region ProgramBuilder::AddOperand(LaneType type, const Binding& binding) {
  return Bind(type, binding, /*is_uniform=*/false);
}

Region ProgramBuilder::AddUniform(LaneType type, const Binding& binding) {
  return Bind(type, binding, /*is_uniform=*/true);
}

void ProgramBuilder::AddPayload(llvm::Value* address, Instruction& message) {
  const Region payload = AddUniform({Type::kUb, kPayloadBytes}, {.from = address});
  for (int field = 0; field < kMostSources; ++field) {
    message.sources[field] = payload;
    message.sources[field].offset += kPayloadOffsets[field];
  }
}

void ProgramBuilder::Add(const Instruction& instruction) {
  if (instruction.opcode == Opcode::kDpas) CheckDpas(instruction);
  instructions_.push_back(instruction);
}

// True of the usual programs: one load or dpas that fills its result.
bool ProgramBuilder::WritesAllOutputs() const {
  if (instructions_.size() != 1) return false;
  const Instruction& only = instructions_.front();
  uint32_t written = 0;
  if (only.opcode == Opcode::kDpas) written = SumBytes(only, only.data);
  if (only.opcode == Opcode::kLoadBlocks)
    written = only.block_shape().Elements() * only.element_bytes;
  return written != 0 && llvm::all_of(operands_, [&](const Operand& operand) {
           return operand.is_input ||
                  (operand.registers == only.data.offset && operand.bytes * lanes_ <= written);
         });
}

Program ProgramBuilder::Header() const {
  Program header = {};
  header.operand_count = operands_.size();
  header.instruction_count = instructions_.size();
  header.lanes = lanes_;
  header.cleared_bytes = WritesAllOutputs() ? 0 : register_bytes_;
  return header;
}

}  // namespace syclemu::compiler::xe
