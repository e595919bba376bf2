// The rules that -MD and its family write for Make.
#pragma once

#include <string>
#include <string_view>

#include "compiler/support/text.h"

namespace syclemu::compiler {

struct DependencyRule {
  // Reads the first rule of a compiler's output.
  static DependencyRule Parse(std::string_view text);

  // With `phony_headers`, as for -MP, each prerequisite but the first also gets an empty rule.
  std::string Print(bool phony_headers) const;

  std::string targets;  // As they were spelt, with their escapes.
  Arguments prerequisites;
};

}  // namespace syclemu::compiler
