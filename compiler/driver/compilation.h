// Compiles one C++ source: the host pass, and beside it the device passes, into one output.
#pragma once

#include <string>

#include "compiler/driver/setup.h"
#include "compiler/driver/source_scan.h"

namespace syclemu::compiler {

// `source` is a file, of the kind kSource or kPreprocessed. `action` says what the host pass makes
// of it and where, as `-c -o FILE` does.
void Compile(const Setup& setup, const Item& source, const SourceFeatures& features,
             const Arguments& action);

// Precompiles a header for Bazel: for the host pass to `output`, and for the emulator's device pass
// to the file where --pch looks for that.
void PrecompileForBazel(const Setup& setup, const std::string& header, const std::string& output);

}  // namespace syclemu::compiler
