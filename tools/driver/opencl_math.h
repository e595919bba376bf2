#pragma once

#include <optional>
#include <string>

#include "tools/driver/ir_text.h"

namespace syclemu::driver {

// For a call of a function of <math.h>, the symbol that llc makes an OpenCL.std instruction of.
std::optional<std::string> OpenClMathSymbol(const ir::Call& call);

}  // namespace syclemu::driver
