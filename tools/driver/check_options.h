// --check has the compiler call a hook before each access, as for ThreadSanitizer. libsyclemu.so
// defines the hooks, so that sanitizer's library must not be linked.
#pragma once

#include "tools/driver/command_line.h"
#include "tools/driver/compiler.h"
#include "tools/driver/system.h"

namespace syclemu::driver {

// Throws Error if the command line has an option that --check cannot work with.
Arguments CheckOptions(const CommandLine& line, const Compiler& compiler);

// Adapts those options, which may be none, to a command that also links.
Arguments WithoutSanitizerLibrary(Arguments options, const Compiler& compiler, Runner& runner);

}  // namespace syclemu::driver
