#include "compiler/passes/vector/entry_point.h"

#include <llvm/Transforms/Utils/Cloning.h>

#include <array>
#include <cstddef>
#include <map>
#include <vector>

#include "compiler/passes/vector/ir_builder.h"
#include "runtime/intrinsics/host/state.h"

namespace syclemu::compiler {
namespace {

using intrinsics::host::GroupState;
using llvm::AllocaInst;
using llvm::Value;

// A kernel up to this long gets a second copy, for full vectors, which needs no masks.
constexpr unsigned kMostCopiedInstructions = 250;

llvm::Function* DeclareEntry(llvm::Function& callee) {
  llvm::LLVMContext& context = callee.getContext();
  llvm::Type* const pointer = llvm::PointerType::getUnqual(context);
  llvm::Type* const size = llvm::Type::getInt64Ty(context);
  llvm::Function* const entry =
      llvm::Function::Create(llvm::FunctionType::get(llvm::Type::getVoidTy(context),
                                                     {pointer, pointer, size, size}, false),
                             llvm::GlobalValue::ExternalLinkage, "entry", callee.getParent());
  entry->addFnAttrs(llvm::AttrBuilder(context, callee.getAttributes().getFnAttrs()));
  entry->removeFnAttr(llvm::Attribute::AlwaysInline);
  entry->addParamAttrs(0,
                       llvm::AttrBuilder(context, callee.getAttributes().getParamAttrs(kClosure)));
  callee.removeParamAttr(kClosure,
                         llvm::Attribute::NoAlias);  // Inlining would restate it everywhere.
  return entry;
}

class EntryBuilder : public Builder {
 public:
  explicit EntryBuilder(llvm::Function& callee)
      : Builder(llvm::BasicBlock::Create(callee.getContext(), "", DeclareEntry(callee))),
        callee_(callee),
        unit_(NewVariable(getInt64Ty())) {
    arguments_[kClosure] = function().getArg(0);
    arguments_[kLocalMemory] = Field(getPtrTy(), offsetof(GroupState, local_memory));
    arguments_[kDevice] = Field(getPtrTy(), offsetof(GroupState, device));
    arguments_[kLocalBytes] = Field(getInt64Ty(), offsetof(GroupState, local_memory_bytes));
    Value* rest = function().getArg(2);
    Write(unit_, rest);
    for (size_t axis = 0; axis < 3; ++axis) {
      const size_t element = axis * sizeof(size_t);
      arguments_[kOffsets + axis] = Field(getInt64Ty(), offsetof(GroupState, offset) + element);
      arguments_[kCounts + axis] = Field(getInt64Ty(), offsetof(GroupState, count) + element);
      ids_[axis] = NewVariable(getInt64Ty());
      Write(ids_[axis], CreateURem(rest, Count(axis)));
      rest = CreateUDiv(rest, Count(axis));
    }
  }

  Value* Count(size_t axis) const { return arguments_[kCounts + axis]; }
  Value* Id(size_t axis) { return Read(ids_[axis]); }
  Value* UnitsLeft() { return CreateSub(function().getArg(3), Read(unit_)); }

  // Runs that many units along `axis`, and moves past them.
  void Run(size_t axis, Value* units) {
    arguments_[kUnit] = Read(unit_);
    arguments_[kLanes] = units;
    for (size_t each = 0; each < 3; ++each) arguments_[kIds + each] = Id(each);
    calls_.push_back(CreateCall(&callee_, arguments_));
    Write(unit_, CreateAdd(Read(unit_), units));
    Write(ids_[axis], CreateNUWAdd(Id(axis), units));
  }

  // Moves on to the next row, if the one along `axis` has ended.
  void WrapAround(size_t axis) {
    for (; axis < 2; ++axis) {
      Value* const has_ended = CreateICmpEQ(Id(axis), Count(axis));
      Write(ids_[axis], CreateSelect(has_ended, getInt64(0), Id(axis)));
      Write(ids_[axis + 1], CreateAdd(Id(axis + 1), CreateZExt(has_ended, getInt64Ty())));
    }
  }

  // A group must not find what the last one left. Its memory has room for the rounding.
  void PoisonLocalMemory() {
    constexpr unsigned kBytesInTurn = 256;
    Value* const pattern = CreateVectorSplat(kBytesInTurn / 8, getInt64(intrinsics::host::kPoison));
    Value* const bytes =
        CreateBinaryIntrinsic(llvm::Intrinsic::umax, arguments_[kLocalBytes], getInt64(1));
    Value* const turns =
        CreateUDiv(CreateAdd(bytes, getInt64(kBytesInTurn - 1)), getInt64(kBytesInTurn));
    llvm::BranchInst* const latch = Repeat(turns, [&](Value* turn) {
      CreateAlignedStore(pattern, CreateGEP(pattern->getType(), arguments_[kLocalMemory], turn),
                         llvm::Align(64));
    });
    HintLoop(latch, "llvm.loop.unroll.disable");
  }

  llvm::Function* Finish() {
    CreateRetVoid();
    llvm::Function* const entry = &function();
    for (llvm::CallInst* call : calls_) {
      llvm::InlineFunctionInfo unused;
      llvm::InlineFunction(*call, unused, false, nullptr, /*InsertLifetime=*/false);
    }
    // Static local memory is placed once, before the total is read.
    SetInsertPoint(llvm::cast<llvm::Instruction>(arguments_[kLocalBytes]));
    for (llvm::CallInst* call : built_in::CallsOf(*entry, built_in::kStaticLocal)) {
      const std::vector<Value*> arguments(call->arg_begin(), call->arg_end());
      Value*& address = static_local_[arguments];
      if (address == nullptr) {
        address = CreatePtrAdd(arguments_[kLocalMemory],
                               Call(getInt64Ty(), built_in::kPlaceStaticLocal, arguments));
      }
      call->replaceAllUsesWith(address);
      call->eraseFromParent();
    }
    for (llvm::CallInst* call : built_in::CallsOf(*entry, built_in::kVector)) {
      call->replaceAllUsesWith(getInt64(0));
      call->eraseFromParent();
    }
    return entry;
  }

 private:
  Value* Field(llvm::Type* type, size_t offset) {
    return CreateLoad(type, CreatePtrAdd(function().getArg(1), getInt64(offset)));
  }

  llvm::Function& callee_;
  AllocaInst* unit_;
  std::array<AllocaInst*, 3> ids_ = {};
  std::array<Value*, kParameterCount> arguments_ = {};
  std::vector<llvm::CallInst*> calls_;
  std::map<std::vector<Value*>, Value*> static_local_;
};

}  // namespace

llvm::Function* LoopOverGroups(llvm::Function& group) {
  EntryBuilder builder(group);
  const bool has_local_memory = !group.getArg(kLocalMemory)->use_empty() ||
                                !built_in::CallsOf(group, built_in::kStaticLocal).empty();
  builder.DoWhile([&] {
    if (has_local_memory) builder.PoisonLocalMemory();
    builder.Run(0, builder.getInt64(1));
    builder.WrapAround(0);
    return builder.CreateIsNotNull(builder.UnitsLeft());
  });
  return builder.Finish();
}

llvm::Function* LoopOverRange(llvm::Function& vector, const LaunchShape& shape,
                              const VectorLayout& layout) {
  EntryBuilder builder(vector);
  const size_t axis = shape.row_axis;
  Value* const width = builder.getInt64(layout.width);
  const auto smaller = [&](Value* a, Value* b) {
    return builder.CreateBinaryIntrinsic(llvm::Intrinsic::umin, a, b);
  };
  builder.DoWhile([&] {
    Value* const in_row =
        smaller(builder.CreateSub(builder.Count(axis), builder.Id(axis)), builder.UnitsLeft());
    if (vector.getInstructionCount() <= kMostCopiedInstructions) {
      // Each turn of the outer loop runs a row's full vectors, or else its last few items.
      builder.IfRarely(
          builder.CreateICmpULT(in_row, width), [&] { builder.Run(axis, in_row); },
          [&] {
            builder.HintLoop(builder.Repeat(builder.CreateUDiv(in_row, width),
                                            [&](Value*) { builder.Run(axis, width); }),
                             "llvm.loop.unroll.disable");
          });
    } else {
      builder.Run(axis, smaller(in_row, width));
    }
    builder.WrapAround(axis);
    return builder.CreateIsNotNull(builder.UnitsLeft());
  });
  return builder.Finish();
}

void RewriteInnerLoop(llvm::Function& loop, llvm::Function& vector, const VectorLayout& layout) {
  // What the lambda has captured is constant only during one run of the loop.
  for (llvm::Instruction& instruction : llvm::instructions(vector)) {
    instruction.setMetadata(llvm::LLVMContext::MD_invariant_load, nullptr);
  }
  loop.dropAllReferences();
  Builder builder(llvm::BasicBlock::Create(loop.getContext(), "", &loop));
  Value* const count = loop.getArg(0);
  Value* const width = builder.getInt64(layout.width);
  const auto run = [&](Value* first, Value* lanes) {
    std::vector<Value*> arguments;
    for (const llvm::Argument& argument : vector.args()) {
      arguments.push_back(llvm::Constant::getNullValue(argument.getType()));
    }
    arguments[kClosure] = loop.getArg(1);
    arguments[kIds] = first;
    arguments[kLanes] = lanes;
    builder.CreateCall(&vector, arguments);
  };
  builder.IfRarely(builder.CreateIsNull(count), [&] { builder.CreateRetVoid(); });
  Value* const vectors =
      builder.CreateUDiv(builder.CreateAdd(count, builder.getInt64(layout.width - 1)), width);
  llvm::BranchInst* const latch = builder.Repeat(vectors, [&](Value* index) {
    Value* const first = builder.CreateNUWMul(index, width);
    Value* const left = builder.CreateNUWSub(count, first);
    if (vector.getInstructionCount() > kMostCopiedInstructions) return run(first, left);
    builder.IfRarely(
        builder.CreateICmpULT(left, width), [&] { run(first, left); }, [&] { run(first, width); });
  });
  builder.HintLoop(latch, "llvm.loop.unroll.disable");
  builder.CreateRetVoid();
}

}  // namespace syclemu::compiler
