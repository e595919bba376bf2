#include "compiler/passes/xe/runtime_calls.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>

#include <cstddef>
#include <type_traits>

#include "compiler/passes/common/fault_list.h"
#include "compiler/passes/common/labels.h"

namespace syclemu::compiler::xe {
namespace {

using ::syclemu::xe::Program;

constexpr llvm::Align kPieceAlignment = llvm::Align::Constant<::syclemu::xe::kPieceBytes>();

constexpr char kMeetToRun[] = "_ZN7syclemu10intrinsics4host9MeetToRunEPKvPv";
constexpr char kMeetToOrder[] = "_ZN7syclemu10intrinsics4host11MeetToOrderEPKv";
constexpr char kMeetToArrive[] = "_ZN7syclemu10intrinsics4host12MeetToArriveEiPKv";
constexpr char kMeetToWait[] = "_ZN7syclemu10intrinsics4host10MeetToWaitEiPKv";
constexpr char kPrefetch[] = "_ZN7syclemu10intrinsics4host14PrefetchBlocksEPKv";
constexpr char kReachLocalMemory[] = "_ZN7syclemu10intrinsics4host16ReachLocalMemoryEjjjjPKv";
constexpr char kRoundToBfloat16[] = "_ZN7syclemu10intrinsics4host15RoundToBfloat16Ej";
constexpr char kRoundToTf32[] = "_ZN7syclemu10intrinsics4host11RoundToTf32Ej";

template <class T>
llvm::Constant* BytesOf(llvm::LLVMContext& context, llvm::ArrayRef<T> objects) {
  static_assert(std::has_unique_object_representations_v<T>, "Objects must be reproducible");
  return llvm::ConstantDataArray::get(
      context,
      llvm::ArrayRef(reinterpret_cast<const uint8_t*>(objects.data()), objects.size() * sizeof(T)));
}

}  // namespace

llvm::CallInst* RuntimeCalls::Call(llvm::StringRef symbol, llvm::Type* result,
                                   llvm::ArrayRef<llvm::Value*> arguments) {
  std::vector<llvm::Type*> parameters;
  for (const llvm::Value* argument : arguments) parameters.push_back(argument->getType());
  llvm::FunctionCallee callee = call_.getModule()->getOrInsertFunction(
      symbol, llvm::FunctionType::get(result, parameters, /*isVarArg=*/false));
  llvm::cast<llvm::Function>(callee.getCallee())->addFnAttr(label::kProvided);
  llvm::CallInst* const call = builder_.CreateCall(callee, arguments);
  call->setDoesNotThrow();
  return call;
}

void RuntimeCalls::Meet(llvm::StringRef symbol, llvm::ArrayRef<llvm::Value*> arguments) {
  llvm::Function* const callee = call_.getModule()->getFunction(symbol);
  Expect(callee != nullptr, "the source must include <sycl/sycl.hpp>");
  builder_.CreateCall(callee, arguments);
}

llvm::Constant* RuntimeCalls::Define(llvm::Constant* value) {
  auto* const variable =
      new llvm::GlobalVariable(*call_.getModule(), value->getType(), /*isConstant=*/true,
                               llvm::GlobalValue::PrivateLinkage, value, "syclemu.xe");
  variable->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
  variable->setAlignment(llvm::Align(alignof(Program)));
  return variable;
}

llvm::Constant* RuntimeCalls::String(llvm::StringRef text) {
  llvm::Constant*& known = state_.strings[text];
  if (known == nullptr)
    known = Define(llvm::ConstantDataArray::getString(call_.getContext(), text));
  return known;
}

// An intrinsics::CallSite::Record.
llvm::Constant* RuntimeCalls::Site() {
  if (site_ != nullptr) return site_;
  const llvm::DISubprogram* const function = call_.getFunction()->getSubprogram();
  const llvm::DebugLoc& place = call_.getDebugLoc();
  const bool is_known = function != nullptr && place;
  site_ = Define(
      llvm::ConstantStruct::getAnon({String(is_known ? PathOf(*function, *place->getScope())
                                                     : call_.getModule()->getSourceFileName()),
                                     String(is_known ? function->getName() : ""),
                                     builder_.getInt32(is_known ? place.getLine() : 0),
                                     builder_.getInt32(is_known ? place.getCol() : 0)}));
  return site_;
}

bool RuntimeCalls::IsChecked() const {
  return call_.getFunction()->hasFnAttribute(llvm::Attribute::SanitizeThread);
}

llvm::Constant* RuntimeCalls::Describe(const ProgramBuilder& program, bool is_visa) {
  llvm::LLVMContext& context = call_.getContext();
  Program header = program.Header();
  header.is_visa = is_visa ? 1 : 0;
  header.is_checked = IsChecked() ? 1 : 0;
  const llvm::ArrayRef bytes(reinterpret_cast<const uint8_t*>(&header), sizeof header);
  return Define(llvm::ConstantStruct::getAnon(
      {Site(), Define(BytesOf(context, llvm::ArrayRef(program.operands()))),
       Define(BytesOf(context, llvm::ArrayRef(program.instructions()))),
       BytesOf(context, bytes.drop_front(offsetof(Program, operand_count)))}));
}

llvm::AllocaInst* RuntimeCalls::NewVariable(uint32_t bytes) {
  return new llvm::AllocaInst(llvm::ArrayType::get(builder_.getInt8Ty(), bytes), 0, nullptr,
                              kPieceAlignment, "", call_.getFunction()->getEntryBlock().begin());
}

std::vector<llvm::Value*> RuntimeCalls::Run(const ProgramBuilder& program, bool is_visa) {
  // --check takes a message for the last lane's, so what the others did must be known to precede
  // it.
  const auto is_message = [](const Instruction& each) { return each.opcode > Opcode::kDpas; };
  if (IsChecked() && llvm::any_of(program.instructions(), is_message)) Meet(kMeetToOrder, {Site()});

  llvm::AllocaInst* const contribution = NewVariable(program.contribution_bytes());
  const auto slot_of = [&](const auto& operand) {
    return builder_.CreateConstInBoundsGEP1_32(builder_.getInt8Ty(), contribution, operand.slot);
  };
  builder_.CreateLifetimeStart(contribution);
  builder_.CreateStore(Describe(program, is_visa), contribution);
  for (const auto& [operand, binding] : llvm::zip(program.operands(), program.bindings())) {
    if (binding.value != nullptr) {
      builder_.CreateAlignedStore(binding.value, slot_of(operand), kPieceAlignment);
    } else if (binding.from != nullptr) {
      builder_.CreateMemCpy(slot_of(operand), kPieceAlignment, binding.from, {}, operand.bytes);
    }
  }
  Meet(kMeetToRun, {Site(), contribution});
  std::vector<llvm::Value*> results;
  for (const auto& [operand, binding] : llvm::zip(program.operands(), program.bindings())) {
    if (binding.result != nullptr) {
      results.push_back(
          builder_.CreateAlignedLoad(binding.result, slot_of(operand), kPieceAlignment));
    } else if (binding.to != nullptr) {
      builder_.CreateMemCpy(binding.to, {}, slot_of(operand), kPieceAlignment, operand.bytes);
    }
  }
  builder_.CreateLifetimeEnd(contribution);
  return results;
}

void RuntimeCalls::Arrive(llvm::Value* scope) { Meet(kMeetToArrive, {scope, Site()}); }

void RuntimeCalls::Wait(llvm::Value* scope) { Meet(kMeetToWait, {scope, Site()}); }

void RuntimeCalls::Prefetch() { Call(kPrefetch, builder_.getVoidTy(), {Site()}); }

llvm::Value* RuntimeCalls::ReachLocalMemory(llvm::Value* offset, uint32_t bytes, uint32_t alignment,
                                            bool stores) {
  // The analysis for lock-step would take constant arguments for the name of a separate memory.
  llvm::CallInst* const call =
      Call(kReachLocalMemory, builder_.getPtrTy(),
           {builder_.CreateFreeze(offset), builder_.getInt32(bytes), builder_.getInt32(alignment),
            builder_.getInt32(stores ? 1 : 0), Site()});
  call->getCalledFunction()->addFnAttr(label::kIntrinsic, "ReachLocalMemory");
  return call;
}

llvm::Value* RuntimeCalls::RoundToBfloat16(llvm::Value* bits) {
  return Call(kRoundToBfloat16, builder_.getInt32Ty(), {bits});
}

llvm::Value* RuntimeCalls::RoundToTf32(llvm::Value* bits) {
  return Call(kRoundToTf32, builder_.getInt32Ty(), {bits});
}

llvm::Value* RuntimeCalls::NewPayload() {
  return state_.payloads.emplace_back(NewVariable(::syclemu::xe::kPayloadBytes));
}

}  // namespace syclemu::compiler::xe
