// Options that build files give to other compilers: to DPC++, and to g++ where clang takes its
// place.
#pragma once

#include "compiler/driver/command_line.h"

namespace syclemu::compiler {

// Replaces each option of DPC++'s by one that means the same here, or drops it if it only steers
// how DPC++ builds or tunes. Throws Error for one that cannot be honoured.
void TranslateDpcppOptions(CommandLine& line);

// Drops what only tunes or explains the other family of compilers, which would reject it.
void DropOptionsOfOtherCompilers(CommandLine& line, bool is_clang);

}  // namespace syclemu::compiler
