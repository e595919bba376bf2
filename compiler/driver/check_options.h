// --check has the compiler call a hook before each access, as for ThreadSanitizer. libsyclemu.so
// defines the hooks, so that sanitizer's library must not be linked.
#pragma once

#include "compiler/driver/command_line.h"
#include "compiler/driver/compiler.h"
#include "compiler/support/text.h"

namespace syclemu::compiler {

// Gives the options that --check adds, and takes from `line` those that would lose hooks. Throws
// Error for an option that --check cannot work with.
Arguments CheckOptions(CommandLine& line, const Compiler& compiler, bool has_device_pass);

}  // namespace syclemu::compiler
