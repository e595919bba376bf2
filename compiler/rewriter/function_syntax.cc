#include "compiler/rewriter/function_syntax.h"

#include "compiler/rewriter/declaration_syntax.h"
#include "compiler/support/text.h"

namespace syclemu::compiler {
namespace {

// Steps over a token, or over what it opens, template arguments included.
int Step(const Tokens& tokens, int index) {
  if (const int next = SkipSpecifier(tokens, index); next != index) return next;
  return tokens[index] == "<" ? SkipAngles(tokens, index) : tokens.Next(index);
}

// The class or namespace that qualifies the name, or else encloses it.
std::string ScopeOf(const Tokens& tokens, int name) {
  if (tokens[name - 1] == "::") {
    int scope = name - 2;
    for (int depth = 0; scope >= 0 && (depth > 0 || tokens[scope] == ">"); --scope) {
      depth += tokens[scope] == ">" ? 1 : tokens[scope] == "<" ? -1 : 0;
    }
    return std::string(tokens[scope]);
  }
  const int open = EnclosingBracket(tokens, name);
  if (open < 0) return "";
  std::string scope;
  for (int i = DeclarationBegin(tokens, open); i < open && tokens[i] != ":"; i = Step(tokens, i)) {
    if (IsIdentifier(tokens[i]) && !IsOneOf(tokens[i], {"final", "extern"})) scope = tokens[i];
  }
  return scope;
}

// Without names and default arguments.
std::string ParameterTypes(const Tokens& tokens, int open) {
  std::string types;
  bool has_type = false;
  bool in_default = false;
  for (int i = open + 1; i < tokens.Partner(open); i = Step(tokens, i)) {
    const std::string_view token = tokens[i];
    if (token == ",") has_type = in_default = false;
    in_default |= token == "=";
    const bool is_qualifier = IsOneOf(token, {"const", "volatile", "typename", "struct"});
    const bool is_word = IsIdentifier(token) && !is_qualifier;
    const bool is_name = is_word && has_type && tokens[i - 1] != "::" &&
                         !IsOneOf(token, {"char", "short", "int", "long", "double"});
    has_type |= is_word;
    if (in_default || is_name || SkipSpecifier(tokens, i) != i) continue;
    types += tokens.Spell({i, Step(tokens, i)}) + " ";
  }
  return types;
}

}  // namespace

std::optional<int> BodyAround(const Tokens& tokens, int index) {
  int end = DeclaratorEnd(tokens, index);
  bool has_initializers = false;
  for (int i = index; i < end; i = tokens.Next(i)) has_initializers |= tokens[i] == ":";
  while (has_initializers && tokens[end] == "{" && !IsOneOf(tokens[end - 1], {")", "}", "."})) {
    end = DeclaratorEnd(tokens, tokens.Next(end));
  }
  return tokens[end] == "{" ? std::optional(end) : std::nullopt;
}

std::optional<int> FunctionNameAround(const Tokens& tokens, int index) {
  const int end = DeclaratorEnd(tokens, index);
  for (int i = DeclarationBegin(tokens, index); i < end; i = Step(tokens, i)) {
    if (IsOneOf(tokens[i], {"operator", "="})) break;
    if (IsIdentifier(tokens[i]) && tokens[SkipSpecifiers(tokens, i + 1)] == "(" &&
        !IsOneOf(tokens[i], {"decltype", "__attribute__", "alignas", "requires", "explicit"})) {
      return i;
    }
  }
  return std::nullopt;
}

bool DeclaresOrdinaryFunction(const Tokens& tokens, int index) {
  const int begin = DeclarationBegin(tokens, index);
  const int end = DeclaratorEnd(tokens, index);
  int angles = 0;
  for (int i = begin; (i = SkipSpecifiers(tokens, i)) < end; i = tokens.Next(i)) {
    const std::string_view token = tokens[i];
    if (token == "operator") return tokens[i + 1] != "(";
    angles += AngleStep(tokens, i);
    if (angles == 0 && IsOneOf(token, {"=", ".", "->", "return", "typedef", "using"})) return false;
    const int open = SkipSpecifiers(tokens, i + 1);
    if (tokens[open] != "(" || !(IsIdentifier(token) || token == ">")) continue;
    if (IsOneOf(token, {"if", "for", "while", "switch"})) return false;
    // Only a name with no `operator` after it is the function's own.
    bool is_last = !IsOneOf(token, {"decltype", "alignas", "requires", "explicit"});
    for (int later = open; later < end; later = tokens.Next(later)) {
      is_last &=
          tokens[later] != "operator" && (tokens[later] != "(" || tokens[later + 1] != "operator");
    }
    if (is_last) return true;
  }
  return false;
}

std::string Signature(const Tokens& tokens, int name) {
  return ScopeOf(tokens, name) + "::" + std::string(tokens[name]) + "(" +
         ParameterTypes(tokens, SkipSpecifiers(tokens, name + 1)) + ")";
}

}  // namespace syclemu::compiler
