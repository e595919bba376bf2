#pragma once

#include <filesystem>

#include "tools/driver/command_line.h"
#include "tools/driver/system.h"

namespace syclemu::driver {

// Does what the command line asks, with the installation at `prefix`. Throws Error or ToolFailure.
void RunDriver(const CommandLine& line, const std::filesystem::path& prefix, Runner& runner);

}  // namespace syclemu::driver
