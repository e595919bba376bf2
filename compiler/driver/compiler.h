#pragma once

#include <filesystem>
#include <string>

#include "compiler/support/runner.h"
#include "compiler/support/text.h"

namespace syclemu::compiler {

// A C++ compiler that the driver runs.
struct Compiler {
  // The user's own, for the library route. This asks it what it is.
  static Compiler Probe(const std::string& program, const Runner& runner);

  // The clang under `toolchain`, with the C++ library that `system_compiler` uses. Without one,
  // clang looks for a library itself.
  static Compiler Pinned(const std::filesystem::path& toolchain, const std::string& system_compiler,
                         const Runner& runner);

  // Options that keep quiet the warnings which macros normally shield code from.
  Arguments PreprocessedOptions() const;

  // Options for precompiling a header. Whoever uses the result must know that it is fresh.
  Arguments PrecompileOptions() const;
  // Options that start a source with `header`, whose precompiled form is in HEADER.gch.
  Arguments UsePrecompiled(const std::string& header) const;

  Arguments command;
  std::string identity;  // Changes with its version and target.
  bool is_clang = false;
  bool is_gcc12 = false;
  bool defaults_to_cxx17_or_later = false;
};

}  // namespace syclemu::compiler
