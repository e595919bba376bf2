#include "compiler/passes/item/shared_accesses.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "compiler/passes/common/call_graph.h"
#include "compiler/passes/common/labels.h"

namespace syclemu::compiler {
namespace {

const llvm::Function* CalleeOf(const llvm::Value& value) {
  const auto* const call = llvm::dyn_cast<llvm::CallBase>(&value);
  return call == nullptr ? nullptr : call->getCalledFunction();
}

llvm::StringRef IntrinsicName(const llvm::Value& value) {
  const llvm::Function* const callee = CalleeOf(value);
  return callee == nullptr ? "" : label::Value(*callee, label::kIntrinsic);
}

// Code that the analysis cannot see, and that may do anything with local memory.
bool CallsUnseenCode(const llvm::Instruction& instruction) {
  const auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  const llvm::Function* const callee = CalleeOf(instruction);
  return call != nullptr && (call->isIndirectCall() || (callee != nullptr && IsImport(*callee)));
}

bool IsPrivate(const llvm::Value* address) {
  return llvm::isa<llvm::AllocaInst>(llvm::getUnderlyingObject(address, /*MaxLookup=*/0));
}

bool CanHoldAddress(const llvm::Type* type) {
  return type->isPtrOrPtrVectorTy() || type->isIntegerTy(64) || type->isAggregateType();
}

// Follows pointers to local memory from where they are made to every value that they flow into.
class LocalPointers {
 public:
  LocalPointers(llvm::Function& function, bool is_kernel)
      : function_(function), closure_(is_kernel ? function.getArg(0) : nullptr) {
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
      if (GivesLocalMemory(IntrinsicName(instruction))) {
        Mark(instruction, RegionOfSource(llvm::cast<llvm::CallBase>(instruction)));
      } else if (CallsUnseenCode(instruction)) {
        Mark(instruction, kAnyRegion);
      }
    }
    if (!is_kernel) {
      for (const llvm::Argument& argument : function.args()) {
        if (!argument.getType()->isIntegerTy()) Mark(argument, kAnyRegion);
      }
      MarkLoadedPointers();
    }
    while (!open_.empty()) {
      const llvm::Value* const value = open_.back();
      open_.pop_back();
      for (const llvm::Use& use : value->uses()) Follow(use);
    }
  }

  std::optional<Region> RegionOf(const llvm::Value* pointer) const {
    const auto found = regions_.find(pointer);
    return found == regions_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  using RegionKey = std::vector<const llvm::Value*>;

  Region Named(const RegionKey& key) {
    return names_.try_emplace(key, kGlobalRegion + 1 + names_.size()).first->second;
  }

  // The constant arguments of StaticLocalMemory name its call site.
  Region RegionOfSource(const llvm::CallBase& call) {
    const bool is_named =
        !call.arg_empty() && llvm::all_of(call.args(), llvm::IsaPred<llvm::Constant>);
    return is_named ? Named(RegionKey(call.op_begin(), call.op_end())) : kAnyRegion;
  }

  // A local accessor adds an offset that it keeps in the closure to the start of local memory.
  std::optional<Region> RegionOfAccessor(const llvm::GetElementPtrInst& sum) {
    if (IntrinsicName(*sum.getPointerOperand()) != "LocalMemory") return std::nullopt;
    const auto* const widened = llvm::dyn_cast<llvm::ZExtInst>(sum.getOperand(1));
    const auto* const load =
        widened == nullptr ? nullptr : llvm::dyn_cast<llvm::LoadInst>(widened->getOperand(0));
    llvm::APInt offset(64, 0);
    if (load == nullptr || load->getPointerOperand()->stripAndAccumulateConstantOffsets(
                               function_.getDataLayout(), offset, true) != closure_) {
      return std::nullopt;
    }
    return Named({llvm::ConstantInt::get(function_.getContext(), offset)});
  }

  void Mark(const llvm::Value& value, Region region) {
    if (!CanHoldAddress(value.getType())) return;
    const auto [entry, is_new] = regions_.try_emplace(&value, region);
    if (!is_new && (entry->second == region || entry->second == kAnyRegion)) return;
    if (!is_new) entry->second = kAnyRegion;
    open_.push_back(&value);
  }

  // Once such a pointer is in memory, any pointer that comes from memory may be one.
  void MarkLoadedPointers() {
    if (std::exchange(is_in_memory_, true)) return;
    for (const llvm::Instruction& instruction : llvm::instructions(function_)) {
      const auto* const load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
      if (load == nullptr || load->getType()->isIntegerTy()) continue;
      if (llvm::getUnderlyingObject(load->getPointerOperand(), 0) != closure_)
        Mark(*load, kAnyRegion);
    }
  }

  void Follow(const llvm::Use& use) {
    const llvm::User& user = *use.getUser();
    const Region region = regions_.lookup(use.get());
    if (llvm::isa<llvm::StoreInst>(user)) {
      if (use.getOperandNo() == 0) MarkLoadedPointers();
    } else if (const auto* const sum = llvm::dyn_cast<llvm::GetElementPtrInst>(&user)) {
      if (use.getOperandNo() == 0) Mark(user, RegionOfAccessor(*sum).value_or(region));
    } else if (!llvm::isa<llvm::LoadInst>(user) && !IntrinsicName(user).starts_with("Atomic")) {
      Mark(user, region);
    }
  }

  const llvm::Function& function_;
  const llvm::Value* closure_;
  llvm::DenseMap<const llvm::Value*, Region> regions_;
  std::map<RegionKey, Region> names_;
  std::vector<const llvm::Value*> open_;
  bool is_in_memory_ = false;
};

std::optional<SharedAccess> AccessOf(const llvm::Instruction& instruction,
                                     const LocalPointers& local) {
  if (CallsUnseenCode(instruction)) return SharedAccess{.writes = true};
  SharedAccess access = {.address = llvm::getLoadStorePointerOperand(&instruction),
                         .writes = llvm::isa<llvm::StoreInst>(instruction),
                         .is_volatile = instruction.isVolatile()};
  if (const auto* const bulk = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction)) {
    const auto* const copy = llvm::dyn_cast<llvm::MemTransferInst>(bulk);
    access.writes = copy == nullptr || local.RegionOf(bulk->getRawDest()).has_value();
    access.address = access.writes ? bulk->getRawDest() : copy->getRawSource();
    if (access.writes && copy != nullptr && local.RegionOf(copy->getRawSource())) {
      return SharedAccess{.writes = true};
    }
  } else if (const llvm::StringRef name = IntrinsicName(instruction); name.starts_with("Atomic")) {
    access.address = instruction.getOperand(0);
    access.writes = !name.starts_with("AtomicLoad");
    access.is_atomic = true;
  }
  if (access.address == nullptr) return std::nullopt;
  const std::optional<Region> region = local.RegionOf(access.address);
  if (!region && (!access.is_volatile || IsPrivate(access.address))) return std::nullopt;
  access.region = region.value_or(kGlobalRegion);
  return access;
}

}  // namespace

bool GivesLocalMemory(llvm::StringRef intrinsic) { return intrinsic.ends_with("LocalMemory"); }

bool IsRendezvous(const llvm::Instruction& instruction) {
  return IntrinsicName(instruction).starts_with("Meet") ||
         llvm::is_contained(
             {"Barrier", "Shuffle", "Broadcast", "Reduce", "InclusiveScan", "ExclusiveScan"},
             IntrinsicName(instruction));
}

llvm::DenseMap<const llvm::Instruction*, SharedAccess> FindSharedAccesses(llvm::Function& function,
                                                                          bool is_kernel) {
  const LocalPointers local(function, is_kernel);
  llvm::DenseMap<const llvm::Instruction*, SharedAccess> accesses;
  for (const llvm::Instruction& instruction : llvm::instructions(function)) {
    if (const auto access = AccessOf(instruction, local)) accesses[&instruction] = *access;
  }
  return accesses;
}

}  // namespace syclemu::compiler
