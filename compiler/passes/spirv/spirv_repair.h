#pragma once

#include <llvm/Support/Error.h>

#include <string>
#include <string_view>

namespace syclemu::compiler::spirv {

// Where a constant holds a pointer, as in a table of strings, llc changes its storage class and its
// pointee in one cast, and calls the table a literal. Returns the binary module without those
// faults.
llvm::Expected<std::string> WithValidConstantPointers(std::string_view spirv);

}  // namespace syclemu::compiler::spirv
