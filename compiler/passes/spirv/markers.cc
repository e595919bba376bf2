#include "compiler/passes/spirv/markers.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/Local.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string>
#include <tuple>

#include "compiler/passes/common/device_needs.h"
#include "compiler/passes/common/ir_helpers.h"
#include "compiler/passes/common/more_parameters.h"
#include "compiler/passes/spirv/device_code.h"

namespace syclemu::compiler::spirv {
namespace {

constexpr llvm::StringLiteral kReserveLocal = "__syclemu_reserve_local";
constexpr std::uint64_t kLocalMemoryAlignment = 64;

enum HiddenIndex { kLocalMemory, kFailure, kPlaces, kHiddenCount };
using Hidden = std::array<llvm::Value*, kHiddenCount>;

bool TakesHiddenParameters(const llvm::Function& function) {
  return !function.isVarArg() && !IsKernel(function) &&
         (IsImport(function) || !function.isDeclaration());
}

// Calls keep the old type until PassHiddenArguments mends them.
void AddHiddenParameters(llvm::Function& old) {
  const auto pointer = [&](unsigned space) {
    return llvm::PointerType::get(old.getContext(), space);
  };
  old.replaceAllUsesWith(&WithMoreParameters(
      old, {pointer(kLocalSpace), pointer(kGlobalSpace), pointer(kGlobalSpace)}));
  old.eraseFromParent();
}

void PassHiddenArguments(llvm::CallInst& old, llvm::Function& callee, const Hidden& hidden) {
  std::vector<llvm::Value*> arguments(old.arg_begin(), old.arg_end());
  llvm::append_range(arguments, hidden);
  const auto type_of = [](const llvm::Value* value) { return value->getType(); };
  if (old.getType() != callee.getReturnType() ||
      !llvm::equal(llvm::map_range(arguments, type_of), callee.getFunctionType()->params())) {
    Refuse(*old.getFunction(), "calls a function by a type that it does not have");
    return;
  }
  PassMoreArguments(old, callee, hidden);
}

std::optional<std::uint64_t> ConstantArgument(const llvm::CallInst& call, unsigned index) {
  const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(call.getArgOperand(index));
  return constant != nullptr ? std::optional(constant->getZExtValue()) : std::nullopt;
}

// Intel's compiler puts a kernel's local memory parameter after its static variables, at a multiple
// of only 32 bytes. So each variable is padded to the alignment that the parameter needs.
llvm::GlobalVariable* NewLocalMemory(llvm::Module& module, std::uint64_t bytes,
                                     std::uint64_t alignment) {
  auto* type = llvm::ArrayType::get(llvm::Type::getInt8Ty(module.getContext()),
                                    llvm::alignTo(bytes, kLocalMemoryAlignment));
  auto* variable = new llvm::GlobalVariable(module, type, false, llvm::GlobalValue::InternalLinkage,
                                            llvm::UndefValue::get(type), "syclemu.local", nullptr,
                                            llvm::GlobalValue::NotThreadLocal, kLocalSpace);
  variable->setAlignment(llvm::Align(alignment));
  return variable;
}

// The most local memory that a kernel reserves for itself, as ESIMD's slm_init does.
std::uint64_t ReservedBytes(llvm::Function& kernel) {
  if (kernel.getParent()->getFunction(kReserveLocal) == nullptr) return 0;
  std::uint64_t most = 0;
  for (llvm::Function* function : FunctionsAmong(Reachable(&kernel))) {
    for (const auto* call : InstructionsOf<llvm::CallInst>(*function)) {
      if (CalleeName(*call) != kReserveLocal) continue;
      const std::optional<std::uint64_t> bytes = ConstantArgument(*call, 0);
      if (!bytes) Refuse(kernel, "calls slm_init with a size that is no compile-time constant");
      most = std::max(most, bytes.value_or(0));
    }
  }
  return most;
}

// Reads the call __syclemu_kernel(sub_group_size, local_memory, failure, places, explicit_simd).
std::optional<Hidden> ReadAnnouncement(llvm::Function& kernel) {
  for (const auto* call : InstructionsOf<llvm::CallInst>(kernel)) {
    if (CalleeName(*call) != "__syclemu_kernel" || call->arg_size() != 5) continue;
    const bool explicit_simd = ConstantArgument(*call, 4) == 1U;
    if (explicit_simd) kernel.addFnAttr(note::kExplicitSimd);
    // ESIMD allows a size of 1, which Intel's compiler has only for its own form of ESIMD.
    const std::uint64_t size = ConstantArgument(*call, 0).value_or(0);
    if (size > (explicit_simd ? 1 : 0)) kernel.addFnAttr(note::kSubGroupSize, std::to_string(size));

    Hidden hidden = {call->getArgOperand(1), call->getArgOperand(2), call->getArgOperand(3)};
    if (auto* parameter = llvm::dyn_cast<llvm::Argument>(hidden[kLocalMemory])) {
      parameter->addAttr(llvm::Attribute::getWithAlignment(kernel.getContext(),
                                                           llvm::Align(kLocalMemoryAlignment)));
    } else {  // A flat kernel's null, which clang writes as a cast.
      hidden[kLocalMemory] = llvm::Constant::getNullValue(hidden[kLocalMemory]->getType());
    }
    if (const std::uint64_t bytes = ReservedBytes(kernel)) {
      hidden[kLocalMemory] = NewLocalMemory(*kernel.getParent(), bytes, kLocalMemoryAlignment);
    }
    return hidden;
  }
  Refuse(kernel, "has an entry point that does not call __syclemu_kernel");
  return std::nullopt;
}

class StaticLocals {
 public:
  // The memory for a call __syclemu_static_local(key, size, alignment, owner).
  llvm::Value* For(llvm::CallInst& call) {
    const Address owner = AddressOf(call, 3);
    const Address key = owner.variable != nullptr ? owner : AddressOf(call, 0);
    const std::optional<std::uint64_t> bytes = ConstantArgument(call, 1);
    const std::optional<std::uint64_t> alignment = ConstantArgument(call, 2);
    if (key.variable == nullptr || !bytes || !alignment) {
      Refuse(*call.getFunction(), "picks between static local memories while it runs");
      return llvm::Constant::getNullValue(call.getType());
    }
    llvm::GlobalVariable*& memory = memories_[{key.variable, key.offset, *bytes}];
    if (memory == nullptr) memory = NewLocalMemory(*call.getModule(), *bytes, *alignment);
    if (owner.variable != nullptr) TakeWorkGroupStatic(*owner.variable, *memory);
    return memory;
  }

 private:
  struct Address {
    llvm::GlobalVariable* variable;  // Null if the address is not known at compile time.
    std::int64_t offset;
  };

  static Address AddressOf(llvm::CallInst& call, unsigned index) {
    std::int64_t offset = 0;
    llvm::Value* base = llvm::GetPointerBaseWithConstantOffset(call.getArgOperand(index), offset,
                                                               call.getDataLayout());
    return {llvm::dyn_cast<llvm::GlobalVariable>(base), offset};
  }

  // A work_group_static is only a name for local memory, so its own bytes never change.
  static void TakeWorkGroupStatic(llvm::GlobalVariable& owner, llvm::GlobalVariable& memory) {
    const bool is_in_function = owner.getName().starts_with("_ZZ");
    if (!owner.hasLocalLinkage() && !is_in_function) {
      memory.addAttribute(note::kVisibleAs, owner.getName());
    }
    owner.setInitializer(llvm::Constant::getNullValue(owner.getValueType()));
    owner.setConstant(true);
  }

  // By the key's variable and offset, and the size.
  std::map<std::tuple<llvm::GlobalVariable*, std::int64_t, std::uint64_t>, llvm::GlobalVariable*>
      memories_;
};

// Returns false for a call that is no marker. The caller erases one that is.
bool LowerMarker(llvm::CallInst& call, const Hidden& hidden, StaticLocals& static_locals) {
  llvm::Function& function = *call.getFunction();
  const llvm::StringRef name = CalleeName(call);
  if (name == "__syclemu_local_memory") {
    call.replaceAllUsesWith(hidden[kLocalMemory]);
  } else if (name == "__syclemu_failure") {
    call.replaceAllUsesWith(hidden[kFailure]);
  } else if (name == "__syclemu_places") {
    call.replaceAllUsesWith(hidden[kPlaces]);
  } else if (name == "__syclemu_static_local") {
    call.replaceAllUsesWith(static_locals.For(call));
  } else if (name == kRequireAspects) {
    const std::uint64_t bits =
        Number(function, note::kAspects) | ConstantArgument(call, 0).value_or(0);
    function.addFnAttr(note::kAspects, std::to_string(bits));
  } else if (name == "__syclemu_refuse") {
    llvm::StringRef what = "a feature that only the emulator has";
    llvm::getConstantStringInfo(call.getArgOperand(0), what);
    Refuse(function, "uses " + what);
  } else {
    return name == "__syclemu_kernel" || name == kReserveLocal;
  }
  return true;
}

void LowerCalls(llvm::Function& function, const Hidden& hidden, StaticLocals& static_locals) {
  llvm::SmallVector<llvm::WeakTrackingVH> maybe_unused;
  for (auto* call : InstructionsOf<llvm::CallInst>(function)) {
    auto* callee = llvm::dyn_cast<llvm::Function>(call->getCalledOperand());
    if (callee != nullptr && TakesHiddenParameters(*callee)) {
      PassHiddenArguments(*call, *callee, hidden);
    } else if (LowerMarker(*call, hidden, static_locals)) {
      for (llvm::Value* argument : call->args()) maybe_unused.emplace_back(argument);
      call->eraseFromParent();
    }
  }
  llvm::RecursivelyDeleteTriviallyDeadInstructionsPermissive(maybe_unused);
}

}  // namespace

void LowerMarkers(llvm::Module& module) {
  // Kernels are read first, while the functions that they reach still have their markers.
  std::vector<std::pair<llvm::Function*, Hidden>> bodies;
  for (llvm::Function& function : module) {
    if (!IsKernel(function)) continue;
    if (const auto hidden = ReadAnnouncement(function)) bodies.emplace_back(&function, *hidden);
  }
  for (llvm::Function& function : llvm::make_early_inc_range(module)) {
    if (TakesHiddenParameters(function)) AddHiddenParameters(function);
  }
  for (llvm::Function& function : module) {
    if (!TakesHiddenParameters(function)) continue;
    llvm::Argument* first = function.arg_end() - kHiddenCount;
    bodies.emplace_back(&function, Hidden{first, first + 1, first + 2});
  }
  StaticLocals static_locals;
  for (const auto& [function, hidden] : bodies) LowerCalls(*function, hidden, static_locals);
}

}  // namespace syclemu::compiler::spirv
