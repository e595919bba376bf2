#include "compiler/passes/item/floating_point.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

#include <string>
#include <vector>

#include "compiler/passes/common/labels.h"
#include "runtime/intrinsics/math/library.h"

namespace syclemu::compiler {
namespace {

#define SYCLEMU_NAME(Name, name) #name,
constexpr llvm::StringLiteral kFunctions[] = {SYCLEMU_UNARY_MATH(SYCLEMU_NAME) SYCLEMU_BINARY_MATH(
    SYCLEMU_NAME) SYCLEMU_SCALING_MATH(SYCLEMU_NAME)};
#undef SYCLEMU_NAME

// The C name for double of what the instruction computes, or any other text.
llvm::StringRef FunctionOf(const llvm::Instruction& instruction) {
  if (instruction.getOpcode() == llvm::Instruction::FRem) return "fmod";
  const auto* const call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  const llvm::Function* const callee = call == nullptr ? nullptr : call->getCalledFunction();
  if (callee == nullptr || !callee->isDeclaration()) return "";
  llvm::StringRef name = callee->getName();
  if (name.consume_front("llvm.")) return name.split('.').first;
  if (!label::Has(*callee, label::kProvided)) return "";
  return !call->getType()->isFloatTy() || name.consume_back("f") ? name : "";
}

void Pin(llvm::Instruction& instruction) {
  if (llvm::isa<llvm::FPMathOperator>(instruction))
    instruction.copyFastMathFlags(llvm::FastMathFlags());
  llvm::Type* const type = instruction.getType();
  const llvm::StringRef name = FunctionOf(instruction);
  auto* const call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  llvm::Module& module = *instruction.getModule();
  if (call != nullptr) {
    call->removeRetAttr(llvm::Attribute::NoFPClass);
    for (unsigned i = 0; i < call->arg_size(); ++i)
      call->removeParamAttr(i, llvm::Attribute::NoFPClass);
  }
  if (name == "fmuladd") {
    call->setCalledFunction(
        llvm::Intrinsic::getOrInsertDeclaration(&module, llvm::Intrinsic::fma, type));
  }
  if (!(type->isFloatTy() || type->isDoubleTy()) || !llvm::is_contained(kFunctions, name)) return;

  const std::vector<llvm::Value*> arguments(
      instruction.op_begin(), call != nullptr ? call->arg_end() : instruction.op_end());
  llvm::SmallVector<llvm::Type*> types;
  for (const llvm::Value* argument : arguments) types.push_back(argument->getType());
  auto* const function = llvm::cast<llvm::Function>(
      module
          .getOrInsertFunction(("__syclemu_" + name + (type->isFloatTy() ? "f" : "")).str(),
                               llvm::FunctionType::get(type, types, false))
          .getCallee());
  function->setDoesNotAccessMemory();
  function->setDoesNotThrow();
  function->setWillReturn();
  instruction.replaceAllUsesWith(llvm::IRBuilder<>(&instruction).CreateCall(function, arguments));
  instruction.eraseFromParent();
}

}  // namespace

void PinFloatingPoint(llvm::Module& module) {
  for (llvm::Function& function : module) {
    for (const char* freedom :
         {"approx-func-fp-math", "denormal-fp-math", "denormal-fp-math-f32", "no-infs-fp-math",
          "no-nans-fp-math", "no-signed-zeros-fp-math", "reciprocal-estimates", "unsafe-fp-math"}) {
      function.removeFnAttr(freedom);
    }
    function.removeRetAttr(llvm::Attribute::NoFPClass);
    for (llvm::Argument& argument : function.args())
      argument.removeAttr(llvm::Attribute::NoFPClass);
    for (llvm::Instruction& instruction :
         llvm::make_early_inc_range(llvm::instructions(function))) {
      Pin(instruction);
    }
  }
}

}  // namespace syclemu::compiler
