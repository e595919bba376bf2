#include "compiler/passes/vector/prefetching.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

namespace syclemu::compiler {
namespace {

constexpr llvm::StringLiteral kDistant = "syclemu.distant";
constexpr uint64_t kCacheLine = 64;

}  // namespace

void MarkAsDistant(llvm::Instruction& masked_load) {
  masked_load.setMetadata(kDistant, llvm::MDNode::get(masked_load.getContext(), {}));
}

void PrefetchForMaskedLoads(llvm::Module& module) {
  for (llvm::Function& function : module) {
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      auto* const load = llvm::dyn_cast<llvm::CallInst>(&instruction);
      // Most of a load with a constant mask becomes plain loads.
      if (load == nullptr || !load->hasMetadata(kDistant) ||
          llvm::isa<llvm::Constant>(load->getArgOperand(1))) {
        continue;
      }
      llvm::IRBuilder<> builder(load);
      const uint64_t bytes = module.getDataLayout().getTypeStoreSize(load->getType());
      for (uint64_t offset = 0; offset < bytes; offset += kCacheLine) {
        llvm::Value* const line =
            builder.CreatePtrAdd(load->getArgOperand(0), builder.getInt64(offset));
        builder.CreateIntrinsic(
            llvm::Intrinsic::prefetch, line->getType(),
            {line, /*writes=*/builder.getInt32(0),
             /*locality=*/builder.getInt32(3), /*is_data=*/builder.getInt32(1)});
      }
    }
  }
}

}  // namespace syclemu::compiler
