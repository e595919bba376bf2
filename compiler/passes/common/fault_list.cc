#include "compiler/passes/common/fault_list.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>

#include <algorithm>
#include <filesystem>
#include <utility>
#include <vector>

#include "compiler/passes/common/labels.h"

namespace syclemu::compiler {
namespace {

std::string PlaceOf(const llvm::Instruction& instruction) {
  const llvm::DISubprogram* const function = instruction.getFunction()->getSubprogram();
  if (function == nullptr) return instruction.getModule()->getSourceFileName();
  const llvm::DebugLoc& location = instruction.getDebugLoc();
  if (!location || location.getLine() == 0) {
    return PathOf(*function, *function) + ":" + std::to_string(function->getLine());
  }
  return PathOf(*function, *location->getScope()) + ":" + std::to_string(location.getLine()) + ":" +
         std::to_string(location.getCol());
}

std::string ShortName(const llvm::Function& function) {
  constexpr size_t kLongest = 120;
  const std::string name = llvm::demangle(function.getName());
  return "'" + (name.size() <= kLongest ? name : name.substr(0, kLongest) + "...") + "'";
}

struct Frame {
  const llvm::Function* function;
  std::string place;
};

}  // namespace

// Clang splits an absolute path where it parts from the working directory.
std::string PathOf(const llvm::DISubprogram& function, const llvm::DIScope& scope) {
  if (scope.getDirectory() == function.getUnit()->getDirectory()) return scope.getFilename().str();
  return std::filesystem::path(scope.getDirectory().str()) / scope.getFilename().str();
}

void FaultList::Add(const llvm::Instruction& instruction, const Fault& fault) {
  Add(*instruction.getFunction(), PlaceOf(instruction), fault);
}

void FaultList::Add(const llvm::Function& function, std::string place, const Fault& fault) {
  std::vector<Frame> frames = {{&function, std::move(place)}};  // The innermost first.
  while (const llvm::Instruction* call =
             reached_.lookup(const_cast<llvm::Function*>(frames.back().function))) {
    frames.push_back({call->getFunction(), PlaceOf(*call)});
  }
  auto blamed = std::ranges::find_if(
      frames, [](const Frame& frame) { return !label::Has(*frame.function, label::kSystem); });
  if (blamed == frames.end()) blamed = frames.begin();
  if (!places_.insert(blamed->place).second || places_.size() > kMostShown) return;

  text_ += blamed->place + ": error: a kernel cannot " + fault.action + "\n";
  for (auto frame = blamed; frame != frames.begin();) {
    --frame;
    text_ += frame->place + ": note: through " + ShortName(*frame->function) + "\n";
  }
  for (auto caller = blamed + 1; caller != frames.end(); ++caller) {
    if (label::Value(*caller->function, label::kSystem) == "syclemu") continue;
    text_ += caller->place + ": note: " + ShortName(*caller[-1].function) + " is called here\n";
  }
  const llvm::Function& root = *frames.back().function;
  if (label::Has(root, label::kKernel)) {
    text_ += label::Value(root, label::kKernelPlace).str() + ": note: in this kernel\n";
  } else {
    text_ += frames.back().place + ": note: " + ShortName(root) + " is SYCL_EXTERNAL\n";
  }
  text_ += blamed->place + ": note: to fix this, " + fault.fix + "\n";
}

llvm::Error FaultList::AsError() const {
  if (text_.empty()) return llvm::Error::success();
  const size_t hidden = places_.size() - std::min(places_.size(), kMostShown);
  return llvm::createStringError(
      hidden == 0 ? text_ : text_ + "note: " + std::to_string(hidden) + " more are not shown\n");
}

}  // namespace syclemu::compiler
