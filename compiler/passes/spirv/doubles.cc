#include "compiler/passes/spirv/doubles.h"

#include <llvm/IR/Constants.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

#include "compiler/passes/spirv/device_code.h"

namespace syclemu::compiler::spirv {
namespace {

using llvm::Constant;
using llvm::Type;

bool HasDouble(const Type* type) {
  return type != nullptr && (type->isDoubleTy() || llvm::any_of(type->subtypes(), HasDouble));
}

class WithoutDoubles final : public llvm::ValueMapTypeRemapper {
 public:
  Type* remapType(Type* type) override {
    if (!HasDouble(type)) return type;
    if (type->getScalarType()->isDoubleTy()) {
      return type->getWithNewType(Type::getInt64Ty(type->getContext()));
    }
    if (type->isArrayTy()) {
      return llvm::ArrayType::get(remapType(type->getArrayElementType()),
                                  type->getArrayNumElements());
    }
    std::vector<Type*> members;
    for (Type* member : type->subtypes()) members.push_back(remapType(member));
    return llvm::StructType::get(type->getContext(), members,
                                 llvm::cast<llvm::StructType>(type)->isPacked());
  }

  // The same bytes.
  Constant* Remap(Constant* value) {
    Type* type = remapType(value->getType());
    if (type == value->getType()) return value;
    if (value->isNullValue()) return Constant::getNullValue(type);
    if (!type->isAggregateType()) return llvm::ConstantExpr::getBitCast(value, type);
    std::vector<Constant*> parts;
    while (Constant* part = value->getAggregateElement(parts.size())) parts.push_back(Remap(part));
    if (auto* array = llvm::dyn_cast<llvm::ArrayType>(type)) {
      return llvm::ConstantArray::get(array, parts);
    }
    return llvm::ConstantStruct::get(llvm::cast<llvm::StructType>(type), parts);
  }

  // RemapFunction does this only for calls.
  void RemapPointee(llvm::Argument& parameter) {
    for (const llvm::Attribute attribute : parameter.getAttributes()) {
      if (!attribute.isTypeAttribute()) continue;
      parameter.addAttr(llvm::Attribute::get(parameter.getContext(), attribute.getKindAsEnum(),
                                             remapType(attribute.getValueAsType())));
    }
  }
};

}  // namespace

bool NeedsDoubles(const llvm::Function& function) {
  const auto is_double = [](const llvm::Value* value) { return HasDouble(value->getType()); };
  const auto points_to_double = [](const llvm::Argument& parameter) {
    return HasDouble(parameter.getPointeeInMemoryValueType());
  };
  return HasDouble(function.getFunctionType()) ||
         ((IsImport(function) || IsExport(function)) &&
          llvm::any_of(function.args(), points_to_double)) ||
         llvm::any_of(llvm::instructions(function), [&](const llvm::Instruction& instruction) {
           return is_double(&instruction) || llvm::any_of(instruction.operand_values(), is_double);
         });
}

void HideDoubles(llvm::Module& module) {
  WithoutDoubles types;
  for (llvm::GlobalVariable& variable : module.globals()) {
    variable.replaceInitializer(types.Remap(variable.getInitializer()));
  }
  llvm::ValueToValueMapTy same;
  for (llvm::Function& function : module) {
    for (llvm::Argument& parameter : function.args()) types.RemapPointee(parameter);
    llvm::RemapFunction(function, same,
                        llvm::RF_NoModuleLevelChanges | llvm::RF_IgnoreMissingLocals, &types);
  }
}

}  // namespace syclemu::compiler::spirv
