#pragma once

#include <vector>

#include "compiler/rewriter/tokens.h"

namespace syclemu::compiler {

// g++ 12.2 crashes on `constexpr int n = N; [=] { simd<int, n + 1> x; };` in a function template,
// which is everyday ESIMD. It does not if the constant is static.
//
// Returns the `constexpr` of each local variable that is declared around or inside `kernel`, a
// lambda, is used in it, and means the same when it is static.
std::vector<int> ConstantsToMakeStatic(const Tokens& tokens, TokenRange kernel);

}  // namespace syclemu::compiler
