// Finds the functions and lines at an address of code, with libbacktrace.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace syclemu::emulator {

// One call, which may have been inlined.
struct Frame {
  // The function's own name, with no scope and no arguments. Empty if it has none, or is unknown.
  std::string Name() const;
  // "FILE:LINE".
  std::string Position() const { return file + ":" + std::to_string(line); }

  std::string function;  // As complete as the debug information has it.
  std::string file;
  unsigned line = 0;
  std::string library = {};  // The path of the shared library, or empty in the main program.
};

// Innermost first, and only those whose line is known. The first call in a process, and the first
// for a library that was loaded since, read debug information and so are slow. Thread-safe.
std::vector<Frame> FramesAt(uintptr_t address);

// Where the named variable that holds `address` starts, or zero if the symbol table has none. It is
// as slow as FramesAt.
uintptr_t StartOfSymbolAt(uintptr_t address);

}  // namespace syclemu::emulator
