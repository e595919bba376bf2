// Finds SYCL's attributes, and what they are attached to, in tokens. It knows no names or types.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/driver/tokens.h"

namespace syclemu::driver {

// What one `[[...]]` or `__attribute__((...))` holds that a stock compiler does not know.
struct Specifier {
  std::vector<TokenRange> to_erase;
  // For each attribute that constrains a kernel, its type from sycl/detail/kernel_attributes.hpp.
  std::vector<std::string> constraints;
  // For each device_has, a constant expression of its aspects.
  std::vector<std::string> aspects;
};

// Returns the token after the attribute specifier that starts at `index`, or `index` if none does.
int SkipSpecifier(const Tokens& tokens, int index);

// Requires that a specifier starts at `index`. Throws Error for a malformed constraint.
Specifier ReadSpecifier(const Tokens& tokens, int index);

// The token after all the specifiers that start at `index`.
int SkipSpecifiers(const Tokens& tokens, int index);

// The `{` or `;` that ends the declarator around `index`, or else the bracket that encloses it.
int DeclaratorEnd(const Tokens& tokens, int index);

// The bracket that opens the group around `index`, or -1.
int EnclosingBracket(const Tokens& tokens, int index);

// The first token of the declaration or statement around `index`, within the enclosing brackets.
int DeclarationBegin(const Tokens& tokens, int index);

bool IsLambdaIntroducer(const Tokens& tokens, int index);

// The whole lambda expression in whose declarator the token `index` stands.
std::optional<TokenRange> LambdaAround(const Tokens& tokens, int index);

// A declaration of `operator()`. Absent parts are empty.
struct CallOperator {
  int begin = 0;
  TokenRange template_head;  // With the requires-clause that follows it.
  std::string return_type;   // Leading or trailing.
  TokenRange parameters;     // With their parentheses.
  bool is_const = false;     // Or static.
  TokenRange reference;      // A `&` or `&&` after the parameters.
  TokenRange trailing_requires;
  int end = 0;  // The token that ends the declarator: `{` or `;`.
  bool out_of_class = false;
};

// The call operator in whose declaration the token `index` stands.
std::optional<CallOperator> CallOperatorAround(const Tokens& tokens, int index);

// What a class says of `operator()`.
struct CallOperators {
  std::vector<CallOperator> own;
  std::vector<std::string> inherited;  // A pointer type for each `using BASE::operator()`.
  int first = -1;  // Where the first `using` begins, or else the first operator.
};

// `body` is the class's `{`.
CallOperators ReadCallOperators(const Tokens& tokens, int body);

// Whether `index` is the `{` of a class that has bases.
bool OpensDerivedClass(const Tokens& tokens, int index);

// Returns the token after the `>` that closes the `<` at `index`, or the token that ends the
// search.
int SkipAngles(const Tokens& tokens, int index);

// Throws an Error that starts with the file and line of a token.
[[noreturn]] void FailAt(const Tokens& tokens, int index, const std::string& message);

}  // namespace syclemu::driver
