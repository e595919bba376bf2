// Reads the declarations of `operator()` from tokens.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/rewriter/tokens.h"

namespace syclemu::compiler {

// A declaration of `operator()`. Absent parts are empty.
struct CallOperator {
  int begin = 0;
  // With the requires-clause that follows it. Null if its end cannot be told.
  std::optional<TokenRange> template_head;
  std::string return_type;  // Leading or trailing. Only kept if it can disable the overload.
  TokenRange parameters;    // With their parentheses.
  std::string qualifiers;   // const, volatile, & and &&. A static operator counts as const.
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
  int first_using = -1;                // Where the first of those begins.
};

// `body` is the class's `{`.
CallOperators ReadCallOperators(const Tokens& tokens, int body);

// Whether `index` is the `{` of a class that has bases.
bool OpensDerivedClass(const Tokens& tokens, int index);

}  // namespace syclemu::compiler
