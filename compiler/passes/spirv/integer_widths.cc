#include "compiler/passes/spirv/integer_widths.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <algorithm>
#include <bit>
#include <string>

#include "compiler/passes/spirv/device_code.h"

namespace syclemu::compiler::spirv {
namespace {

using llvm::Instruction;
using llvm::Type;
using llvm::Value;

constexpr unsigned kWidest = 64;

unsigned ContainerWidth(unsigned width) {
  return width == 1 ? 1 : std::max(8U, std::bit_ceil(width));
}

// A named structure only lays out memory, where an odd integer takes its container's room.
bool IsOdd(const Type* type) {
  if (type->isIntegerTy()) {
    const unsigned width = type->getIntegerBitWidth();
    return width != ContainerWidth(width) || width > kWidest;
  }
  const auto* structure = llvm::dyn_cast<llvm::StructType>(type);
  return (structure == nullptr || structure->isLiteral()) && llvm::any_of(type->subtypes(), IsOdd);
}

// The odd types of an instruction's result and operands.
llvm::SmallVector<Type*> OddTypes(const Instruction& instruction) {
  llvm::SmallVector<Type*> types = {instruction.getType()};
  for (const Value* operand : instruction.operand_values()) types.push_back(operand->getType());
  llvm::erase_if(types, [](const Type* type) { return !IsOdd(type); });
  return types;
}

bool CanWiden(const Instruction& instruction) {
  const auto fits = [](const Type* type) {
    return type->isIntegerTy() && type->getIntegerBitWidth() <= kWidest;
  };
  return llvm::all_of(OddTypes(instruction), fits) && !instruction.isAtomic() &&
         llvm::isa<llvm::LoadInst, llvm::StoreInst, llvm::TruncInst, llvm::ZExtInst, llvm::SExtInst,
                   llvm::UIToFPInst, llvm::SIToFPInst, llvm::FPToUIInst, llvm::FPToSIInst,
                   llvm::ICmpInst, llvm::BinaryOperator, llvm::MinMaxIntrinsic, llvm::SwitchInst,
                   llvm::PHINode, llvm::SelectInst, llvm::FreezeInst>(instruction);
}

// The upper bits of a container hold anything, so only what would read them needs extra work.
class Widener {
 public:
  explicit Widener(llvm::LLVMContext& context) : builder_(context) {}

  // Each instruction must come after those that define its operands, unless it is a PHI node.
  void Run(const std::vector<Instruction*>& odd) {
    for (Instruction* old : odd) {
      builder_.SetInsertPoint(old);
      Value* replacement = Rebuild(*old);
      if (IsOdd(old->getType())) {
        containers_[old] = replacement;
      } else if (!old->use_empty()) {
        old->replaceAllUsesWith(replacement);
      }
    }
    for (Instruction* old : odd) {
      auto* phi = llvm::dyn_cast<llvm::PHINode>(old);
      if (phi == nullptr) continue;
      for (auto [value, block] : llvm::zip(phi->incoming_values(), phi->blocks())) {
        llvm::cast<llvm::PHINode>(containers_[phi])->addIncoming(Container(value), block);
      }
    }
    for (Instruction* old : odd) old->dropAllReferences();
    for (Instruction* old : odd) old->eraseFromParent();
  }

 private:
  Type* ContainerType(Type* type) {
    return IsOdd(type) ? builder_.getIntNTy(ContainerWidth(type->getIntegerBitWidth())) : type;
  }

  Value* Container(Value* value) {
    if (!IsOdd(value->getType())) return value;
    if (Value* container = containers_.lookup(value)) return container;
    return builder_.CreateZExt(value, ContainerType(value->getType()));  // A constant.
  }

  Value* Extended(Value* value, bool is_signed) {
    if (!IsOdd(value->getType())) return value;
    const unsigned width = value->getType()->getIntegerBitWidth();
    const unsigned spare = ContainerWidth(width) - width;
    Value* high = builder_.CreateShl(Container(value), spare);
    return is_signed ? builder_.CreateAShr(high, spare) : builder_.CreateLShr(high, spare);
  }

  Value* ByteAt(Value* pointer, unsigned bit) {
    return builder_.CreateConstGEP1_64(builder_.getInt8Ty(), pointer, bit / 8);
  }

  Value* Load(llvm::LoadInst& load) {
    Type* type = ContainerType(load.getType());
    Value* value = nullptr;
    for (unsigned bit = 0; bit < load.getType()->getIntegerBitWidth(); bit += 8) {
      Value* byte = builder_.CreateLoad(builder_.getInt8Ty(), ByteAt(load.getPointerOperand(), bit),
                                        load.isVolatile());
      Value* part = builder_.CreateZExt(byte, type);
      value = bit == 0 ? part : builder_.CreateOr(value, builder_.CreateShl(part, bit));
    }
    return value;
  }

  void Store(llvm::StoreInst& store) {
    Value* value = Container(store.getValueOperand());
    for (unsigned bit = 0; bit < store.getValueOperand()->getType()->getIntegerBitWidth();
         bit += 8) {
      Value* byte = builder_.CreateTrunc(bit == 0 ? value : builder_.CreateLShr(value, bit),
                                         builder_.getInt8Ty());
      builder_.CreateStore(byte, ByteAt(store.getPointerOperand(), bit), store.isVolatile());
    }
  }

  void Switch(llvm::SwitchInst& old) {
    llvm::SwitchInst* wide =
        builder_.CreateSwitch(Extended(old.getCondition(), false), old.getDefaultDest());
    for (const auto& each : old.cases()) {
      wide->addCase(llvm::cast<llvm::ConstantInt>(Container(each.getCaseValue())),
                    each.getCaseSuccessor());
    }
  }

  static bool IsSigned(const Instruction& old) {
    if (const auto* compare = llvm::dyn_cast<llvm::ICmpInst>(&old)) return compare->isSigned();
    if (const auto* bound = llvm::dyn_cast<llvm::MinMaxIntrinsic>(&old)) return bound->isSigned();
    return llvm::is_contained({+Instruction::SExt, +Instruction::SIToFP, +Instruction::AShr,
                               +Instruction::SDiv, +Instruction::SRem},
                              static_cast<int>(old.getOpcode()));
  }

  // For a conversion, a comparison or arithmetic.
  Value* Compute(Instruction& old) {
    Value* left = Extended(old.getOperand(0), IsSigned(old));
    if (auto* cast = llvm::dyn_cast<llvm::CastInst>(&old)) {
      // Between integers with one container, this makes no instruction.
      return builder_.CreateCast(cast->getOpcode(), left, ContainerType(old.getType()));
    }
    Value* right = Extended(old.getOperand(1), IsSigned(old));
    if (auto* compare = llvm::dyn_cast<llvm::ICmpInst>(&old)) {
      return builder_.CreateICmp(compare->getPredicate(), left, right);
    }
    if (auto* bound = llvm::dyn_cast<llvm::MinMaxIntrinsic>(&old)) {
      return builder_.CreateBinaryIntrinsic(bound->getIntrinsicID(), left, right);
    }
    return builder_.CreateBinOp(llvm::cast<llvm::BinaryOperator>(old).getOpcode(), left, right);
  }

  // Null for an instruction without a result.
  Value* Rebuild(Instruction& old) {
    switch (old.getOpcode()) {
      case Instruction::Load:
        return Load(llvm::cast<llvm::LoadInst>(old));
      case Instruction::Store:
        Store(llvm::cast<llvm::StoreInst>(old));
        return nullptr;
      case Instruction::Switch:
        Switch(llvm::cast<llvm::SwitchInst>(old));
        return nullptr;
      case Instruction::PHI:
        return builder_.CreatePHI(ContainerType(old.getType()), old.getNumOperands());
      case Instruction::Select:
        return builder_.CreateSelect(old.getOperand(0), Container(old.getOperand(1)),
                                     Container(old.getOperand(2)));
      case Instruction::Freeze:
        return builder_.CreateFreeze(Container(old.getOperand(0)));
      default:
        return Compute(old);
    }
  }

  llvm::IRBuilder<> builder_;
  llvm::DenseMap<Value*, Value*> containers_;  // By the odd value.
};

void Widen(llvm::Function& function) {
  llvm::EliminateUnreachableBlocks(function);
  const auto is_odd = [](const llvm::Argument& parameter) { return IsOdd(parameter.getType()); };
  if (llvm::any_of(function.args(), is_odd)) {
    Refuse(function, "has a parameter of an integer width that SPIR-V lacks");
    return;
  }
  std::vector<Instruction*> odd;
  for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal<llvm::Function*>(&function)) {
    for (Instruction& instruction : *block) {
      if (OddTypes(instruction).empty()) continue;
      if (!CanWiden(instruction)) {
        std::string text;
        llvm::raw_string_ostream(text) << instruction;
        Refuse(function,
               "needs an integer width that SPIR-V lacks: " + llvm::StringRef(text).trim());
        return;
      }
      odd.push_back(&instruction);
    }
  }
  Widener(function.getContext()).Run(odd);
}

}  // namespace

void WidenIntegers(llvm::Module& module) {
  for (llvm::Function& function : module) {
    if (!function.isDeclaration()) Widen(function);
  }
}

}  // namespace syclemu::compiler::spirv
