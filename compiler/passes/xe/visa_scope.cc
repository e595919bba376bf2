#include "compiler/passes/xe/visa_scope.h"

#include <llvm/ADT/APFloat.h>
#include <llvm/IR/DerivedTypes.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/Support/Error.h>

namespace syclemu::compiler::xe {
namespace {

using ::syclemu::xe::kRegisterBytes;

const llvm::fltSemantics& SemanticsOf(Type type) {
  if (type == Type::kHf) return llvm::APFloat::IEEEhalf();
  if (type == Type::kBf) return llvm::APFloat::BFloat();
  return type == Type::kF ? llvm::APFloat::IEEEsingle() : llvm::APFloat::IEEEdouble();
}

// A hexadecimal number gives the bits of a float, and a decimal one its value.
Region ReadImmediate(VisaText& text) {
  const llvm::StringRef literal = text.Literal();
  text.Take(":");
  const Type type = text.TypeName();
  if (IsFloat(type) && !literal.starts_with_insensitive("0x")) {
    llvm::APFloat value(SemanticsOf(type));
    auto status = value.convertFromString(literal, llvm::APFloat::rmNearestTiesToEven);
    Expect(!llvm::errorToBool(status.takeError()), "'" + literal + "' is not a number");
    return Immediate(value.bitcastToAPInt().getZExtValue(), type);
  }
  uint64_t size = 0;
  Expect(!literal.ltrim('-').getAsInteger(0, size), "'" + literal + "' is not an integer");
  return Immediate(literal.starts_with("-") ? -size : size, type);
}

void Advance(Region& region, uint64_t bytes) {
  Expect(bytes < region.Room(), "an operand starts outside its variable");
  region.offset += bytes;
}

}  // namespace

LaneType LaneTypeOf(const llvm::Type& type) {
  const auto* const vector = llvm::dyn_cast<llvm::FixedVectorType>(&type);
  const uint32_t count = vector == nullptr ? 1 : vector->getNumElements();
  const llvm::Type& element = *type.getScalarType();
  if (element.isIntegerTy(8)) return {Type::kB, count};
  if (element.isIntegerTy(16)) return {Type::kW, count};
  if (element.isIntegerTy(32)) return {Type::kD, count};
  if (element.isIntegerTy(64) || element.isPointerTy()) return {Type::kQ, count};
  if (element.isHalfTy()) return {Type::kHf, count};
  if (element.isBFloatTy()) return {Type::kBf, count};
  Expect(element.isFloatTy() || element.isDoubleTy(), "each operand must be a number or a vector");
  return {element.isFloatTy() ? Type::kF : Type::kDf, count};
}

VisaScope::VisaScope(llvm::CallInst& statement, ProgramBuilder& program) : program_(program) {
  const llvm::StringRef constraints =
      llvm::cast<llvm::InlineAsm>(statement.getCalledOperand())->getConstraintString();
  const auto* const outputs = llvm::dyn_cast<llvm::StructType>(statement.getType());
  unsigned arguments = 0;
  for (llvm::StringRef constraint : llvm::split(constraints, ',')) {
    if (constraint.starts_with("~")) continue;
    Operand operand;
    size_t tied = 0;
    if (constraint == "=rw" || constraint == "=&rw") {
      operand.output =
          outputs != nullptr ? outputs->getElementType(operands_.size()) : statement.getType();
    } else if (!constraint.getAsInteger(10, tied)) {
      operands_[tied].input = operand.input = statement.getArgOperand(arguments++);
    } else {
      operand.is_text = constraint == "P";
      operand.is_uniform = constraint != "rw";
      // Clang spells the "u" of "rw.u" as x86's register of that letter.
      Expect(
          llvm::is_contained({"rw", "rw.{st(1)}", "P", "i"}, constraint),
          R"(each constraint must be "=rw", "+rw", "rw", "rw.u", "P" or "i", for a number or a vector)");
      operand.input = statement.getArgOperand(arguments++);
    }
    operands_.push_back(operand);
  }
  // First, so that the program's results are in the statement's order.
  for (Operand& operand : operands_) {
    if (operand.output == nullptr) break;
    operand.variable = program_.AddOperand(LaneTypeOf(*operand.output),
                                           {.value = operand.input, .result = operand.output});
  }
}

VisaScope::Operand& VisaScope::OperandNamed(llvm::StringRef name) {
  size_t index = 0;
  Expect(name.starts_with("$") && !name.drop_front().getAsInteger(10, index) &&
             index < operands_.size(),
         "'" + name + "' must be an operand of the statement");
  return operands_[index];
}

Region VisaScope::Variable(llvm::StringRef name) {
  if (!name.starts_with("$")) {
    Expect(variables_.contains(name), "'" + name + "' is not declared in this statement");
    return variables_[name];
  }
  Operand& operand = OperandNamed(name);
  if (!operand.variable) {
    const LaneType type = LaneTypeOf(*operand.input->getType());
    operand.variable = operand.is_uniform ? program_.AddUniform(type, {operand.input})
                                          : program_.AddOperand(type, {operand.input});
  }
  return *operand.variable;
}

void VisaScope::Declare(VisaText& text) {
  const llvm::StringRef name = text.Name();
  text.Take("v_type");
  text.Take("=");
  const bool is_predicate = text.Accept("P");
  Expect(is_predicate || text.Accept("G"), "only general and predicate variables are emulated");
  Type type = Type::kUd;
  uint32_t count = 0;
  std::optional<Region> alias;
  while (!text.AtEnd()) {
    const llvm::StringRef key = text.Name();
    text.Take("=");
    if (key == "type") {
      type = text.TypeName();
    } else if (key == "num_elts") {
      count = text.Count();
    } else if (key == "alias") {
      text.Take("<");
      alias = Variable(text.Name());
      text.Take(",");
      Advance(*alias, text.Count());
      text.Take(">");
    } else {
      Expect(key == "align", "the attribute '" + key + "' is not emulated");
      text.Name();
    }
  }
  if (is_predicate) {
    predicates_[name] = program_.AddVariable(Type::kUd, 4);
  } else if (alias) {
    alias->type = type;
    alias->end = std::min(alias->end, alias->offset + count * BytesOf(type));
    variables_[name] = *alias;
  } else {
    variables_[name] = program_.AddVariable(type, count * BytesOf(type));
  }
}

Region VisaScope::Predicate(VisaText& text) {
  const llvm::StringRef name = text.Name();
  Expect(predicates_.contains(name), "'" + name + "' is not a predicate of this statement");
  return predicates_[name];
}

// NAME(register, element). A GPU's compiler needs a constant there, but may get it by unrolling.
Region VisaScope::Position(VisaText& text) {
  Region region = Variable(text.Name());
  if (!text.Accept("(")) return region;
  Advance(region, uint64_t{text.Count()} * kRegisterBytes);
  text.Take(",");
  if (text.At("$")) {
    const Region index = Variable(text.Name());
    Expect(index.Room() == 4, "an element's number must be a constant or a uniform int");
    region.index = index.offset;
    region.is_indexed = true;
  } else {
    Advance(region, uint64_t{text.Count()} * BytesOf(region.type));
  }
  text.Take(")");
  return region;
}

// A position and <stride> or <vertical;width,horizontal>.
Region VisaScope::Strided(VisaText& text, uint32_t channels) {
  Region region = Position(text);
  text.Take("<");
  region.vertical = text.Count();
  if (text.Accept(";")) {
    region.width = text.Count();
    text.Take(",");
    region.horizontal = text.Count();
  }
  text.Take(">");
  Expect(llvm::has_single_bit(region.width), "a region's width must be a power of two");
  Expect(region.Span(channels) <= region.Room(), "a region reaches outside its variable");
  return region;
}

Region VisaScope::Source(VisaText& text, uint32_t channels) {
  if (text.AtNumber()) return ReadImmediate(text);
  if (VisaText ahead = text; text.At("$")) {
    const llvm::StringRef name = ahead.Name();
    if (OperandNamed(name).is_uniform && !ahead.At("(")) return Variable(text.Name());
  }
  bool negate = false;
  bool absolute = false;
  bool invert = false;
  if (text.Accept("(")) {
    invert = text.Accept("~");
    negate = text.Accept("-");
    absolute = text.Accept("abs");
    text.Take(")");
  }
  Region region = Strided(text, channels);
  Expect(!invert || !IsFloat(region.type), "only an integer can be inverted");
  region.negate = negate;
  region.absolute = absolute;
  region.invert = invert;
  return region;
}

Region VisaScope::Destination(VisaText& text, uint32_t channels) {
  const Region region = Strided(text, channels);
  Expect(region.width == 1 && (region.vertical != 0 || channels == 1),
         "a destination must have one stride, which is not zero");
  return region;
}

Region VisaScope::Raw(VisaText& text) {
  if (text.Accept("%null")) {
    if (text.Accept(".")) text.Count();
    return {};
  }
  Region region = Position(text);
  Expect(!region.is_indexed, "this operand's position must be a constant expression");
  if (text.Accept(".")) Advance(region, text.Count());
  Expect(region.offset % 4 == 0, "this operand must be aligned");
  return region;
}

Region VisaScope::Scalar(VisaText& text, uint32_t bytes) {
  if (text.AtNumber()) {
    const int64_t value = text.Integer();
    if (text.Accept(":")) text.TypeName();
    return Immediate(value);
  }
  const Region region = Raw(text);
  if (text.Accept("<0;1,0")) text.Take(">");
  Expect(BytesOf(region.type) == bytes && region.Room() >= bytes,
         "a surface's base must have 8 bytes, and its other fields 4");
  return region;
}

}  // namespace syclemu::compiler::xe
