#include "compiler/passes/spirv/embedding.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include <string>

#include "compiler/passes/common/ir_helpers.h"
#include "compiler/passes/spirv/device_code.h"

namespace syclemu::compiler::spirv {
namespace {

using llvm::Constant;
using llvm::ConstantStruct;

// The earliest that programs may use, since a static constructor can launch a kernel.
constexpr int kRegistrationPriority = 101;

class Embedder {
 public:
  explicit Embedder(llvm::Module& host) : host_(host), builder_(host.getContext()) {}

  // A backend::DeviceImage of runtime/backend/device_image.h.
  Constant* DeviceImage(const Image& image) {
    llvm::GlobalVariable* spirv =
        Define("syclemu.spirv",
               llvm::ConstantDataArray::getString(host_.getContext(), image.spirv, false));
    spirv->setSection("syclemu_spirv");
    spirv->setAlignment(llvm::Align(4));
    return Define("syclemu.image", ConstantStruct::getAnon(
                                       {String(host_.getSourceFileName()), spirv,
                                        builder_.getInt64(image.spirv.size()), Lines(image.imports),
                                        Lines(image.exports), DeviceGlobalUses(image),
                                        builder_.getInt64(image.device_globals.size())}));
  }

  void AddKernel(const llvm::Function& kernel, Constant* image) {
    llvm::GlobalVariable* record =
        Define("syclemu.kernel", ConstantStruct::getAnon({image, String(kernel.getName())}));
    for (const llvm::StringRef name : label::kOfKernel) {
      record->addAttribute(name, label::Value(kernel, name));
    }
    llvm::appendToCompilerUsed(host_, record);
  }

  // A function without parameters that passes `image` to the runtime's function `callee`.
  llvm::Function* Calling(llvm::StringRef callee, Constant* image) {
    auto* function =
        llvm::Function::Create(llvm::FunctionType::get(builder_.getVoidTy(), false),
                               llvm::GlobalValue::InternalLinkage, callee + ".call", host_);
    builder_.SetInsertPoint(llvm::BasicBlock::Create(host_.getContext(), "", function));
    builder_.CreateCall(host_.getOrInsertFunction(callee, builder_.getVoidTy(), image->getType()),
                        image);
    builder_.CreateRetVoid();
    return function;
  }

 private:
  llvm::GlobalVariable* Define(llvm::StringRef name, Constant* value) {
    return DefineConstant(host_, value, name);
  }

  Constant* String(llvm::StringRef text) {
    return builder_.CreateGlobalString(text, "syclemu.text", 0, &host_);
  }

  Constant* Lines(const std::vector<std::string>& lines) {
    std::string text;
    for (const std::string& line : lines) text += line + "\n";
    return String(text);
  }

  // An array of backend::DeviceGlobalUse.
  Constant* DeviceGlobalUses(const Image& image) {
    std::vector<Constant*> uses;
    for (const DeviceGlobal& global : image.device_globals) {
      llvm::GlobalVariable* variable = host_.getOrInsertGlobal(global.symbol, builder_.getInt8Ty());
      variable->addAttribute(label::kShared, "device_global");
      uses.push_back(ConstantStruct::getAnon({builder_.getInt64(global.key), variable,
                                              builder_.getInt64(global.bytes),
                                              builder_.getInt64(global.alignment)}));
    }
    if (uses.empty()) return Constant::getNullValue(builder_.getPtrTy());
    auto* type = llvm::ArrayType::get(uses[0]->getType(), uses.size());
    return Define("syclemu.device_globals", llvm::ConstantArray::get(type, uses));
  }

  llvm::Module& host_;
  llvm::IRBuilder<> builder_;
};

}  // namespace

void Embed(const Image& image, llvm::Module& host) {
  Embedder embedder(host);
  Constant* embedded = embedder.DeviceImage(image);
  for (const llvm::Function& function : *image.module) {
    if (IsKernel(function)) embedder.AddKernel(function, embedded);
  }
  if (image.exports.empty()) return;
  llvm::appendToGlobalCtors(host, embedder.Calling("SyclemuRegisterImage", embedded),
                            kRegistrationPriority);
  llvm::appendToGlobalDtors(host, embedder.Calling("SyclemuUnregisterImage", embedded),
                            kRegistrationPriority);
}

}  // namespace syclemu::compiler::spirv
