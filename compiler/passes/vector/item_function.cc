#include "compiler/passes/vector/item_function.h"

#include <llvm/IR/ConstantRange.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>

#include "compiler/passes/vector/ir_builder.h"
#include "runtime/intrinsics/host/state.h"

namespace syclemu::compiler {
namespace {

using intrinsics::host::GroupState;
using intrinsics::host::ItemState;
using llvm::Value;
using Point = std::array<Value*, 3>;

constexpr unsigned kShortestSegment = 4;
constexpr unsigned kMostSegments = 8;

unsigned ItemCount(const LaunchShape& shape) {
  return shape.local_size[0] * shape.local_size[1] * shape.local_size[2];
}

int RowAxis(const LaunchShape& shape) {
  return shape.local_size[0] > 1 ? 0 : shape.local_size[1] > 1 ? 1 : 2;
}

// Several registers for each value hide the latency of a short kernel, but a long one would only
// spill them.
unsigned PreferredWidth(const llvm::Function& body, Target target) {
  const unsigned in_register = target.has_avx512 ? 16 : 8;
  const unsigned size = body.getInstructionCount();
  if (size > 1200) return in_register;
  return in_register * (size < 250 ? 4 : 2);
}

llvm::ConstantRange Below(uint64_t limit) { return {llvm::APInt(64, 0), llvm::APInt(64, limit)}; }

class ItemBuilder : public Builder {
 public:
  ItemBuilder(llvm::Function& item, const LaunchShape& shape, const VectorLayout& layout)
      : Builder(llvm::BasicBlock::Create(item.getContext(), "", &item)),
        shape_(shape),
        layout_(layout),
        item_(NewState(sizeof(ItemState))),
        group_(NewState(sizeof(GroupState))) {
    Set(item_, offsetof(ItemState, group), group_);
    Set(group_, offsetof(GroupState, local_memory), Argument(kLocalMemory));
    Set(group_, offsetof(GroupState, local_memory_bytes), Argument(kLocalBytes));
    Set(group_, offsetof(GroupState, device), Argument(kDevice));
    Set(group_, offsetof(GroupState, item_count), getInt64(ItemCount(shape)));
    Set(group_, offsetof(GroupState, sub_group_shift),
        getInt64(std::countr_zero(shape.sub_group_size)));
    for (int axis = 0; axis < 3; ++axis) {
      const uint64_t size = shape.local_size[axis];
      if (layout.is_inner_loop) break;
      item.addParamAttr(kIds + axis, RangeAttribute(Below(kIdLimit / size)));
      item.addParamAttr(kCounts + axis, RangeAttribute(Below(kIdLimit / size + 1)));
      item.addParamAttr(kOffsets + axis, RangeAttribute(Below(kIdLimit / 2)));
      Set(group_, offsetof(GroupState, size), getInt64(size), axis);
      Set(group_, offsetof(GroupState, count), Argument(kCounts + axis), axis);
      Set(group_, offsetof(GroupState, offset), Offset(axis), axis);
    }
  }

  // Each of these gives the body's arguments, and sets `exists`.
  std::vector<Value*> PlaceInRange(Value*& exists) {
    Value* const lane = PositionBelow(built_in::kLane, layout_.width);
    exists = CreateICmpULT(lane, Argument(kLanes));
    std::vector<Value*> arguments = {Argument(kClosure)};
    for (unsigned axis = 0; axis < (layout_.is_inner_loop ? 1 : 3); ++axis) {
      Value* const id = Argument(kIds + axis);
      arguments.push_back(axis == shape_.row_axis ? Sum(id, lane) : id);
      Set(group_, offsetof(GroupState, origin), arguments.back(), axis);
    }
    return arguments;
  }

  std::vector<Value*> PlaceInGroup(Value*& exists) {
    const unsigned count = ItemCount(shape_);
    Value* const lane = PositionBelow(built_in::kLane, layout_.segment);
    Value* const first =
        Sum(Times(PositionBelow(built_in::kVector, layout_.vectors()), layout_.width),
            Times(PositionBelow(built_in::kSegment, layout_.segments()), layout_.segment));
    Value* const linear = Sum(first, lane);
    exists = count % layout_.width == 0 ? getTrue() : CreateICmpULT(linear, getInt64(count));
    Set(item_, offsetof(ItemState, index), CreateTrunc(linear, getInt32Ty()));

    const int row_axis = RowAxis(shape_);
    const unsigned row = shape_.local_size[row_axis];
    Point local = {getInt64(0), getInt64(0), getInt64(0)};
    local[row_axis] = linear;
    if (row != count) {
      const bool is_in_one_row = row % layout_.segment == 0;
      Value* const start = is_in_one_row ? first : linear;
      local[row_axis] = CreateURem(start, getInt64(row));
      if (is_in_one_row) local[row_axis] = Sum(local[row_axis], lane);
      Value* const rows = CreateUDiv(start, getInt64(row));
      Value* const height = getInt64(shape_.local_size[row_axis + 1]);
      local[row_axis + 1] = CreateURem(rows, height);
      if (row_axis == 0 && shape_.local_size[2] > 1) local[2] = CreateUDiv(rows, height);
    }
    for (int axis = 0; axis < 3; ++axis) {
      Value* const id = Argument(kIds + axis);
      Set(item_, offsetof(ItemState, x), local[axis], axis);
      Set(group_, offsetof(GroupState, id), id, axis);
      Set(group_, offsetof(GroupState, origin),
          Sum(Times(id, shape_.local_size[axis]), Offset(axis)), axis);
    }
    return {Argument(kClosure)};
  }

  // The state that the emulator keeps for a thread becomes variables, which LLVM then dissolves.
  std::array<Value*, 2> NewThreadVariables() {
    llvm::AllocaInst* const current_item = NewVariable(getPtrTy());
    llvm::AllocaInst* const tallies = NewVariable(getPtrTy());
    Write(current_item, item_);
    Write(tallies, llvm::ConstantPointerNull::get(getPtrTy()));
    return {current_item, tallies};
  }

 private:
  llvm::AllocaInst* NewState(size_t bytes) {
    llvm::Type* const words = llvm::ArrayType::get(getInt64Ty(), bytes / sizeof(size_t));
    llvm::AllocaInst* const state = NewVariable(words);
    CreateMemSet(state, getInt8(0), bytes, state->getAlign());
    return state;
  }
  void Set(Value* state, size_t offset, Value* value, size_t axis = 0) {
    CreateStore(value, CreateInBoundsPtrAdd(state, getInt64(offset + axis * sizeof(size_t))));
  }
  llvm::Attribute RangeAttribute(const llvm::ConstantRange& range) const {
    return llvm::Attribute::get(getContext(), llvm::Attribute::Range, range);
  }
  Value* PositionBelow(llvm::StringRef name, uint64_t limit) {
    if (limit == 1) return getInt64(0);
    llvm::CallInst* const position = Position(name);
    position->addRangeRetAttr(Below(limit));
    position->addRetAttr(llvm::Attribute::NoUndef);
    return position;
  }
  Value* Argument(unsigned number) const { return function().getArg(number); }
  Value* Offset(int axis) {
    return shape_.has_offset != 0 ? Argument(kOffsets + axis) : getInt64(0);
  }
  Value* Sum(Value* a, Value* b) { return CreateAdd(a, b, "", true, true); }
  Value* Times(Value* a, uint64_t b) { return CreateMul(a, getInt64(b), "", true, true); }

  const LaunchShape& shape_;
  const VectorLayout& layout_;
  llvm::AllocaInst* item_;
  llvm::AllocaInst* group_;
};

llvm::Function* DeclareItemFunction(llvm::Function& body) {
  llvm::LLVMContext& context = body.getContext();
  std::vector<llvm::Type*> types(kParameterCount, llvm::Type::getInt64Ty(context));
  types[kClosure] = types[kLocalMemory] = types[kDevice] = llvm::PointerType::getUnqual(context);
  llvm::Function* const item =
      llvm::Function::Create(llvm::FunctionType::get(llvm::Type::getVoidTy(context), types, false),
                             llvm::GlobalValue::InternalLinkage, "item", body.getParent());
  item->addFnAttrs(llvm::AttrBuilder(context, body.getAttributes().getFnAttrs()));
  item->removeFnAttr(llvm::Attribute::Memory);

  item->setConvergent();
  for (unsigned i = 0; i < kParameterCount; ++i) item->addParamAttr(i, llvm::Attribute::NoUndef);
  item->addParamAttr(kClosure, llvm::Attribute::NoAlias);
  item->addDereferenceableParamAttr(kClosure, body.getParamDereferenceableBytes(0));
  // With both, LLVM may load the captures ahead of any branch.
  item->addParamAttr(
      kClosure, llvm::Attribute::getWithAlignment(context, body.getParamAlign(0).valueOrOne()));
  return item;
}

}  // namespace

bool UsesSubGroups(llvm::Function& body) {
  return llvm::any_of(
      std::array{built_in::kShuffle, built_in::kActiveLanes, built_in::kGroupScratch},
      [&](llvm::StringRef name) { return !built_in::CallsOf(body, name).empty(); });
}

VectorLayout ChooseLayout(llvm::Function& body, const LaunchShape& shape, Target target,
                          unsigned most_lanes) {
  unsigned width = std::min(PreferredWidth(body, target), most_lanes);
  if (!HasGroups(body)) {
    width = std::clamp(shape.row_length, kShortestSegment, width);
    return {width, width, target, 1, IsInnerLoop(body)};
  }
  const unsigned count = ItemCount(shape);
  const unsigned row = shape.local_size[RowAxis(shape)];
  const unsigned even_part = row == count ? 64 : 1U << std::countr_zero(row);
  if (even_part >= kShortestSegment) width = std::min(width, even_part * 4);
  if (!built_in::CallsOf(body, built_in::kKeepInStep).empty()) {
    width = std::max(width, shape.sub_group_size);
  }
  width = std::clamp(std::bit_ceil(count), kShortestSegment, width);
  if (UsesSubGroups(body)) width = shape.sub_group_size;
  const bool has_segments = even_part >= kShortestSegment && even_part * kMostSegments >= width;
  return {width, has_segments ? std::min(width, even_part) : width, target, count};
}

llvm::Function* MakeItemFunction(llvm::Function& body, const LaunchShape& shape,
                                 const VectorLayout& layout) {
  llvm::Function* const item = DeclareItemFunction(body);
  ItemBuilder builder(*item, shape, layout);
  Value* exists = nullptr;
  const std::vector<Value*> arguments =
      HasGroups(body) ? builder.PlaceInGroup(exists) : builder.PlaceInRange(exists);
  const auto [current_item, tallies] = builder.NewThreadVariables();
  llvm::BasicBlock* const run = builder.NewBlock();
  llvm::BasicBlock* const end = builder.NewBlock();
  builder.CreateCondBr(exists, run, end);
  builder.SetInsertPoint(run);
  llvm::CallInst* const call = builder.CreateCall(&body, arguments);
  builder.CreateBr(end);
  builder.SetInsertPoint(end);
  builder.CreateRetVoid();
  llvm::InlineFunctionInfo unused;
  llvm::InlineFunction(*call, unused);
  if (layout.is_inner_loop) return item;

  for (llvm::Instruction& instruction : llvm::instructions(*item)) {
    if (built_in::Is(instruction, "llvm.threadlocal.address.p0")) {
      const llvm::StringRef name = instruction.getOperand(0)->getName();
      if (name.ends_with(built_in::kCurrentItemSuffix))
        instruction.replaceAllUsesWith(current_item);
      if (name.ends_with("host7talliesE")) instruction.replaceAllUsesWith(tallies);
    }
  }
  return item;
}

}  // namespace syclemu::compiler
