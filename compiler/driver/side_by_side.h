// Runs the passes over one source at the same time.
#pragma once

#include <cstddef>
#include <functional>

#include "compiler/support/runner.h"

namespace syclemu::compiler {

// Calls `run` for each pass below `count`, each on a thread of its own. Pass 0 is the host's. Most
// errors show in every pass, so a device pass's messages are printed only if all before it succeed.
// Throws what the first pass that failed threw.
void RunSideBySide(const Runner& runner, std::size_t count,
                   const std::function<void(std::size_t pass, const Runner& runner)>& run);

}  // namespace syclemu::compiler
