// Keeps the meaning of pragmas that name macros. `clang -E` leaves `#pragma unroll N` as it is, so
// N must be defined again when the preprocessed text is compiled, but only for that line: the rest
// of the text is expanded already.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/rewriter/tokens.h"

namespace syclemu::compiler {

struct PragmaWithMacros {
  std::string_view line;
  std::string definitions;    // The #define lines that it needs.
  std::string undefinitions;  // An #undef for each.
};

struct MacroUses {
  std::vector<std::string_view> macro_directives;  // Every #define and #undef.
  std::vector<PragmaWithMacros> pragmas;
};

// Reads text that was preprocessed with -dD, which keeps each #define and #undef in its place.
MacroUses FindMacroUses(const Tokens& tokens);

}  // namespace syclemu::compiler
