#pragma once

#include "compiler/support/text.h"

namespace syclemu::compiler {

// The options to precompile the large headers with, for a source that is compiled with `options`.
// Those that cannot change the headers are left out, so that a project's targets share one result.
Arguments HeaderOptions(const Arguments& options, bool is_clang);

}  // namespace syclemu::compiler
