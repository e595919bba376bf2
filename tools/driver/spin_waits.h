#pragma once

#include "tools/driver/ir_text.h"

namespace syclemu::driver::ir {

// Whether the function has a loop that only someone else can end: it polls an atomic or volatile
// location, and none of its branches depends on progress of its own. A loop that retries a
// compare-exchange with what it has just read makes progress, and a bounded one does too.
bool HasSpinWait(const Global& function);

}  // namespace syclemu::driver::ir
