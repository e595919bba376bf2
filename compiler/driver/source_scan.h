// Cheap looks at a source before any compiler runs.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "compiler/driver/command_line.h"

namespace syclemu::compiler {

// What a source may use. Conditionals and comments are not understood, so this errs towards true.
struct SourceFeatures {
  bool attributes = false;           // Anything that Rewrite() changes.
  bool static_local_memory = false;  // It is keyed by column, which macros must not blur.
  bool sycl = false;                 // Anything of SYCL's, and so perhaps device code.
  std::string device_test;           // FILE:LINE of the first test of __SYCL_DEVICE_ONLY__.
};

// Searches the source, the command line, and the headers that they include. Neither syclemu's nor
// the C++ library's are opened. What this misses, the header's macros turn into a compile error.
SourceFeatures ScanSource(const std::filesystem::path& source, const CommandLine& line);

// The large headers that the source certainly includes before anything that could change their
// meaning, so that including them first changes nothing. Empty if none of them is syclemu's.
Arguments LeadingHeaders(const std::filesystem::path& source, const CommandLine& line);

}  // namespace syclemu::compiler
