#pragma once

#include <string>

#include "tools/driver/system.h"

namespace syclemu::driver {

// A stock C++ compiler.
struct Compiler {
  // Asks the compiler what it is.
  static Compiler Probe(const Arguments& command, Runner& runner);

  // Options that keep quiet the warnings which macros normally shield code from.
  Arguments PreprocessedOptions() const;

  // Options for precompiling a header. Whoever uses the result must know that it is fresh.
  Arguments PrecompileOptions() const;

  Arguments command;
  std::string predefined_macros;  // They identify its version and target.
  bool is_clang = false;
  bool is_gcc12 = false;
  bool defaults_to_cxx17_or_later = false;
};

}  // namespace syclemu::driver
