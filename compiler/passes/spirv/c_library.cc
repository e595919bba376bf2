#include "compiler/passes/spirv/c_library.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

#include <string>

#include "compiler/passes/common/ir_helpers.h"
#include "compiler/passes/spirv/device_code.h"

namespace syclemu::compiler::spirv {
namespace {

llvm::Function* DefinitionOf(llvm::Module& module, llvm::StringRef name) {
  return module.getFunction(("__syclemu_c_" + name).str());
}

// The OpenCL.std instruction for a function of <math.h>, or the empty string.
llvm::StringRef MathInstruction(llvm::StringRef name) {
  // clang-format off
  static constexpr llvm::StringLiteral kSameName[] = {
      "acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh", "cbrt", "ceil", "copysign", "cos",
      "cosh", "erf", "erfc", "exp", "exp10", "exp2", "expm1", "fabs", "fdim", "floor", "fma",
      "fmax", "fmin", "fmod", "frexp", "hypot", "ilogb", "ldexp", "lgamma", "log", "log10", "log1p",
      "log2", "logb", "modf", "nextafter", "pow", "remainder", "remquo", "rint", "round", "sin",
      "sinh", "sqrt", "tan", "tanh", "tgamma", "trunc"};
  // clang-format on
  if (!llvm::is_contained(kSameName, name)) name.consume_back("f");
  if (name == "scalbn") return "ldexp";
  if (name == "nearbyint") return "rint";
  return llvm::is_contained(kSameName, name) ? name : "";
}

char MangledNumber(const llvm::Type& type) {
  if (type.isIntegerTy()) return 'i';
  return type.isFloatTy() ? 'f' : 'd';
}

// llc knows an instruction by the symbol that C++ would give its declaration.
std::string MathSymbol(llvm::StringRef instruction, const llvm::FunctionType& type) {
  const std::string name = "__spirv_ocl_" + instruction.str();
  std::string symbol = "_Z" + std::to_string(name.size()) + name;
  for (const llvm::Type* parameter : type.params()) {
    if (parameter->isPointerTy()) {
      symbol += {'P', instruction == "modf" ? MangledNumber(*type.getReturnType()) : 'i'};
    } else {
      symbol += MangledNumber(*parameter);
    }
  }
  return symbol;
}

// Null if the declaration is no part of the C library that kernels have.
llvm::Function* DeviceForm(llvm::Function& declaration) {
  llvm::Module& module = *declaration.getParent();
  if (llvm::Function* definition = DefinitionOf(module, declaration.getName())) return definition;
  const llvm::StringRef instruction = MathInstruction(declaration.getName());
  if (instruction.empty() || IsImport(declaration)) return nullptr;
  auto* math = llvm::cast<llvm::Function>(
      module
          .getOrInsertFunction(MathSymbol(instruction, *declaration.getFunctionType()),
                               declaration.getFunctionType(), declaration.getAttributes())
          .getCallee());
  math->setCallingConv(declaration.getCallingConv());
  return math;
}

// llc would make the move a copy, whose sides must not overlap.
void LowerMove(llvm::MemMoveInst& move) {
  llvm::Function* definition = DefinitionOf(*move.getModule(), "memmove");
  if (definition == nullptr) {
    Refuse(*move.getFunction(), "moves memory, for which its source must include a SYCL header");
    return;
  }
  llvm::IRBuilder<> builder(&move);
  llvm::Type* generic = builder.getPtrTy(kGenericSpace);
  builder
      .CreateCall(definition, {builder.CreateAddrSpaceCast(move.getRawDest(), generic),
                               builder.CreateAddrSpaceCast(move.getRawSource(), generic),
                               builder.CreateZExt(move.getLength(), builder.getInt64Ty())})
      ->setCallingConv(definition->getCallingConv());
  move.eraseFromParent();
}

// runtime/intrinsics/print.h declares a template, so that floats stay floats. llc knows only the
// variadic function.
void LowerPrint(llvm::CallInst& call) {
  if (!CalleeName(call).starts_with("_Z18__spirv_ocl_printfI")) return;
  llvm::FunctionCallee variadic = call.getModule()->getOrInsertFunction(
      "_Z18__spirv_ocl_printfPU3AS1Kcz",
      llvm::FunctionType::get(call.getType(), call.getArgOperand(0)->getType(), true));
  llvm::cast<llvm::Function>(variadic.getCallee())->setCallingConv(call.getCallingConv());
  call.setCalledFunction(variadic);
}

}  // namespace

void LowerCLibrary(llvm::Module& module) {
  for (llvm::Function& function : module) {
    for (auto* move : InstructionsOf<llvm::MemMoveInst>(function)) LowerMove(*move);
    for (auto* call : InstructionsOf<llvm::CallInst>(function)) LowerPrint(*call);
    if (!function.isDeclaration()) continue;
    llvm::Function* form = DeviceForm(function);
    if (form != nullptr && form->getFunctionType() == function.getFunctionType()) {
      function.replaceAllUsesWith(form);
    }
  }
}

}  // namespace syclemu::compiler::spirv
