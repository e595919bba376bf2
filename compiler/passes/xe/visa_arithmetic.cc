#include "compiler/passes/xe/visa_arithmetic.h"

#include <utility>

namespace syclemu::compiler::xe {
namespace {

using ::syclemu::xe::Relation;

struct Form {
  llvm::StringLiteral name;
  Opcode opcode;
  size_t sources;
  bool takes_floats;
  bool may_saturate;
};

constexpr Form kForms[] = {
    {"mov", Opcode::kMov, 1, true, true},     {"sel", Opcode::kSel, 2, true, true},
    {"add", Opcode::kAdd, 2, true, true},     {"mul", Opcode::kMul, 2, true, true},
    {"mad", Opcode::kMad, 3, true, true},     {"min", Opcode::kMin, 2, true, true},
    {"max", Opcode::kMax, 2, true, true},     {"cmp", Opcode::kCmp, 2, true, false},
    {"setp", Opcode::kSetp, 1, false, false}, {"and", Opcode::kAnd, 2, false, false},
    {"or", Opcode::kOr, 2, false, false},     {"xor", Opcode::kXor, 2, false, false},
    {"not", Opcode::kNot, 1, false, false},   {"bfn", Opcode::kBfn, 3, false, false},
    {"shl", Opcode::kShl, 2, false, true},    {"shr", Opcode::kShr, 2, false, true},
    {"asr", Opcode::kAsr, 2, false, false},   {"fcvt", Opcode::kFcvt, 1, true, false},
};

const Form* FormNamed(llvm::StringRef name) {
  return llvm::find_if(kForms, [name](const Form& form) { return form.name == name; });
}

void ReadSuffixes(const Form& form, llvm::ArrayRef<llvm::StringRef> suffixes,
                  Instruction& instruction) {
  constexpr llvm::StringLiteral kRelations[] = {"eq", "ne", "gt", "ge", "lt", "le"};
  llvm::StringRef suffix = suffixes.empty() ? "" : suffixes.front();
  bool is_known = suffixes.size() <= 1;
  if (form.opcode == Opcode::kCmp) {
    const auto* const found = llvm::find(kRelations, suffix);
    instruction.relation = static_cast<Relation>(found - kRelations);
    is_known &= found != std::end(kRelations);
  } else if (form.opcode == Opcode::kBfn) {
    is_known &= suffix.consume_front("x") && !suffix.getAsInteger(16, instruction.truth_table);
  } else {
    instruction.saturates = form.may_saturate && suffix == "sat";
    is_known &= instruction.saturates || suffix.empty();
  }
  Expect(is_known, "this form of " + form.name + " is not emulated");
}

bool IsModified(const Region& source) { return source.absolute || source.negate || source.invert; }

void CheckConversion(const Instruction& fcvt) {
  const auto converts = [&](Type wide, Type narrow) {
    const std::pair types = {fcvt.data.type, fcvt.sources[0].type};
    return types == std::pair(wide, narrow) || types == std::pair(narrow, wide);
  };
  Expect(!IsModified(fcvt.sources[0]) &&
             (converts(Type::kHf, Type::kUb) || converts(Type::kHf, Type::kB) ||
              converts(Type::kF, Type::kUd)),
         "fcvt converts between hf and ub or b, or between f and ud");
}

void CheckTypes(const Form& form, const Instruction& instruction) {
  const Type first = instruction.sources[0].type;
  const Opcode opcode = form.opcode;
  Expect(form.takes_floats || !IsFloat(first), form.name + " takes integers");
  for (const Region& source : llvm::ArrayRef(instruction.sources, form.sources)) {
    Expect(IsFloat(source.type) == IsFloat(first), "its sources mix integers and floats");
    Expect(BytesOf(source.type) < 8 && BytesOf(instruction.data.type) < 8,
           "8-byte types are emulated only in plain copies");
  }
  Expect(opcode == Opcode::kMov || opcode == Opcode::kCmp ||
             IsFloat(instruction.data.type) == IsFloat(first),
         "only mov converts between integers and floats");
  Expect(opcode != Opcode::kShr || !IsSigned(first), "shr takes an unsigned integer");
  Expect(opcode != Opcode::kAsr || IsSigned(first), "asr takes a signed integer");
  Expect(!instruction.saturates || IsFloat(first) ||
             (opcode != Opcode::kMul && opcode != Opcode::kMad),
         "a product of integers cannot saturate");
}

}  // namespace

bool IsArithmetic(llvm::StringRef name) { return FormNamed(name) != std::end(kForms); }

void ReadArithmetic(llvm::ArrayRef<llvm::StringRef> opcode, VisaText& text, VisaScope& scope,
                    Instruction& instruction) {
  const Form& form = *FormNamed(opcode.front());
  instruction.opcode = form.opcode;
  ReadSuffixes(form, opcode.drop_front(), instruction);
  const bool sets_predicate = form.opcode == Opcode::kCmp || form.opcode == Opcode::kSetp;
  instruction.data =
      sets_predicate ? scope.Predicate(text) : scope.Destination(text, instruction.channels);
  const llvm::MutableArrayRef sources(instruction.sources, form.sources);
  for (Region& source : sources) source = scope.Source(text, instruction.channels);

  const bool only_copies = (form.opcode == Opcode::kMov || form.opcode == Opcode::kSel) &&
                           !instruction.saturates &&
                           llvm::all_of(sources, [&](const Region& source) {
                             return source.type == instruction.data.type && !IsModified(source);
                           });
  if (only_copies) {  // Every bit is kept, even of a signalling NaN.
    instruction.data.type = BitsType(instruction.data.type);
    for (Region& source : sources) source.type = instruction.data.type;
  } else if (form.opcode == Opcode::kFcvt) {
    CheckConversion(instruction);
  } else {
    CheckTypes(form, instruction);
  }
}

}  // namespace syclemu::compiler::xe
