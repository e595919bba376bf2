#include "compiler/rewriter/declaration_syntax.h"

#include <algorithm>

#include "compiler/support/error.h"
#include "compiler/support/text.h"

namespace syclemu::compiler {
namespace {

bool IsOpening(std::string_view token) { return IsOneOf(token, {"(", "[", "{", ""}); }

// Whether the `{` at `index` belongs to a requires-expression, and so is no function body.
bool OpensRequirements(const Tokens& tokens, int index) {
  if (tokens[index - 1] == "requires") return true;
  if (tokens[index - 1] != ")") return false;
  const int keyword = tokens.Previous(index) - 1;
  return tokens[keyword] == "requires" &&
         IsOneOf(tokens[keyword - 1], {"requires", "&", "|", "<", ",", "!", "=", "and", "or"});
}

// Whether the token can follow an operand, and cannot start a declaration.
bool ContinuesExpression(std::string_view token) {
  return IsOneOf(token, {">", "<", ",", "(", ".", "?", ":", "=", "!", "&", "|", "^", "+", "-", "*",
                         "/", "%", "and", "or"});
}

// Whether the `{` at `index` is like that of `enable_if_t<Trait<T>{}>`.
bool IsInTemplateArguments(const Tokens& tokens, int index) {
  int before = index;
  for (int depth = 0; depth <= 0; depth += AngleStep(tokens, before)) {
    if (IsOpening(tokens[before - 1]) || tokens[before - 1] == ";") return false;
    before = tokens.Previous(before);
    if (IsLambdaIntroducer(tokens, before)) return false;
  }
  int after = tokens.Next(index);
  if (!ContinuesExpression(tokens[after])) return false;
  for (; AngleStep(tokens, after) >= 0; after = tokens.Next(after)) {
    if (IsClosing(tokens[after]) || tokens[after] == ";") return false;
  }
  return true;
}

}  // namespace

bool IsClosing(std::string_view token) { return IsOneOf(token, {")", "]", "}", ""}); }

int SkipSpecifier(const Tokens& tokens, int index) {
  const bool is_gnu = tokens[index + 1] == "(" &&
                      (tokens[index] == "__attribute__" || tokens[index] == "__attribute");
  if (!is_gnu && tokens[index] != "[") return index;
  const int outer = is_gnu ? index + 1 : index;
  const bool doubled =
      tokens[outer + 1] == tokens[outer] && tokens.Next(outer + 1) == tokens.Partner(outer);
  return doubled ? tokens.Next(outer) : index;
}

int SkipSpecifiers(const Tokens& tokens, int index) {
  while (SkipSpecifier(tokens, index) != index) index = SkipSpecifier(tokens, index);
  return index;
}

int AngleStep(const Tokens& tokens, int index) {
  if (tokens[index] != "<" && tokens[index] != ">") return 0;
  if (IsOneOf(tokens.Spell({index, std::min(index + 2, tokens.size())}), {"<=", "<<", ">="})) {
    return 0;
  }
  if (tokens[index] == "<") return IsIdentifier(tokens[index - 1]) ? 1 : 0;
  return tokens[index - 2] == "<" && tokens[index - 1] == "=" ? 0 : -1;
}

int SkipAngles(const Tokens& tokens, int index) {
  for (int depth = 0; !IsClosing(tokens[index]) && tokens[index] != ";";) {
    depth += AngleStep(tokens, index);
    index = tokens.Next(index);
    if (depth <= 0) break;
  }
  return index;
}

// A requires-clause is primary expressions joined by && and ||.
int SkipRequiresClause(const Tokens& tokens, int index) {
  if (tokens[index] != "requires") return index;
  for (++index;; ++index) {
    if (tokens[index] == "requires") {
      if (tokens[++index] == "(") index = tokens.Next(index);
      if (tokens[index] == "{") index = tokens.Next(index);
    } else if (tokens[index] == "(") {
      index = tokens.Next(index);
    } else {
      do {
        if (tokens[index] == "::") ++index;
        if (tokens[index] == "template") ++index;
        if (IsIdentifier(tokens[index])) ++index;
        if (tokens[index] == "<") index = SkipAngles(tokens, index);
      } while (tokens[index] == "::");
    }
    if (IsOneOf(tokens[index], {"and", "or"})) continue;
    if (!IsOneOf(tokens[index], {"&", "|"}) || tokens[index + 1] != tokens[index]) return index;
    ++index;
  }
}

int DeclaratorEnd(const Tokens& tokens, int index) {
  while (!IsClosing(tokens[index]) && tokens[index] != ";" &&
         (tokens[index] != "{" || OpensRequirements(tokens, index) ||
          IsInTemplateArguments(tokens, index))) {
    index = tokens.Next(index);
  }
  return index;
}

int EnclosingBracket(const Tokens& tokens, int index) {
  while (!IsOpening(tokens[index - 1])) index = tokens.Previous(index);
  return index - 1;
}

int DeclarationBegin(const Tokens& tokens, int index) {
  for (;; index = tokens.Previous(index)) {
    const std::string_view before = tokens[index - 1];
    if (IsOpening(before) || before == ";") return index;
    if (before == ":" && IsOneOf(tokens[index - 2], {"public", "protected", "private"})) {
      return index;
    }
    if (before == "}" && !OpensRequirements(tokens, tokens.Previous(index)) &&
        !ContinuesExpression(tokens[index])) {
      return index;
    }
  }
}

bool IsLambdaIntroducer(const Tokens& tokens, int index) {
  if (tokens[index] != "[" || SkipSpecifier(tokens, index) != index) return false;
  const std::string_view before = tokens[index - 1];
  if (IsIdentifier(before) &&
      !IsOneOf(before, {"return", "co_return", "co_yield", "throw", "else", "do"})) {
    return false;
  }
  // What follows tells it from the bound in `T*[3]` or `T[2][2]`.
  const int after = tokens.Next(index);
  return SkipSpecifier(tokens, after) != after ||
         IsOneOf(tokens[after],
                 {"(", "{", "<", "->", "mutable", "constexpr", "consteval", "static", "noexcept"});
}

std::optional<TokenRange> LambdaAround(const Tokens& tokens, int index) {
  const int body = DeclaratorEnd(tokens, index);
  if (tokens[body] != "{") return std::nullopt;
  for (const int begin = DeclarationBegin(tokens, index); index > begin;) {
    index = tokens.Previous(index);
    if (tokens[index] == "operator") break;
    // A lambda that ends earlier is a default template argument.
    if (IsLambdaIntroducer(tokens, index) && DeclaratorEnd(tokens, index) == body) {
      return TokenRange{index, tokens.Next(body)};
    }
  }
  return std::nullopt;
}

void FailAt(const Tokens& tokens, int index, const std::string& message) {
  const SourceLine line = tokens.Locate(index);
  const std::string file(line.quoted_file.substr(1, line.quoted_file.size() - 2));
  throw Error(file + ":" + std::to_string(line.number) + ": " + message);
}

}  // namespace syclemu::compiler
