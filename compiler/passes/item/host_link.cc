#include "compiler/passes/item/host_link.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Linker/Linker.h>

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "compiler/passes/common/labels.h"
#include "compiler/passes/item/debug_information.h"

namespace syclemu::compiler {
namespace {

using Kernels = std::vector<llvm::Function*>;
using Forms = std::vector<llvm::GlobalVariable*>;  // For each of the Kernels. Null if it has none.

// Pairs off those kernels and forms that are not paired yet, and alone have some value of `key`.
void Pair(llvm::StringRef key, const Kernels& kernels, llvm::Module& device, Forms& forms) {
  std::map<llvm::StringRef, std::pair<std::vector<size_t>, Forms>> by_value;
  for (size_t i = 0; i < kernels.size(); ++i) {
    if (forms[i] == nullptr) by_value[label::Value(*kernels[i], key)].first.push_back(i);
  }
  const llvm::DenseSet<llvm::GlobalVariable*> taken(forms.begin(), forms.end());
  for (llvm::GlobalVariable& form : device.globals()) {
    if (label::Has(form, key) && !taken.contains(&form)) {
      by_value[label::Value(form, key)].second.push_back(&form);
    }
  }
  for (const auto& [indices, candidates] : llvm::make_second_range(by_value)) {
    if (indices.size() == 1 && candidates.size() == 1) forms[indices[0]] = candidates[0];
  }
}

llvm::Error CompareClosures(const Kernels& kernels, const Forms& forms) {
  std::string faults;
  for (const auto [kernel, form] : llvm::zip(kernels, forms)) {
    const llvm::StringRef on_host = label::Value(*kernel, label::kClosure);
    // The host may capture more, if that fits into the padding at the end.
    if (form == nullptr || on_host.starts_with(label::Value(*form, label::kClosure))) continue;
    const std::string place = label::Value(*kernel, label::kKernelPlace).str();
    faults += place + ": error: this kernel's closure differs between the host and the device\n";
    faults += place + ": note: on the host it is " + on_host.str() + "\n";
    faults += place + ": note: on the device it is " + label::Value(*form, label::kClosure).str();
    faults += "\n" + place +
              ": note: to fix this, capture the same variables in the same order, with the same "
              "layout, whether or not __SYCL_DEVICE_ONLY__ is defined\n";
  }
  return faults.empty() ? llvm::Error::success() : llvm::createStringError(faults);
}

// Links `device` into `host`, and gives the forms as they are there.
llvm::Expected<Forms> Link(llvm::Module& host, const Kernels& kernels,
                           std::unique_ptr<llvm::Module> device) {
  Forms forms(kernels.size());
  if (device == nullptr) return forms;
  Pair(label::kKernel, kernels, *device, forms);
  Pair(label::kKernelName, kernels, *device, forms);
  if (llvm::Error error = CompareClosures(kernels, forms)) return error;

  // The linker joins only external symbols, so these are external until it has run.
  std::vector<std::pair<std::string, llvm::GlobalValue::LinkageTypes>> borrowed;
  for (llvm::GlobalVariable* form : forms) {
    borrowed.emplace_back();
    if (form == nullptr) continue;
    form->setName(label::Value(*form, label::kKernel) + "." + llvm::Twine(host.global_size()));
    form->setLinkage(llvm::GlobalValue::ExternalLinkage);
    borrowed.back() = {form->getName().str(), llvm::GlobalValue::InternalLinkage};
  }
  for (llvm::GlobalVariable& variable : device->globals()) {
    llvm::GlobalVariable* const original = host.getNamedGlobal(variable.getName());
    if (!label::Has(variable, label::kShared) || original == nullptr) continue;
    variable.setInitializer(nullptr);
    variable.setLinkage(llvm::GlobalValue::ExternalLinkage);
    variable.setComdat(nullptr);
    if (!original->hasLocalLinkage()) continue;
    borrowed.emplace_back(variable.getName().str(), original->getLinkage());
    original->setLinkage(llvm::GlobalValue::ExternalLinkage);
  }
  MergeDebugInformation(host, *device);
  device->setTargetTriple(host.getTargetTriple());
  if (llvm::Linker::linkModules(host, std::move(device))) {
    return llvm::createStringError("error: cannot link the device's code to the host's\n");
  }
  for (const auto [i, entry] : llvm::enumerate(borrowed)) {
    llvm::GlobalVariable* const variable = host.getNamedGlobal(entry.first);
    if (variable != nullptr) variable->setLinkage(entry.second);
    if (i < forms.size()) forms[i] = variable;
  }
  return forms;
}

}  // namespace

llvm::Error LinkIntoHost(llvm::Module& host, std::unique_ptr<llvm::Module> item,
                         std::unique_ptr<llvm::Module> spirv) {
  Kernels kernels;
  for (llvm::Function& function : host) {
    if (label::Has(function, label::kKernel)) kernels.push_back(&function);
  }
  llvm::Expected<Forms> item_forms = Link(host, kernels, std::move(item));
  if (!item_forms) return item_forms.takeError();
  llvm::Expected<Forms> spirv_forms = Link(host, kernels, std::move(spirv));
  if (!spirv_forms) return spirv_forms.takeError();

  llvm::IRBuilder<> builder(host.getContext());
  const auto address = [&](llvm::Constant* form) {
    return form != nullptr ? form : llvm::ConstantPointerNull::get(builder.getPtrTy());
  };
  for (const auto [kernel, item_form, spirv_form] : llvm::zip(kernels, *item_forms, *spirv_forms)) {
    kernel->deleteBody();
    kernel->setLinkage(llvm::GlobalValue::InternalLinkage);
    builder.SetInsertPoint(llvm::BasicBlock::Create(host.getContext(), "", kernel));
    builder.CreateRet(llvm::ConstantStruct::getAnon({address(item_form), address(spirv_form)}));
  }
  return llvm::Error::success();
}

}  // namespace syclemu::compiler
