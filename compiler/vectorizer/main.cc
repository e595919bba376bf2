// The vectorizer compiles one kernel of a running program. See protocol.h.
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <string>

#include "compiler/passes/common/form_branches.h"
#include "compiler/passes/vector/prefetching.h"
#include "compiler/passes/vector/slow_masks.h"
#include "compiler/passes/vector/vector_form.h"
#include "compiler/passes/xe/batching.h"
#include "compiler/vectorizer/image.h"
#include "compiler/vectorizer/kernel_module.h"
#include "compiler/vectorizer/processor.h"
#include "compiler/vectorizer/protocol.h"

namespace syclemu::compiler {
namespace {

using protocol::Form;

constexpr rlim_t kMostSeconds = 120;
constexpr uint64_t kMostCacheBytes = uint64_t{256} << 20;

// Of all functions, since any may call the others.
uint64_t StackBytesOf(llvm::Module& module) {
  uint64_t bytes = 0;
  for (llvm::Function& function : module) {
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
      const auto* const variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
      if (variable == nullptr || !variable->isStaticAlloca()) continue;
      bytes += *variable->getAllocationSize(module.getDataLayout()) + variable->getAlign().value();
    }
  }
  return bytes;
}

// Only the first reason is kept.
void NoteReason(llvm::Error error, protocol::ImageHeader& header) {
  handleAllErrors(std::move(error), [&](const llvm::ErrorInfoBase& reason) {
    if (header.reason[0] == '\0') reason.message().copy(header.reason, sizeof header.reason - 1);
  });
}

llvm::Function* Optimise(llvm::Function& loop, const LaunchShape& shape, const Processor& processor,
                         protocol::ImageHeader& header) {
  llvm::Module& module = *loop.getParent();
  llvm::Expected<int> inner_loops =
      VectoriseInnerLoops(loop, shape, processor.target(), processor.optimiser());
  if (!inner_loops) {
    NoteReason(inner_loops.takeError(), header);
  } else if (*inner_loops != 0) {
    header.form = Form::kVectorLoops;
  }
  llvm::StripDebugInfo(module);
  for (llvm::Function& function : module) ChooseForm(function, /*is_vector=*/false);
  loop.setLinkage(llvm::GlobalValue::ExternalLinkage);
  loop.setName("entry");
  processor.optimiser().Run(module, "default<O3>");
  BatchXeOperations(module);
  return &loop;
}

llvm::Expected<std::string> Compile(protocol::ImageHeader header, const protocol::Request& request,
                                    llvm::StringRef bitcode, const Processor& processor) {
  llvm::LLVMContext& context = *new llvm::LLVMContext;  // Tearing it down would only take time.
  llvm::Expected<KernelModule> kernel = LoadKernel(bitcode, request.kernel, header.form, context);
  if (!kernel) return kernel.takeError();
  llvm::Module& module = *kernel->module.release();
  processor.Allow(module);
  llvm::Expected<llvm::Function*> entry =
      header.form == Form::kVector
          ? MakeVectorForm(*kernel->root, request.shape, processor.target(), processor.optimiser())
          : Optimise(*kernel->root, request.shape, processor, header);
  if (!entry) return entry.takeError();
  PrefetchForMaskedLoads(module);
  BypassSlowMasks(module, processor.target());
  if (llvm::verifyModule(module, &llvm::errs())) {
    return llvm::createStringError("the vectorizer made invalid code of it");
  }
  header.stack_bytes = StackBytesOf(module);
  NumberSymbols(module);
  return LinkImage(header, processor.Compile(module), (*entry)->getName());
}

// Tries each form from the best down. The first failure is the one that the user is told of.
std::string MakeImage(const protocol::Request& request, llvm::StringRef bitcode) {
  const Processor processor(request.avoids_avx512 != 0);
  protocol::ImageHeader header = {};
  for (header.form = request.best_form; header.form != Form::kItem;
       header.form = header.form == Form::kVector ? Form::kOptimised : Form::kItem) {
    llvm::Expected<std::string> image = Compile(header, request, bitcode, processor);
    if (image) return std::move(*image);
    NoteReason(image.takeError(), header);
  }
  return ImageWithoutCode(header);
}

// The file appears whole or not at all. A temporary one that a kill leaves is pruned in its turn.
void Store(const std::string& image, llvm::StringRef path) {
  llvm::consumeError(llvm::writeToOutput(path, [&](llvm::raw_ostream& file) {
    file << image;
    file.flush();
    auto& stream = static_cast<llvm::raw_fd_ostream&>(file);
    const std::error_code error = stream.error();
    stream.clear_error();
    return llvm::errorCodeToError(error);
  }));
  llvm::CachePruningPolicy policy;
  policy.Interval = std::chrono::seconds(10);
  policy.Expiration = std::chrono::days(30);
  policy.MaxSizeBytes = kMostCacheBytes;
  policy.MaxSizeFiles = 10'000;
  llvm::pruneCache(llvm::sys::path::parent_path(path), policy);
}

int Main(const char* cache_file) {
  const rlimit time = {kMostSeconds, kMostSeconds};
  const rlimit none = {0, 0};
  setrlimit(RLIMIT_CPU, &time);
  setrlimit(RLIMIT_CORE, &none);
  const auto input = llvm::MemoryBuffer::getOpenFile(STDIN_FILENO, "request", /*FileSize=*/-1);
  protocol::Request request;
  if (!input || (*input)->getBufferSize() < sizeof request) {
    llvm::errs() << "This program is for libsyclemu.so to run.\n";
    return EXIT_FAILURE;
  }
  std::memcpy(&request, (*input)->getBufferStart(), sizeof request);
  const std::string image = MakeImage(request, (*input)->getBuffer().drop_front(sizeof request));
  if (ftruncate(STDIN_FILENO, 0) != 0 || pwrite(STDIN_FILENO, image.data(), image.size(), 0) < 0) {
    return EXIT_FAILURE;
  }
  if (cache_file != nullptr) Store(image, cache_file);
  return EXIT_SUCCESS;
}

}  // namespace
}  // namespace syclemu::compiler

int main(int /*argc*/, char** argv) { std::_Exit(syclemu::compiler::Main(argv[1])); }
