#include "compiler/plugin/pipeline.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Signals.h>

#include <csignal>
#include <cstdlib>
#include <memory>
#include <string_view>
#include <utility>

#include "compiler/passes/check/check.h"
#include "compiler/passes/common/function_as_pass.h"
#include "compiler/passes/common/labels.h"
#include "compiler/passes/common/language_rules.h"
#include "compiler/passes/common/restrict.h"
#include "compiler/passes/item/host_link.h"
#include "compiler/passes/item/item_form.h"
#include "compiler/passes/spirv/level_zero.h"
#include "compiler/passes/xe/batching.h"
#include "compiler/passes/xe/lowering.h"
#include "compiler/plugin/gcov_format.h"
#include "compiler/plugin/labelling.h"
#include "compiler/support/plugin_protocol.h"

namespace syclemu::compiler {
namespace {

// Ends clang, and removes the files that it has begun to write.
[[noreturn]] void Stop(int status, llvm::Error error = llvm::Error::success()) {
  llvm::errs() << toString(std::move(error));
  llvm::sys::RunInterruptHandlers();
  std::_Exit(status);
}

void OrStop(llvm::Error error) {
  if (error) Stop(EXIT_FAILURE, std::move(error));
}

template <class T>
T OrStop(llvm::Expected<T> result) {
  if (!result) Stop(EXIT_FAILURE, result.takeError());
  return std::move(*result);
}

void LabelKernels(llvm::Module& module, const KernelIdentities& kernels, bool label_callers) {
  for (const auto& [symbol, identity] : kernels) {
    llvm::Function* function = module.getFunction(symbol);
    if (function == nullptr) continue;
    function->setLinkage(llvm::GlobalValue::InternalLinkage);
    function->setComdat(nullptr);
    if (label_callers) {
      const auto is_entry = [](llvm::User* call) {
        return llvm::cast<llvm::Instruction>(call)->getFunction()->hasKernelCallingConv();
      };
      const auto call = llvm::find_if(function->users(), is_entry);
      if (call == function->user_end()) continue;
      function = llvm::cast<llvm::Instruction>(*call)->getFunction();
    }
    function->addFnAttr(label::kKernel, identity.key);
    function->addFnAttr(label::kKernelName, identity.name_key);
    function->addFnAttr(label::kClosure, identity.closure);
    function->addFnAttr(label::kKernelPlace, identity.place);
  }
}

// Hands `result` to the host pass, and leaves clang nothing more to compile in `compiled`.
void Send(const llvm::Module& result, llvm::Module& compiled) {
  std::signal(SIGPIPE, SIG_IGN);  // The host pass may have failed, or may only check syntax.
  llvm::raw_fd_ostream pipe(protocol::kItemDescriptor, /*shouldClose=*/true);
  llvm::WriteBitcodeToFile(result, pipe);
  pipe.close();
  pipe.clear_error();
  compiled.dropAllReferences();
  for (llvm::GlobalValue& global : llvm::make_early_inc_range(compiled.global_values())) {
    global.removeDeadConstantUsers();
    global.eraseFromParent();
  }
  while (!compiled.named_metadata_empty()) compiled.named_metadata_begin()->eraseFromParent();
}

// Waits for a device pass.
std::unique_ptr<llvm::Module> Receive(int descriptor, llvm::LLVMContext& context) {
  const auto bitcode = OrStop(llvm::errorOrToExpected(
      llvm::MemoryBuffer::getOpenFile(descriptor, "device code", /*FileSize=*/-1)));
  if (bitcode->getBufferSize() == 0) Stop(protocol::kDevicePassFailed);
  return OrStop(llvm::parseBitcodeFile(*bitcode, context));
}

void FinishHostPass(llvm::Module& module, const PluginArguments& arguments) {
  auto item = Receive(protocol::kItemDescriptor, module.getContext());
  auto spirv = arguments.contains(protocol::kWithSpirv)
                   ? Receive(protocol::kSpirvDescriptor, module.getContext())
                   : nullptr;
  OrStop(LinkIntoHost(module, std::move(item), std::move(spirv)));
}

void FinishItemPass(llvm::Module& module, const PluginArguments& arguments) {
  OrStop(LowerXeOperations(module));
  OrStop(CheckLanguageRules(module, {arguments.contains(protocol::kAllowFunctionPointers)}));
  MakeItemForm(module, /*embeds_bitcode=*/!arguments.contains(protocol::kIsInstrumented));
  if (arguments.contains(protocol::kCheck)) AddChecksToDeviceCode(module);
  Send(module, module);
}

void FinishSpirvPass(llvm::Module& module, const PluginArguments& arguments) {
  const llvm::Triple host("x86_64-unknown-linux-gnu");
  Send(*OrStop(CompileForLevelZero(module, arguments.at(protocol::kLlc), host,
                                   host.computeDataLayout())),
       module);
}

}  // namespace

void AddPasses(llvm::PassBuilder& builder, const PluginArguments& arguments,
               const KernelIdentities& kernels, const std::string& gcov_notes) {
  const std::string_view pass = arguments.at(protocol::kPass);
  // Before all else, so that the host's pipeline optimises and instruments kernels too.
  builder.registerPipelineStartEPCallback([&, pass](llvm::ModulePassManager& passes, auto) {
    passes.addPass(FunctionAsPass([&, pass](llvm::Module& module) {
      if (pass != protocol::kHostPass) LabelFromDeclarations(module);
      LabelKernels(module, kernels, /*label_callers=*/pass == protocol::kSpirvPass);
      if (pass == protocol::kHostPass) FinishHostPass(module, arguments);
      if (pass == protocol::kSpirvPass) DropRestrictAroundBarriers(module);
      if (pass == protocol::kItemPass) FinishItemPass(module, arguments);
    }));
  });
  builder.registerOptimizerLastEPCallback([&, pass](llvm::ModulePassManager& passes, auto, auto) {
    passes.addPass(FunctionAsPass([&, pass](llvm::Module& module) {
      if (pass == protocol::kSpirvPass) FinishSpirvPass(module, arguments);
      if (pass == protocol::kHostPass) BatchXeOperations(module);
      if (pass == protocol::kHostPass && arguments.contains(protocol::kCheck)) {
        AddChecksToOptimizedCode(module);
      }
      if (pass == protocol::kHostPass && arguments.contains(protocol::kNewerGcov)) {
        OrStop(UseNewerGcovFormat(module, gcov_notes));
      }
    }));
  });
}

}  // namespace syclemu::compiler
