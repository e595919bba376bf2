#pragma once

#include <optional>
#include <string>

#include "tools/driver/ir_text.h"

namespace syclemu::driver {

// Ordinary instructions in place of a call of llvm.OPERATION.with.overflow, which the optimiser
// also makes out of range checks. llc lacks some of those, and devices' compilers fail on what it
// makes of the others. Empty for any other call.
std::optional<std::string> ExpandOverflowArithmetic(const ir::Call& call);

}  // namespace syclemu::driver
