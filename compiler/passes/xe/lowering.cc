#include "compiler/passes/xe/lowering.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Local.h>

#include <vector>

#include "compiler/passes/common/call_graph.h"
#include "compiler/passes/common/fault_list.h"
#include "compiler/passes/common/labels.h"
#include "compiler/passes/xe/built_in_call.h"
#include "compiler/passes/xe/payloads.h"
#include "compiler/passes/xe/visa_statement.h"

namespace syclemu::compiler {
namespace xe {
namespace {

// Applies `convert` to the bits of each element, as an i32.
void ConvertEach(const BuiltInCall& call, uint32_t from_bytes, uint32_t to_bytes,
                 llvm::function_ref<llvm::Value*(llvm::Value*)> convert) {
  const LaneType from = call.TypeOf(0);
  const LaneType to = call.ResultType();
  Expect(BytesOf(from.element) == from_bytes && BytesOf(to.element) == to_bytes &&
             from.count == to.count,
         "it must take and give equally many elements, of " + llvm::Twine(from_bytes) + " and " +
             llvm::Twine(to_bytes) + " bytes");
  llvm::IRBuilder<>& builder = call.runtime().builder();
  Binding input = call.Input(0);
  const uint32_t room = llvm::PowerOf2Ceil(from.count) * 4;
  if (input.from == nullptr) {
    input.from = call.runtime().NewVariable(room);
    builder.CreateAlignedStore(input.value, input.from, llvm::Align(1));
  }
  llvm::Value* const output = call.runtime().NewVariable(room);
  llvm::Type* const from_bits = builder.getIntNTy(from_bytes * 8);
  llvm::Type* const to_bits = builder.getIntNTy(to_bytes * 8);
  for (uint32_t i = 0; i < from.count; ++i) {
    llvm::Value* bits =
        builder.CreateLoad(from_bits, builder.CreateConstInBoundsGEP1_32(from_bits, input.from, i));
    bits = builder.CreateTrunc(convert(builder.CreateZExt(bits, builder.getInt32Ty())), to_bits);
    builder.CreateStore(bits, builder.CreateConstInBoundsGEP1_32(to_bits, output, i));
  }
  call.Return(builder.CreateAlignedLoad(call.Output().result, output, llvm::Align(1)));
}

bool LowerBuiltIn(RuntimeCalls& runtime) {
  BuiltInCall call(runtime);
  if (call.Is("__spirv_ControlBarrierArriveINTEL")) {
    runtime.Arrive(call.Scalar(0, 4));
  } else if (call.Is("__spirv_ControlBarrierWaitINTEL")) {
    runtime.Wait(call.Scalar(0, 4));
  } else if (call.Is("__spirv_ConvertFToBF16INTEL")) {
    ConvertEach(call, 4, 2, [&](llvm::Value* bits) { return runtime.RoundToBfloat16(bits); });
  } else if (call.Is("__spirv_ConvertBF16ToFINTEL")) {
    ConvertEach(call, 2, 4,
                [&](llvm::Value* bits) { return runtime.builder().CreateShl(bits, 16); });
  } else if (call.Is("__spirv_RoundFToTF32INTEL")) {
    ConvertEach(call, 4, 4, [&](llvm::Value* bits) { return runtime.RoundToTf32(bits); });
  } else {
    return LowerBlockBuiltIn(call) || LowerMatrixBuiltIn(call);
  }
  return true;
}

bool IsCandidate(const llvm::CallBase& call) {
  const llvm::Function* const callee = call.getCalledFunction();
  return IsVisa(call) || (callee != nullptr && label::Has(*callee, label::kBuiltIn));
}

void Lower(llvm::CallInst& call, ModuleState& state, FaultList& faults) {
  RuntimeCalls runtime(call, state);
  try {
    if (IsVisa(call)) {
      LowerVisa(runtime);
    } else if (!LowerBuiltIn(runtime)) {
      return;
    }
    Expect(call.use_empty(), "it has no result");
    call.eraseFromParent();
  } catch (const VisaRefusal& refusal) {
    faults.Add(call, {"use the vISA instruction \"" + refusal.instruction + "\": " + refusal.reason,
                      "keep to the forms that the manual's xe.md lists"});
  } catch (const Refusal& refusal) {
    const llvm::StringRef name =
        label::Value(*call.getCalledFunction(), label::kBuiltIn).split(' ').first;
    faults.Add(call, {"call '" + name.str() + "' in this way: " + refusal.reason,
                      "keep to the forms that the manual's xe.md lists"});
  }
}

// Programs cast any private array to the vector that an operation takes. On a GPU both are only
// registers, but x86-64 would fault on the alignment that the vector's type promises.
void ForgetVectorAlignment(llvm::Function& function) {
  for (llvm::Argument& parameter : function.args()) {
    if (!parameter.hasByValAttr()) parameter.removeAttr(llvm::Attribute::Alignment);
  }
  function.removeRetAttr(llvm::Attribute::Alignment);
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
      if (llvm::isa<llvm::IntrinsicInst>(call)) continue;
      call->removeRetAttr(llvm::Attribute::Alignment);
      for (unsigned i = 0; i < call->arg_size(); ++i) {
        if (!call->isByValArgument(i)) call->removeParamAttr(i, llvm::Attribute::Alignment);
      }
    } else if (llvm::getLoadStorePointerOperand(&instruction) != nullptr &&
               !instruction.isAtomic() && llvm::getLoadStoreType(&instruction)->isVectorTy()) {
      llvm::setLoadStoreAlignment(&instruction, llvm::Align(1));
    }
  }
}

}  // namespace
}  // namespace xe

llvm::Error LowerXeOperations(llvm::Module& module) {
  CallGraph graph;
  const Reached reached = graph.Reach(DeviceRoots(module));
  std::vector<llvm::CallBase*> calls;
  for (llvm::Function* function : llvm::make_first_range(reached)) {
    for (llvm::Instruction& instruction : llvm::instructions(*function)) {
      auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction);
      if (call != nullptr && xe::IsCandidate(*call)) calls.push_back(call);
    }
  }
  if (calls.empty()) return llvm::Error::success();
  for (llvm::Function* function : llvm::make_first_range(reached))
    xe::ForgetVectorAlignment(*function);
  FaultList faults(reached);
  xe::ModuleState state;
  for (llvm::CallBase* call : calls) {
    auto* const invoke = llvm::dyn_cast<llvm::InvokeInst>(call);
    xe::Lower(invoke != nullptr ? *llvm::changeToCall(invoke) : *llvm::cast<llvm::CallInst>(call),
              state, faults);
  }
  if (llvm::Error error = faults.AsError()) return error;
  xe::MoveToOutermostFrame(state.payloads);
  return llvm::Error::success();
}

}  // namespace syclemu::compiler
