#include "compiler/passes/common/language_rules.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

#include <optional>
#include <string>
#include <utility>

#include "compiler/passes/common/call_graph.h"
#include "compiler/passes/common/fault_list.h"
#include "compiler/passes/common/labels.h"

namespace syclemu::compiler {
namespace {

std::string Quoted(const llvm::GlobalValue& global) {
  return "'" + llvm::demangle(global.getName()) + "'";
}

Fault Exceptions() {
  return {"use exceptions", "report the failure through memory that the host reads, or assert"};
}

Fault TypeInformation() {
  return {"use run-time type information", "keep a tag in the object, and test that"};
}

// `what` is the second part of a kForbidden label.
Fault OfForbidden(llvm::StringRef what) {
  if (what == "try") return Exceptions();
  if (what == "rtti") return TypeInformation();
  if (what == "vla") return {"have an array of variable length", "give it a constant length"};
  return {"use the type " + what.str(), "use a type of at most 64 bits"};
}

bool Allocates(llvm::StringRef name) {
  return name.starts_with("_Znw") || name.starts_with("_Zna") ||
         llvm::is_contained({"malloc", "calloc", "realloc", "aligned_alloc", "posix_memalign"},
                            name);
}

bool Throws(llvm::StringRef name) {
  return llvm::is_contained({"__cxa_throw", "__cxa_rethrow"}, name) ||
         (name.starts_with("_ZSt") && name.contains("__throw_"));
}

std::optional<Fault> OfCallee(const llvm::Function& callee) {
  const llvm::StringRef name = callee.getName();
  if (!callee.isDeclaration() || callee.isIntrinsic()) return std::nullopt;
  if (Allocates(name)) {
    return Fault{"allocate on the heap, as " + Quoted(callee) + " does",
                 "use an array of constant length, local memory, or USM that the host allocates"};
  }
  if (Throws(name)) return Exceptions();
  if (name == "__dynamic_cast") return TypeInformation();
  if (label::Has(callee, label::kProvided)) return std::nullopt;
  if (label::Has(callee, label::kBuiltIn)) {
    return Fault{"call " + Quoted(callee) + ", a GPU built-in that syclemu does not implement",
                 "use the SYCL function that does the same"};
  }
  if (label::Has(callee, label::kExternal)) return std::nullopt;
  if (callee.isVarArg()) {
    return Fault{"call the variadic function " + Quoted(callee),
                 "to print, use sycl::stream or sycl::ext::oneapi::experimental::printf"};
  }
  if (label::Has(callee, label::kSystem)) {
    return Fault{"call " + Quoted(callee) + ", which is undefined on the device",
                 "call it on the host, before or after the kernel"};
  }
  return Fault{"call the undefined function " + Quoted(callee),
               "define it in this source, or declare it SYCL_EXTERNAL in every source"};
}

std::optional<Fault> OfVariable(const llvm::GlobalVariable& variable) {
  const llvm::StringRef reason = label::Value(variable, label::kHostOnly);
  if (reason.empty()) return std::nullopt;
  if (reason == "dynamic") {
    return Fault{"use the global constant " + Quoted(variable) + ", which host code initialises",
                 "make it constexpr, or copy it to a local variable and capture that"};
  }
  return Fault{"use the " + reason.str() + " global variable " + Quoted(variable),
               "capture a copy of it, keep it in USM, or make it constexpr or a device_global"};
}

// The callee comes from a table, whose address comes from an object that the call is also given.
bool IsVirtual(const llvm::CallBase& call) {
  const auto* const slot = llvm::dyn_cast<llvm::LoadInst>(call.getCalledOperand());
  if (slot == nullptr) return false;
  const auto* const table =
      llvm::dyn_cast<llvm::LoadInst>(slot->getPointerOperand()->stripInBoundsConstantOffsets());
  return table != nullptr && call.hasArgument(table->getPointerOperand());
}

std::optional<Fault> OfUnnamedCallee(const llvm::CallBase& call, LanguageOptions options) {
  // Our headers call only what a template argument or the emulator chose.
  if (label::Value(*call.getFunction(), label::kSystem) == "syclemu") return std::nullopt;
  if (const auto* const assembly = llvm::dyn_cast<llvm::InlineAsm>(call.getCalledOperand())) {
    if (assembly->getAsmString().trim().empty()) return std::nullopt;
    return Fault{"use the inline assembly \"" + assembly->getAsmString().trim().str() + "\"",
                 "write it in SYCL or ESIMD"};
  }
  if (!call.isIndirectCall()) return std::nullopt;
  if (IsVirtual(call)) {
    return Fault{"make a virtual call",
                 "make the class final or a template parameter, or branch on a tag"};
  }
  if (options.allow_function_pointers || label::Has(*call.getFunction(), label::kConstantCallees)) {
    return std::nullopt;
  }
  return Fault{"call through a function pointer", "pass a lambda or a functor, or branch on a tag"};
}

// A depth-first search over direct calls. A call of a function that is still open closes a cycle.
class RecursionFinder {
 public:
  RecursionFinder(CallGraph& graph, FaultList& faults) : graph_(graph), faults_(faults) {}

  void Visit(llvm::Function& function) {
    if (!is_open_.try_emplace(&function, true).second) return;
    for (const Reference& reference : graph_.ReferencesOf(function)) {
      auto* const callee = llvm::dyn_cast<llvm::Function>(reference.to);
      if (callee == nullptr || !reference.IsCall()) continue;
      if (is_open_.lookup(callee)) {
        faults_.Add(*reference.from, {"call " + Quoted(*callee) + " recursively",
                                      "write a loop, with an array as its stack if it needs one"});
      }
      Visit(*callee);
    }
    is_open_[&function] = false;
  }

 private:
  CallGraph& graph_;
  FaultList& faults_;
  llvm::DenseMap<const llvm::Function*, bool> is_open_;
};

}  // namespace

llvm::Error CheckLanguageRules(llvm::Module& module, LanguageOptions options) {
  CallGraph graph;
  const Reached reached = graph.Reach(DeviceRoots(module));
  FaultList faults(reached);
  RecursionFinder recursion(graph, faults);
  for (llvm::Function* function : llvm::make_first_range(reached)) {
    recursion.Visit(*function);
    if (label::Has(*function, label::kForbidden)) {
      const auto [place, what] = label::Value(*function, label::kForbidden).rsplit('|');
      faults.Add(*function, place.str(), OfForbidden(what));
    }
    for (const Reference& reference : graph.ReferencesOf(*function)) {
      std::optional<Fault> fault;
      if (const auto* const variable = llvm::dyn_cast<llvm::GlobalVariable>(reference.to)) {
        fault = OfVariable(*variable);
      } else if (reference.IsCall()) {
        fault = OfCallee(llvm::cast<llvm::Function>(*reference.to));
      }
      if (fault) faults.Add(*reference.from, *fault);
    }
    for (const llvm::Instruction& instruction : llvm::instructions(*function)) {
      const auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction);
      if (call == nullptr || call->getCalledFunction() != nullptr) continue;
      if (const auto fault = OfUnnamedCallee(*call, options)) faults.Add(instruction, *fault);
    }
  }
  return faults.AsError();
}

}  // namespace syclemu::compiler
