// The functions without a body by which the passes of this folder tell one another about lanes.
#pragma once

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

#include <vector>

#include "compiler/passes/vector/launch_shape.h"

namespace syclemu::compiler {

// How work-items lie in a vector. It has one or more segments, each a piece of one row of items.
struct VectorLayout {
  unsigned segments() const { return width / segment; }
  unsigned vectors() const { return (items + width - 1) / width; }

  unsigned width = 1;
  unsigned segment = 1;
  Target target;
  unsigned items = 1;  // In a work-group.
  // The lanes are turns of an intrinsics::ForEachIndependent, inside what the emulator takes for
  // one work-item.
  bool is_inner_loop = false;
};

namespace built_in {

// Each of these gives an i64.
inline constexpr llvm::StringLiteral kLane = "syclemu.lane";        // Within its segment.
inline constexpr llvm::StringLiteral kSegment = "syclemu.segment";  // Within its vector.
inline constexpr llvm::StringLiteral kVector = "syclemu.vector";    // Within its work-group.

// runtime/intrinsics/host/vector_form.h explains these.
inline constexpr llvm::StringLiteral kActiveLanes = "__syclemu_active_lanes";
inline constexpr llvm::StringLiteral kShuffle = "__syclemu_shuffle";
inline constexpr llvm::StringLiteral kOrderLanes = "__syclemu_order_lanes";
inline constexpr llvm::StringLiteral kGroupBarrier = "__syclemu_group_barrier";
inline constexpr llvm::StringLiteral kGroupScratch = "__syclemu_group_scratch";
inline constexpr llvm::StringLiteral kStaticLocal = "__syclemu_static_local";
inline constexpr llvm::StringLiteral kLocateItem = "__syclemu_locate_item";
inline constexpr llvm::StringLiteral kItemsAreAbsent = "__syclemu_items_are_absent";
inline constexpr llvm::StringLiteral kDivisionFailed = "__syclemu_division_failed";
inline constexpr llvm::StringLiteral kPlaceStaticLocal = "__syclemu_place_static_local";
inline constexpr llvm::StringLiteral kKeepInStep = "syclemu_keep_in_step";

// How the symbol of intrinsics::host::current_item ends.
inline constexpr llvm::StringLiteral kCurrentItemSuffix = "host12current_itemE";

// Metadata on an alloca that holds a private variable of each lane.
inline constexpr llvm::StringLiteral kPrivate = "syclemu.private";

inline bool Is(const llvm::Value& value, llvm::StringRef name) {
  const auto* const call = llvm::dyn_cast<llvm::CallBase>(&value);
  return call != nullptr && call->getCalledOperand()->getName() == name;
}

inline std::vector<llvm::CallInst*> CallsOf(llvm::Function& function, llvm::StringRef name) {
  std::vector<llvm::CallInst*> calls;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (Is(instruction, name)) calls.push_back(llvm::cast<llvm::CallInst>(&instruction));
  }
  return calls;
}

}  // namespace built_in

// The parameters of an item function. See item_function.h.
enum Parameter : unsigned {
  kClosure,
  kLocalMemory,
  kUnit,  // The linear id of the work-group. Without groups, that of the vector's first item.
  kLocalBytes,
  kDevice,
  kLanes,  // Without groups: how many of the vector's lanes have an item.
  kIds,    // Three of them: the group's id, or that of the vector's first item.
  kCounts = kIds + 3,
  kOffsets = kCounts + 3,
  kParameterCount = kOffsets + 3,
};

}  // namespace syclemu::compiler
