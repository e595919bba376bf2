// Reads SYCL's attributes from tokens.
#pragma once

#include <string>
#include <vector>

#include "compiler/rewriter/tokens.h"

namespace syclemu::compiler {

// What one `[[...]]` or `__attribute__((...))` holds that a stock compiler does not know.
struct Specifier {
  std::vector<TokenRange> to_erase;
  // For each attribute that constrains a kernel, its type from sycl/detail/kernel_attributes.hpp.
  std::vector<std::string> constraints;
  // For each device_has, a constant expression of its aspects.
  std::vector<std::string> aspects;
};

// Requires that a specifier starts at `index`. Throws Error for a malformed constraint.
Specifier ReadSpecifier(const Tokens& tokens, int index);

}  // namespace syclemu::compiler
