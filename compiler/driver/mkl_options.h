#pragma once

#include "compiler/driver/command_line.h"

namespace syclemu::compiler {

// Removes the options and libraries that ask for oneMKL's SYCL interface, and tells whether there
// were any. oneMKL's host libraries go only with those, since alone they serve a real oneMKL's C
// interface.
bool TakeMklOptions(CommandLine& line);

}  // namespace syclemu::compiler
