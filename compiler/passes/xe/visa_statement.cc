#include "compiler/passes/xe/visa_statement.h"

#include <llvm/IR/InlineAsm.h>

#include <optional>
#include <utility>
#include <vector>

#include "compiler/passes/xe/visa_arithmetic.h"
#include "compiler/passes/xe/visa_scope.h"

namespace syclemu::compiler::xe {
namespace {

using namespace ::syclemu::xe;  // NOLINT(google-build-using-namespace)
using OpcodeParts = llvm::ArrayRef<llvm::StringRef>;

const llvm::InlineAsm& AssemblyOf(const llvm::CallBase& call) {
  return *llvm::cast<llvm::InlineAsm>(call.getCalledOperand());
}

// The text without comments and braces, and with the value of each constant "P" operand.
std::string Expand(llvm::StringRef text, const VisaScope& scope) {
  std::string expanded;
  while (!text.empty()) {
    size_t index = 0;
    if (text.consume_front("$(") || text.consume_front("$)")) {
      expanded += '\n';
    } else if (text.starts_with("//")) {
      text = text.drop_until([](char c) { return c == '\n'; });
    } else if (text.consume_front("/*")) {
      text = text.split("*/").second;
    } else if (llvm::StringRef rest = text;
               rest.consume_front("$") && !rest.consumeInteger(10, index)) {
      const VisaScope::Operand& operand = scope.operands().at(index);
      const auto* const constant = llvm::dyn_cast_or_null<llvm::ConstantInt>(operand.input);
      expanded += operand.is_text && constant != nullptr ? std::to_string(constant->getSExtValue())
                                                         : "$" + std::to_string(index);
      text = rest;
    } else {
      expanded += text.front();
      text = text.drop_front();
    }
  }
  return expanded;
}

void ExpectCacheHints(OpcodeParts hints) {
  for (const llvm::StringRef hint : hints) {
    Expect(llvm::is_contained({"df", "uc", "ca", "wb", "wt", "st", "ri"}, hint),
           "'" + hint + "' is not a cache hint");
  }
}

class Statement {
 public:
  explicit Statement(RuntimeCalls& runtime) : runtime_(runtime), scope_(runtime.call(), program_) {}

  void Lower() {
    const std::string text = Expand(AssemblyOf(runtime_.call()).getAsmString(), scope_);
    for (const llvm::StringRef line : llvm::split(text, '\n')) {
      try {
        ReadLine(VisaText(line));
      } catch (const Refusal& refusal) {
        std::string shown = line.trim().str();
        llvm::replace(shown, '$', '%');
        throw VisaRefusal{shown, refusal.reason};
      }
    }
    if (!program_.instructions().empty()) return Return(runtime_.Run(program_, /*is_visa=*/true));
    std::vector<llvm::Value*> outputs;
    for (const VisaScope::Operand& operand : scope_.operands()) {
      if (operand.output == nullptr) break;
      outputs.push_back(operand.input != nullptr ? operand.input
                                                 : llvm::Constant::getNullValue(operand.output));
    }
    Return(outputs);
  }

 private:
  void Return(llvm::ArrayRef<llvm::Value*> outputs) {
    if (outputs.empty()) return;
    llvm::Value* result = outputs.front();
    if (outputs.size() > 1) {
      result = llvm::PoisonValue::get(runtime_.call().getType());
      for (const auto [index, output] : llvm::enumerate(outputs)) {
        result = runtime_.builder().CreateInsertValue(result, output, index);
      }
    }
    runtime_.call().replaceAllUsesWith(result);
  }

  void ReadLine(VisaText text) {
    if (text.AtEnd()) return;
    if (text.Accept(".decl")) return scope_.Declare(text);
    Instruction instruction;
    if (text.Accept("(")) {
      instruction.predication =
          text.Accept("!") ? Instruction::Predication::kIfClear : Instruction::Predication::kIfSet;
      instruction.predicate = scope_.Predicate(text).offset;
      text.Take(")");
    }
    std::vector<llvm::StringRef> opcode = {text.Name()};
    while (text.Accept(".")) opcode.push_back(text.Name());
    const llvm::StringRef name = opcode.front();
    const bool is_blocks = name == "lsc_load_block2d" || name == "lsc_store_block2d";
    const bool is_local = name == "lsc_load" || name == "lsc_store";
    Expect(IsArithmetic(name) || name == "dpas" || is_blocks || is_local,
           "'" + name + "' is not emulated");
    Expect(IsArithmetic(name) || instruction.predication == Instruction::Predication::kNone,
           "a predicate on " + name + " is not emulated");
    has_local_message_ |= is_local;
    has_other_ |= !is_local;
    Expect(!has_local_message_ || !has_other_, "SLM messages must have a statement of their own");
    ReadChannels(text, instruction);
    if (is_blocks) {
      ReadBlocks(opcode, text);
    } else if (is_local) {
      ReadLocalMessage(opcode, text, instruction);
    } else {
      name == "dpas" ? ReadDpas(opcode, text, instruction)
                     : ReadArithmetic(opcode, text, scope_, instruction);
      program_.Add(instruction);
    }
    text.ExpectHere(text.AtEnd(), "the end of the line");
  }

  // (16), (M1, 16) or (M5_NM, 16).
  static void ReadChannels(VisaText& text, Instruction& instruction) {
    text.Take("(");
    uint32_t first = 0;
    instruction.is_masked = true;
    if (text.Accept("M")) {
      first = (text.Count() - 1U) * 4;
      instruction.is_masked = !text.Accept("_NM");
      text.Take(",");
    }
    const uint32_t channels = text.Count();
    text.Take(")");
    const uint32_t most = instruction.is_masked ? kLanes : kMostChannels;
    Expect(llvm::has_single_bit(channels) && first < most && first + channels <= most,
           "the channels must be a power of two, and lie within 16, or within 32 with _NM");
    instruction.channels = channels;
    instruction.first_channel = first;
  }

  // dpas.B.A.8.ROWS (16) result C B A
  void ReadDpas(OpcodeParts opcode, VisaText& text, Instruction& dpas) {
    int rows = 0;
    Expect(opcode.size() == 5 && opcode[3] == "8" && !opcode[4].getAsInteger(10, rows),
           "dpas needs two formats, a depth of 8 and a count of rows");
    const std::optional<xmx::Format> b = FormatNamed(opcode[1]);
    const std::optional<xmx::Format> a = FormatNamed(opcode[2]);
    Expect(a && b, "no emulated GPU multiplies these types");
    dpas.opcode = Opcode::kDpas;
    dpas.product = {*a, *b, rows, dpas.channels};
    dpas.data = scope_.Raw(text);
    for (int source = 0; source < 3; ++source) dpas.sources[source] = scope_.Raw(text);
  }

  // DATA:d16.2x16x8nt, where the count may be left out.
  Instruction ReadBlockData(VisaText& text, bool stores) {
    const Region data = scope_.Raw(text);
    text.Take(":d");
    BlockShape shape = {text.Count() / 8, 0, 0, 1, Arrangement::kPlain, /*padded=*/true};
    text.Take(".");
    shape.width = text.Count();
    text.Take("x");
    shape.height = text.Count();
    if (text.Accept("x"))
      shape.count = std::exchange(shape.width, std::exchange(shape.height, text.Count()));
    if (text.Accept("tn")) {
      shape.arrangement = Arrangement::kTransposed;
    } else if (text.Accept("nt")) {
      shape.arrangement = Arrangement::kVnni;
    } else {
      text.Take("nn");
    }
    Expect(stores || data.kind == Region::Kind::kNull ||
               llvm::alignTo(data.Room(), kRegisterBytes) >=
                   uint64_t{1} * shape.Elements() * shape.element_bytes,
           "the destination is shorter than the blocks, each of which takes whole registers");
    return BlockMessage(stores, shape, data);
  }

  // flat[base, width, height, pitch, x, y] or flat[payload+(x,y)].
  void ReadSurface(VisaText& text, Instruction& message) {
    text.Take("flat");
    text.Take("[");
    if (VisaText ahead = text;
        text.At("$") && !ahead.Name().empty() && !ahead.At(",") && !ahead.At("(")) {
      llvm::Value* const payload = scope_.OperandNamed(text.Name()).input;
      Expect(payload != nullptr && payload->getType()->isPointerTy(),
             "an address payload must be a pointer");
      program_.AddPayload(payload, message);
      if (text.Accept("+")) {
        text.Take("(");
        message.x_offset = Immediate(text.Integer());
        text.Take(",");
        message.y_offset = Immediate(text.Integer());
        text.Take(")");
      }
    } else {
      for (int field = kBase; field <= kY; ++field) {
        if (field != kBase) text.Take(",");
        message.sources[field] = scope_.Scalar(text, field == kBase ? 8 : 4);
      }
    }
    text.Take("]");
  }

  void ReadBlocks(OpcodeParts opcode, VisaText& text) {
    Expect(opcode.size() > 1 && opcode[1] == "ugm", "2D blocks are emulated only for ugm");
    ExpectCacheHints(opcode.drop_front(2));
    const bool stores = opcode[0] == "lsc_store_block2d";
    Instruction address;
    if (stores) ReadSurface(text, address);
    Instruction message = ReadBlockData(text, stores);
    if (!stores) ReadSurface(text, address);
    llvm::copy(address.sources, message.sources);
    message.x_offset = address.x_offset;
    message.y_offset = address.y_offset;
    message.data.kind == Region::Kind::kNull ? runtime_.Prefetch() : program_.Add(message);
  }

  // flat[OPERAND+OFFSET]:a32
  llvm::Value* ReadLocalAddress(VisaText& text) {
    text.Take("flat");
    text.Take("[");
    llvm::Value* const base = scope_.OperandNamed(text.Name()).input;
    Expect(base != nullptr && base->getType()->isIntegerTy(32),
           "an SLM address must be a 32-bit integer");
    const int64_t offset = text.Accept("+") || text.At("-") ? text.Integer() : 0;
    text.Take("]");
    text.Take(":a32");
    return runtime_.builder().CreateAdd(base,
                                        runtime_.builder().getInt32(static_cast<uint32_t>(offset)));
  }

  // A lane needs nothing of the others for these, so they become its own loads and stores.
  void ReadLocalMessage(OpcodeParts opcode, VisaText& text, const Instruction& message) {
    Expect(opcode.size() > 1 && opcode[1] == "slm", opcode[0] + " is emulated only for slm");
    Expect(message.is_masked && message.channels == kLanes, "an SLM message must be for (M1, 16)");
    ExpectCacheHints(opcode.drop_front(2));
    const bool stores = opcode[0] == "lsc_store";
    llvm::Value* offset = stores ? ReadLocalAddress(text) : nullptr;
    VisaScope::Operand& data = scope_.OperandNamed(text.Name());
    text.Take(":d");
    const uint32_t bytes = text.Count() / 8;
    const bool is_widened = text.Accept("u32");
    const uint32_t count = text.Accept("x") ? text.Count() : 1;
    if (!stores) offset = ReadLocalAddress(text);
    Expect(is_widened
               ? (bytes == 1 || bytes == 2) && count == 1
               : (bytes == 4 || bytes == 8) && llvm::is_contained({1U, 2U, 3U, 4U, 8U}, count),
           "the data must be d8u32, d16u32, or 1, 2, 3, 4 or 8 of d32 or d64");
    Expect(stores ? data.input != nullptr : data.output != nullptr,
           "the data must be a load's output or a store's input");
    llvm::Type* const type = stores ? data.input->getType() : data.output;
    const LaneType lane = LaneTypeOf(*type);
    Expect(lane.count == count && BytesOf(lane.element) == std::max(bytes, 4U) &&
               !type->isPtrOrPtrVectorTy(),
           "the operand must have as many elements as the message, of the same size");

    llvm::IRBuilder<>& builder = runtime_.builder();
    llvm::Value* const address = runtime_.ReachLocalMemory(offset, bytes * count, bytes, stores);
    llvm::Type* const bits = builder.getIntNTy(lane.bytes() * 8);
    llvm::Type* const in_memory = is_widened ? builder.getIntNTy(bytes * 8) : type;
    if (stores) {
      llvm::Value* const value =
          is_widened ? builder.CreateTrunc(builder.CreateBitCast(data.input, bits), in_memory)
                     : data.input;
      builder.CreateAlignedStore(value, address, llvm::Align(1));
    } else {
      llvm::Value* const value = builder.CreateAlignedLoad(in_memory, address, llvm::Align(1));
      data.input =
          is_widened ? builder.CreateBitCast(builder.CreateZExt(value, bits), type) : value;
    }
  }

  RuntimeCalls& runtime_;
  ProgramBuilder program_;
  VisaScope scope_;
  bool has_local_message_ = false;
  bool has_other_ = false;
};

}  // namespace

bool IsVisa(const llvm::CallBase& call) {
  return call.isInlineAsm() && AssemblyOf(call).getConstraintString().contains("rw");
}

void LowerVisa(RuntimeCalls& runtime) {
  try {
    Statement(runtime).Lower();
  } catch (const Refusal& refusal) {
    throw VisaRefusal{AssemblyOf(runtime.call()).getAsmString().trim().split('\n').first.str(),
                      refusal.reason};
  }
}

}  // namespace syclemu::compiler::xe
