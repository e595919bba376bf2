#pragma once

#include <filesystem>

#include "compiler/driver/command_line.h"
#include "compiler/support/runner.h"

namespace syclemu::compiler {

// Does what the command line asks, with the installation at `prefix`. Throws Error or ToolFailure.
void RunDriver(const CommandLine& line, const std::filesystem::path& prefix, const Runner& runner);

}  // namespace syclemu::compiler
