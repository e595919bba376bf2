#include "compiler/passes/xe/built_in_call.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/Regex.h>

#include "compiler/passes/common/labels.h"

namespace syclemu::compiler::xe {
namespace {

LaneType Parse(llvm::StringRef word) {
  const auto [element, count] = word.split('x');
  LaneType type = {llvm::StringSwitch<Type>(element)
                       .Case("i8", Type::kB)
                       .Case("i16", Type::kW)
                       .Case("i32", Type::kD)
                       .Case("f16", Type::kHf)
                       .Case("bf16", Type::kBf)
                       .Case("f32", Type::kF)
                       .Case("f64", Type::kDf)
                       .Default(Type::kQ),
                   0};
  count.getAsInteger(10, type.count);
  return type;
}

std::string Ordinal(size_t argument) { return "argument " + std::to_string(argument + 1); }

}  // namespace

BuiltInCall::BuiltInCall(RuntimeCalls& runtime) : runtime_(runtime) {
  const auto [name, types] =
      label::Value(*runtime.call().getCalledFunction(), label::kBuiltIn).split(' ');
  name_ = name;
  for (const llvm::StringRef word : llvm::split(types, ' ')) types_.push_back(Parse(word));
}

bool BuiltInCall::Is(llvm::StringRef pattern) {
  const llvm::StringRef literal_start = pattern.take_until([](char c) { return c == '('; });
  return name_.starts_with(literal_start) &&
         llvm::Regex(("^" + pattern + "$").str()).match(name_, &groups_);
}

int BuiltInCall::Number(size_t index, int if_absent) const {
  if (groups_[index].empty()) return if_absent;
  uint16_t number = 0;
  Expect(!groups_[index].getAsInteger(10, number), "a number in its name is too large");
  return number;
}

LaneType BuiltInCall::TypeOf(size_t argument) const {
  Expect(argument < argument_count() && argument_count() == runtime_.call().arg_size() &&
             types_[argument + 1].count != 0,
         Ordinal(argument) + " is missing, or is neither a scalar nor a vector");
  return types_[argument + 1];
}

LaneType BuiltInCall::ResultType() const {
  Expect(types_[0].count != 0 && !runtime_.call().getType()->isVoidTy(),
         "its result must be a scalar or a vector");
  return types_[0];
}

Binding BuiltInCall::Input(size_t argument) const {
  TypeOf(argument);
  llvm::Value* const value = runtime_.call().getArgOperand(argument);
  return runtime_.call().isByValArgument(argument) ? Binding{.from = value}
                                                   : Binding{.value = value};
}

llvm::Value* BuiltInCall::Scalar(size_t argument, uint32_t bytes) const {
  const LaneType type = TypeOf(argument);
  Expect(type.count == 1 && type.bytes() == bytes && !IsFloat(type.element),
         Ordinal(argument) + " must be an integer of " + llvm::Twine(bytes) + " bytes");
  return runtime_.call().getArgOperand(argument);
}

llvm::Value* BuiltInCall::Pointer(size_t argument) const {
  llvm::Value* const value = Input(argument).value;
  Expect(value != nullptr && value->getType()->isPointerTy(),
         Ordinal(argument) + " must be a pointer");
  return value;
}

int BuiltInCall::Constant(size_t argument) const {
  const auto* const constant = llvm::dyn_cast<llvm::ConstantInt>(Scalar(argument, 4));
  Expect(constant != nullptr && constant->getZExtValue() <= UINT16_MAX,
         Ordinal(argument) + " must be a constant expression from 0 to 65535");
  return static_cast<int>(constant->getZExtValue());
}

void BuiltInCall::Run(const ProgramBuilder& program) const {
  const std::vector<llvm::Value*> results = runtime_.Run(program);
  if (!results.empty()) Return(results.front());
}

}  // namespace syclemu::compiler::xe
