// Clang writes gcov's files as GCC 11 did, and the gcov of GCC 12 and later cannot read those. This
// makes --coverage give the newer format, so that the system's gcov, lcov and gcovr go on working.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

#include <string>

namespace syclemu::compiler {

// Call after clang's coverage pass. It converts the notes that the pass wrote to `notes_file`, and
// sends the module's counts to tools/coverage/counts_file.cc.
llvm::Error UseNewerGcovFormat(llvm::Module& module, const std::string& notes_file);

}  // namespace syclemu::compiler
