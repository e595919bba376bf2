// Finds the parts of a function's declaration in tokens. It knows no names or types.
#pragma once

#include <optional>
#include <string>

#include "compiler/rewriter/tokens.h"

namespace syclemu::compiler {

// The `{` that starts the body of the function or lambda in whose declarator `index` stands.
std::optional<int> BodyAround(const Tokens& tokens, int index);

// The name that the declaration around `index` gives a function. Empty for an operator.
std::optional<int> FunctionNameAround(const Tokens& tokens, int index);

// Whether the token `index` stands in the declaration of a function that is no call operator.
bool DeclaresOrdinaryFunction(const Tokens& tokens, int index);

// The innermost scope, the name and the parameters' types, as they are spelt. Declarations of one
// function agree in it unless they spell a type differently.
std::string Signature(const Tokens& tokens, int name);

}  // namespace syclemu::compiler
