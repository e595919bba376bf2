// Where a function uses a variable by its name, the checks are exact: each access is compared with
// the variable's size, and a second variable notes which bytes are set. Through a pointer they go
// by contents: floats start as an unlikely number, and a redzone follows each array.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

#include <vector>

#include "compiler/passes/check/check.h"
#include "compiler/passes/check/instrumenting.h"
#include "compiler/passes/check/private_variable.h"
#include "compiler/passes/common/ir_helpers.h"

namespace syclemu::compiler {
namespace {

using Access = PrivateVariable::Access;

constexpr uint8_t kUnsetByte = 0xfb;  // As a float, -2.6e36.
constexpr uint64_t kRedzoneBytes = 68;
constexpr uint64_t kWidestScalar = 16;

// Looks through arrays, and through classes whose names lack `opaque`.
bool Contains(const llvm::Type* type, bool (*is_wanted)(const llvm::Type*),
              llvm::StringRef opaque = "") {
  if (!opaque.empty() && type->isStructTy() && !llvm::cast<llvm::StructType>(type)->isLiteral() &&
      type->getStructName().contains(opaque)) {
    return false;
  }
  return is_wanted(type) || llvm::any_of(type->subtypes(), [&](const llvm::Type* part) {
           return Contains(part, is_wanted, opaque);
         });
}

bool IsFloat(const llvm::Type* type) { return type->isFloatTy() || type->isDoubleTy(); }
bool IsStruct(const llvm::Type* type) { return type->isStructTy(); }
bool IsArray(const llvm::Type* type) { return type->isArrayTy(); }

// A bad access is sent to the start of the variable, so that the kernel survives it.
void CheckBounds(const PrivateVariable& variable, const Access& access) {
  llvm::IRBuilder<> builder(&access.at());
  llvm::Value* const offset = variable.OffsetOf(access, builder);
  llvm::Value* const outside =
      builder.CreateICmpUGT(offset, builder.getInt64(variable.bytes - access.bytes));
  if (outside == builder.getFalse()) return;
  access.pointer->set(builder.CreatePtrAdd(
      variable.storage, builder.CreateSelect(outside, builder.getInt64(0), offset)));
  CallHookIf(outside, access.at(), "__syclemu_private_overrun",
             {offset, builder.getInt64(access.bytes), builder.getInt64(variable.bytes),
              builder.getInt32(access.writes ? 1 : 0)});
}

// Reports the load if `unset`, as a use in a computation or as a mere copy.
void ReportIfUnset(llvm::LoadInst& load, llvm::Value* unset, const PrivateVariable& variable) {
  llvm::Instruction* value = &load;
  while (value->hasOneUse() && llvm::isa<llvm::CastInst>(value->user_back())) {
    value = llvm::cast<llvm::Instruction>(value->user_back());
  }
  if (value->use_empty()) return;
  auto& user = *llvm::cast<llvm::Instruction>(value->user_back());
  llvm::IRBuilder<> builder(&load);
  if (auto* const store = llvm::dyn_cast<llvm::StoreInst>(&user);
      store != nullptr && store->getValueOperand() == value &&
      !llvm::isa<llvm::AllocaInst>(llvm::getUnderlyingObject(store->getPointerOperand()))) {
    return CallHookIf(unset, user, "__syclemu_unset_copied", {store->getPointerOperand()});
  }
  const bool is_copy = (llvm::isa<llvm::StoreInst>(user) && user.getOperand(0) == value) ||
                       (llvm::isa<llvm::CallBase>(user) && !llvm::isa<llvm::IntrinsicInst>(user)) ||
                       llvm::isa<llvm::ReturnInst, llvm::PHINode>(user);
  if (!is_copy) return CallHookIf(unset, load, "__syclemu_unset_used", {builder.getInt32(0)});
  // To pass or return a struct, clang loads its members, whether or not they are set.
  if (Contains(variable.storage->getAllocatedType(), IsStruct)) return;
  CallHookIf(unset, load, "__syclemu_unset_copied",
             {llvm::ConstantPointerNull::get(builder.getPtrTy())});
}

void CheckReadsAreSet(const PrivateVariable& variable) {
  llvm::IRBuilder<> builder(variable.storage);
  llvm::Value* const is_set =
      builder.CreateAlloca(llvm::ArrayType::get(builder.getInt8Ty(), variable.bytes));
  const auto fill = [&](llvm::Value* first, uint64_t bytes, bool set) {
    if (bytes > kWidestScalar) {
      builder.CreateMemSet(first, builder.getInt8(set ? 1 : 0), bytes, llvm::Align());
    } else {
      llvm::Type* const type = builder.getIntNTy(bytes * 8);
      builder.CreateAlignedStore(
          set ? llvm::Constant::getAllOnesValue(type) : llvm::Constant::getNullValue(type), first,
          llvm::Align());
    }
  };
  for (const bool set : {false, true}) {
    for (llvm::Instruction* at : set ? variable.escapes : variable.starts) {
      builder.SetInsertPoint(at);
      fill(is_set, variable.bytes, set);
    }
  }
  for (const Access& access : variable.accesses) {
    const bool is_checked = access.may_be_unset && access.bytes <= kWidestScalar &&
                            !access.at().hasMetadata(llvm::LLVMContext::MD_nosanitize);
    if (!access.writes && !is_checked) continue;
    builder.SetInsertPoint(&access.at());
    llvm::Value* const first = builder.CreatePtrAdd(is_set, variable.OffsetOf(access, builder));
    if (access.writes) {
      fill(first, access.bytes, true);
      continue;
    }
    llvm::Value* const marks =
        builder.CreateAlignedLoad(builder.getIntNTy(access.bytes * 8), first, llvm::Align());
    ReportIfUnset(llvm::cast<llvm::LoadInst>(access.at()), builder.CreateIsNull(marks), variable);
  }
}

// ESIMD programs compute with lanes that they never set, and drop the results.
bool FillIfUnset(const PrivateVariable& variable) {
  if (!variable.may_escape_unset ||
      !Contains(variable.storage->getAllocatedType(), IsFloat, "esimd")) {
    return false;
  }
  for (llvm::Instruction* at : variable.starts) {
    llvm::IRBuilder<> builder(at);
    builder.CreateMemSet(variable.storage, builder.getInt8(kUnsetByte), variable.bytes,
                         variable.storage->getAlign());
  }
  return true;
}

void AddRedzone(const PrivateVariable& variable) {
  llvm::Type* const type = variable.storage->getAllocatedType();
  // SYCL's own classes hold arrays, but programs rarely index those.
  if (variable.escapes.empty() || !Contains(type, IsArray, "sycl::")) return;
  const uint64_t start = llvm::alignTo(variable.bytes, 4);
  variable.storage->setAlignment(std::max(variable.storage->getAlign(), llvm::Align(4)));
  variable.storage->setAllocatedType(
      llvm::ArrayType::get(llvm::Type::getInt8Ty(type->getContext()), start + kRedzoneBytes));
  for (const bool armed : {true, false}) {
    for (llvm::Instruction* at : armed ? variable.starts : variable.ends) {
      llvm::IRBuilder<> builder(at);
      CallHook(builder, "__syclemu_set_redzone",
               {builder.CreatePtrAdd(variable.storage, builder.getInt64(start)),
                builder.getInt64(kRedzoneBytes), builder.getInt32(armed ? 1 : 0)});
    }
  }
}

// Gives whether any variable was filled with kUnsetByte.
bool CheckVariablesOf(llvm::Function& function) {
  const llvm::DominatorTree dominators(function);
  std::vector<PrivateVariable> variables;
  for (llvm::Instruction& instruction : function.getEntryBlock()) {
    auto* const storage = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
    if (storage != nullptr && !storage->isArrayAllocation())
      variables.emplace_back(*storage, dominators);
  }
  // An instruction of its own keeps each start ahead of what other steps put before an access.
  std::vector<llvm::Instruction*> anchors;
  for (PrivateVariable& variable : variables) {
    for (llvm::Instruction*& start : variable.starts) {
      start = llvm::IRBuilder<>(start).CreateIntrinsic(llvm::Intrinsic::donothing, {});
      anchors.push_back(start);
    }
  }
  bool filled = false;
  for (const PrivateVariable& variable : variables) {
    for (const Access& access : variable.accesses) CheckBounds(variable, access);
    if (llvm::any_of(variable.accesses, [](const Access& each) { return each.may_be_unset; })) {
      CheckReadsAreSet(variable);
    }
    filled = FillIfUnset(variable) || filled;
    AddRedzone(variable);
  }
  for (llvm::Instruction* anchor : anchors) anchor->eraseFromParent();
  return filled;
}

// Library code, such as a vec's operators, may compute with elements that the user then drops.
void CheckFloatOperands(llvm::Function& function) {
  for (llvm::Instruction* load : InstructionsOf(function)) {
    if (!llvm::isa<llvm::LoadInst>(load) || !IsFloat(load->getType()) ||
        llvm::none_of(load->users(),
                      llvm::IsaPred<llvm::BinaryOperator, llvm::FCmpInst, llvm::IntrinsicInst>)) {
      continue;
    }
    llvm::Instruction& next = *load->getNextNode();
    llvm::IRBuilder<> builder(&next);
    const unsigned bits = load->getType()->getScalarSizeInBits();
    llvm::Value* const unset =
        builder.CreateICmpEQ(builder.CreateBitCast(load, builder.getIntNTy(bits)),
                             builder.getInt(llvm::APInt::getSplat(bits, {8, kUnsetByte})));
    CallHookIf(unset, next, "__syclemu_unset_used",
               {builder.getInt32(IsUserCode(function) ? 0 : 1)});
  }
}

}  // namespace

void CheckPrivateVariables(llvm::Module& module) {
  bool filled = false;
  for (llvm::Function& function : module) {
    if (IsUserCode(function)) filled = CheckVariablesOf(function) || filled;
  }
  for (llvm::Function& function : module) {
    if (filled && !label::Has(function, label::kIntrinsic) &&
        !function.getName().contains("esimd")) {
      CheckFloatOperands(function);
    }
  }
}

}  // namespace syclemu::compiler
