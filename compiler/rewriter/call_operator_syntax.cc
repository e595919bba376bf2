#include "compiler/rewriter/call_operator_syntax.h"

#include <algorithm>
#include <string_view>

#include "compiler/rewriter/declaration_syntax.h"
#include "compiler/support/text.h"

namespace syclemu::compiler {
namespace {

bool NamesCallOperator(const Tokens& tokens, int index) {
  return tokens[index] == "operator" && tokens[index + 1] == "(" && tokens[index + 2] == ")" &&
         !IsOneOf(tokens[index - 1], {".", "->"}) &&
         tokens[SkipSpecifiers(tokens, index + 3)] == "(";
}

bool IsFunctionSpecifier(std::string_view token) {
  return IsOneOf(token, {"static", "inline", "__inline", "__inline__", "virtual", "constexpr",
                         "consteval", "__extension__"});
}

// Whether a type's name starts at `index`, perhaps after specifiers and qualifiers.
bool StartsNamedType(const Tokens& tokens, int index) {
  index = SkipSpecifiers(tokens, index);
  while (IsFunctionSpecifier(tokens[index]) || IsOneOf(tokens[index], {"const", "volatile"})) {
    index = SkipSpecifiers(tokens, index + 1);
  }
  return IsIdentifier(tokens[index]) && !IsOneOf(tokens[index], {"operator", "and", "or"});
}

// The end of `template <...>`, without its requires-clause, in the tokens before an operator's
// name. Counting brackets fails if a `<` is a comparison. But no return type has a name straight
// after a `>`, so the head then ends at the last `>` that has.
std::optional<int> ParameterListEnd(const Tokens& tokens, TokenRange range) {
  const int counted = SkipAngles(tokens, range.begin + 1);
  std::optional<int> before_name;
  int depth = 0;
  for (int index = range.begin; index < range.end; index = tokens.Next(index)) {
    const int step = AngleStep(tokens, index);
    depth += step;
    if (step < 0 && tokens[index + 1] == "requires") return index + 1;
    if (step < 0 && StartsNamedType(tokens, index + 1)) before_name = index + 1;
  }
  // A count that reaches zero has met no comparison yet.
  if (counted <= range.end && (depth == 0 || counted < range.end)) return counted;
  return before_name;
}

// Spells a return type without specifiers. Gives nothing for one that substitution cannot fail in.
std::string DependentReturnType(const Tokens& tokens, TokenRange range) {
  std::string type;
  bool can_fail = false;
  for (int index = range.begin; (index = SkipSpecifiers(tokens, index)) < range.end;) {
    const std::string_view token = tokens[index];
    const int next = tokens.Next(index);
    if (token == "auto" || (token == "(" && tokens[index + 1] == "auto")) return "";
    can_fail |= IsOneOf(token, {"<", "(", "::"});
    if (!IsFunctionSpecifier(token)) {
      // Tokens that touch must still do so, to make `&&` or `<=`.
      const bool touches =
          index > 0 && tokens.Offset(index - 1) + tokens[index - 1].size() == tokens.Offset(index);
      type += (touches ? "" : " ") + tokens.Spell({index, next});
    }
    index = next;
  }
  return can_fail ? type : "";
}

void ReadBeforeName(const Tokens& tokens, int name, CallOperator& call) {
  int index = call.begin;
  if (tokens[index] == "template") {
    const std::optional<int> end = ParameterListEnd(tokens, {index, name});
    if (!end) return;
    index = SkipRequiresClause(tokens, *end);
    if (index > name) return;
  }
  call.template_head = {call.begin, index};
  call.return_type = DependentReturnType(tokens, {index, name});
  for (; index < name; index = tokens.Next(index)) {
    if (tokens[index] == "static") call.qualifiers = "const ";
  }
}

// Whether the trailing return type has ended by `index`.
bool FollowsReturnType(const Tokens& tokens, int index) {
  if (tokens[index] == "requires") return !IsOneOf(tokens[index - 1], {"<", ",", "!"});
  if (tokens[index] == "=") return tokens[index + 2] == ";";
  return IsOneOf(tokens[index], {"override", "final", "try"});
}

void ReadAfterName(const Tokens& tokens, int name, CallOperator& call) {
  const int open = SkipSpecifiers(tokens, name + 3);
  call.parameters = {open, tokens.Next(open)};
  call.end = DeclaratorEnd(tokens, open);
  int index = call.parameters.end;
  while (IsOneOf(tokens[index], {"const", "volatile", "__restrict", "__restrict__", "&"})) ++index;
  call.qualifiers += tokens.Spell({call.parameters.end, index});
  std::optional<int> arrow;
  for (; index < call.end && !FollowsReturnType(tokens, index); index = tokens.Next(index)) {
    if (tokens[index] == "->" && !arrow) arrow = index;
  }
  if (arrow) call.return_type = DependentReturnType(tokens, {*arrow + 1, index});
  if (tokens[index] == "requires") {
    call.trailing_requires = {index, std::min(SkipRequiresClause(tokens, index), call.end)};
  }
}

// Reads the using-declaration that starts at `index`.
std::vector<std::string> InheritedCallOperators(const Tokens& tokens, int index) {
  std::vector<std::string> bases;
  for (int begin = ++index; !IsClosing(tokens[index]) && !IsOneOf(tokens[index], {";", "="});) {
    if (tokens[index] == ",") begin = index + 1;
    if (tokens[index] == "::" && tokens[index + 1] == "operator" && tokens[index + 2] == "(") {
      bool qualified = false;
      for (int i = begin; i < index;
           i = tokens[i] == "<" ? SkipAngles(tokens, i) : tokens.Next(i)) {
        qualified |= tokens[i] == "::";
      }
      bases.push_back((qualified ? "typename " : "") + tokens.Spell({begin, index}) +
                      (tokens[index + 4] == "." ? "*..." : "*"));
    }
    index = tokens[index] == "<" ? SkipAngles(tokens, index) : tokens.Next(index);
  }
  return bases;
}

CallOperator ReadCallOperator(const Tokens& tokens, int name) {
  CallOperator call;
  call.begin = DeclarationBegin(tokens, name);
  call.out_of_class = tokens[name - 1] == "::";
  if (!call.out_of_class) ReadBeforeName(tokens, name, call);
  ReadAfterName(tokens, name, call);
  return call;
}

}  // namespace

std::optional<CallOperator> CallOperatorAround(const Tokens& tokens, int index) {
  const int end = DeclaratorEnd(tokens, index);
  for (int name = DeclarationBegin(tokens, index); name < end; name = tokens.Next(name)) {
    if (NamesCallOperator(tokens, name)) return ReadCallOperator(tokens, name);
  }
  return std::nullopt;
}

CallOperators ReadCallOperators(const Tokens& tokens, int body) {
  CallOperators all;
  for (int index = body + 1; !IsClosing(tokens[index]); index = tokens.Next(index)) {
    if (tokens[index] == "using") {
      const std::vector<std::string> bases = InheritedCallOperators(tokens, index);
      if (all.inherited.empty() && !bases.empty())
        all.first_using = DeclarationBegin(tokens, index);
      all.inherited += bases;
    } else if (NamesCallOperator(tokens, index) && tokens[index - 1] != "::") {
      all.own.push_back(ReadCallOperator(tokens, index));
    }
  }
  return all;
}

bool OpensDerivedClass(const Tokens& tokens, int index) {
  if (tokens[index] != "{") return false;
  bool after_colon = false;
  for (const int begin = DeclarationBegin(tokens, index); index > begin;) {
    index = tokens.Previous(index);
    if (after_colon && IsOneOf(tokens[index], {"class", "struct"})) {
      // The colon of a constructor template follows the `class` of a template parameter.
      return !IsOneOf(tokens[index - 1], {"<", ","});
    }
    after_colon |= tokens[index] == ":";
  }
  return false;
}

}  // namespace syclemu::compiler
