// Finds the bounds of declarations and lambdas in tokens. It knows no names or types.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "compiler/rewriter/tokens.h"

namespace syclemu::compiler {

// The end of the text, which is the empty token, counts as a closing bracket.
bool IsClosing(std::string_view token);

// Returns the token after the `[[...]]` or `__attribute__((...))` that starts at `index`, or
// `index` if none does.
int SkipSpecifier(const Tokens& tokens, int index);

// The token after all such specifiers that start at `index`.
int SkipSpecifiers(const Tokens& tokens, int index);

// 1 for a `<` that may open template arguments, -1 for a `>` that may close them, and otherwise 0.
// `N < 4` gives 1, since only a compiler knows that N is no template.
int AngleStep(const Tokens& tokens, int index);

// Returns the token after the `>` that closes the `<` at `index`, or the token that ends the
// search.
int SkipAngles(const Tokens& tokens, int index);

// Returns the token after the requires-clause that starts at `index`, or `index` if none does.
int SkipRequiresClause(const Tokens& tokens, int index);

// The `{` or `;` that ends the declarator around `index`, or else the bracket that encloses it.
int DeclaratorEnd(const Tokens& tokens, int index);

// The bracket that opens the group around `index`, or -1.
int EnclosingBracket(const Tokens& tokens, int index);

// The first token of the declaration or statement around `index`, within the enclosing brackets.
int DeclarationBegin(const Tokens& tokens, int index);

bool IsLambdaIntroducer(const Tokens& tokens, int index);

// The whole lambda expression in whose declarator the token `index` stands.
std::optional<TokenRange> LambdaAround(const Tokens& tokens, int index);

// Throws an Error that starts with the file and line of a token.
[[noreturn]] void FailAt(const Tokens& tokens, int index, const std::string& message);

}  // namespace syclemu::compiler
