#include "tools/driver/attribute_syntax.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "tools/driver/system.h"

namespace syclemu::driver {
namespace {

// The end of the text is the empty token.
bool IsClosing(std::string_view token) { return IsOneOf(token, {")", "]", "}", ""}); }
bool IsOpening(std::string_view token) { return IsOneOf(token, {"(", "[", "{", ""}); }

bool IsConstraint(std::string_view name) {
  return IsOneOf(name, {"reqd_sub_group_size", "intel_reqd_sub_group_size", "reqd_work_group_size",
                        "device_has", "sycl_explicit_simd"});
}

// All the rest of intel:: tunes code generation. A misspelt sycl:: name is left to be warned of.
// Programs put printf's formats in opencl_constant, which clang takes for local memory in SYCL.
bool IsSyclAttribute(std::string_view scope, std::string_view name) {
  return scope == "intel" || name == "opencl_constant" ||
         (IsOneOf(scope, {"sycl", "cl", "__attribute__"}) &&
          (IsConstraint(name) || IsOneOf(name, {"work_group_size_hint", "vec_type_hint"})));
}

std::string ArgumentsOf(const Tokens& tokens, int name) {
  if (tokens[name + 1] != "(") {
    FailAt(tokens, name, std::string(tokens[name]) + " needs arguments in parentheses");
  }
  return tokens.Spell({name + 2, tokens.Partner(name + 1)});
}

std::string AspectBits(const Tokens& tokens, int name) {
  return "::sycl::detail::AspectBits(" + ArgumentsOf(tokens, name) + ")";
}

// Arguments go through function calls, so that neither commas nor `>` in them need be understood.
std::string ConstraintType(const Tokens& tokens, int name_index) {
  const std::string name(tokens[name_index]);
  if (name == "sycl_explicit_simd") return "::sycl::detail::ExplicitSimd";
  if (name == "device_has") {
    return "::sycl::detail::RequiredAspects<" + AspectBits(tokens, name_index) + ">";
  }
  const std::string arguments = ArgumentsOf(tokens, name_index);
  if (arguments.empty()) FailAt(tokens, name_index, name + " needs a size");
  const std::string sizes = "::sycl::detail::AttributeSizes(" + arguments + ")";
  if (name == "reqd_work_group_size") {
    return "::sycl::detail::WorkGroupSizeAttribute<" + sizes + ".count, " + sizes + "[0], " +
           sizes + "[1], " + sizes + "[2]>";
  }
  return "::sycl::detail::SubGroupSizeAttribute<" + sizes + ".count, " + sizes + "[0]>";
}

// Whether the `{` at `index` belongs to a requires-expression, and so is no function body.
bool OpensRequirements(const Tokens& tokens, int index) {
  if (tokens[index - 1] == "requires") return true;
  if (tokens[index - 1] != ")") return false;
  const int keyword = tokens.Previous(index) - 1;
  return tokens[keyword] == "requires" && IsOneOf(tokens[keyword - 1], {"requires", "&", "|"});
}

// A requires-clause is primary expressions joined by && and ||.
int SkipRequiresClause(const Tokens& tokens, int index) {
  if (tokens[index] != "requires") return index;
  for (++index;; index += 2) {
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
    if (!IsOneOf(tokens[index], {"&", "|"}) || tokens[index + 1] != tokens[index]) return index;
  }
}

bool NamesCallOperator(const Tokens& tokens, int index) {
  return tokens[index] == "operator" && tokens[index + 1] == "(" && tokens[index + 2] == ")" &&
         !IsOneOf(tokens[index - 1], {".", "->"}) &&
         tokens[SkipSpecifiers(tokens, index + 3)] == "(";
}

void ReadBeforeName(const Tokens& tokens, int name, CallOperator& call) {
  int index = call.begin;
  if (tokens[index] == "template") {
    index = SkipRequiresClause(tokens, SkipAngles(tokens, index + 1));
    if (index > name) {
      FailAt(tokens, call.begin,
             "cannot find the end of this call operator's template parameters; put comparisons "
             "among them in parentheses");
    }
  }
  call.template_head = {call.begin, index};
  while ((index = SkipSpecifiers(tokens, index)) < name) {
    const int next = tokens[index] == "<" ? SkipAngles(tokens, index) : tokens.Next(index);
    call.is_const |= tokens[index] == "static";
    if (!IsOneOf(tokens[index], {"static", "inline", "__inline", "__inline__", "virtual",
                                 "constexpr", "consteval"})) {
      call.return_type += tokens.Spell({index, next}) + " ";
    }
    index = next;
  }
}

void ReadAfterName(const Tokens& tokens, int name, CallOperator& call) {
  const int open = SkipSpecifiers(tokens, name + 3);
  call.parameters = {open, tokens.Next(open)};
  call.is_const |= tokens[call.parameters.end] == "const";
  call.end = DeclaratorEnd(tokens, open);
  int index = call.parameters.end + (tokens[call.parameters.end] == "const" ? 1 : 0);
  call.reference = {index, index};
  while (tokens[call.reference.end] == "&") ++call.reference.end;
  for (bool in_return_type = false; index < call.end;) {
    if (tokens[index] == "requires") {
      call.trailing_requires = {index, SkipRequiresClause(tokens, index)};
      return;
    }
    if (IsOneOf(tokens[index], {"=", "override", "final"})) return;
    const int next = tokens[index] == "<" ? SkipAngles(tokens, index) : tokens.Next(index);
    if (in_return_type) call.return_type += tokens.Spell({index, next}) + " ";
    if (tokens[index] == "->" && !std::exchange(in_return_type, true)) call.return_type.clear();
    index = SkipSpecifiers(tokens, next);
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

int DeclaratorEnd(const Tokens& tokens, int index) {
  while (!IsClosing(tokens[index]) && tokens[index] != ";" &&
         (tokens[index] != "{" || OpensRequirements(tokens, index))) {
    index = tokens.Next(index);
  }
  return index;
}

int SkipSpecifiers(const Tokens& tokens, int index) {
  while (SkipSpecifier(tokens, index) != index) index = SkipSpecifier(tokens, index);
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
        !IsOneOf(tokens[index], {">", ","})) {
      return index;
    }
  }
}

bool IsLambdaIntroducer(const Tokens& tokens, int index) {
  if (tokens[index] != "[" || SkipSpecifier(tokens, index) != index) return false;
  const std::string_view before = tokens[index - 1];
  return !IsIdentifier(before) ||
         IsOneOf(before, {"return", "co_return", "co_yield", "throw", "else", "do"});
}

void FailAt(const Tokens& tokens, int index, const std::string& message) {
  const SourceLine line = tokens.Locate(index);
  const std::string file(line.quoted_file.substr(1, line.quoted_file.size() - 2));
  throw Error(file + ":" + std::to_string(line.number) + ": " + message);
}

int SkipAngles(const Tokens& tokens, int index) {
  for (int depth = 0; !IsClosing(tokens[index]) && tokens[index] != ";";) {
    // An argument list follows a name, and `<=`, `<<` and `>=` are operators.
    const bool is_operator =
        IsOneOf(tokens.Spell({index, std::min(index + 2, tokens.size())}), {"<=", "<<", ">="});
    if (tokens[index] == "<" && !is_operator && IsIdentifier(tokens[index - 1])) ++depth;
    if (tokens[index] == ">" && !is_operator) --depth;
    index = tokens.Next(index);
    if (depth <= 0) break;
  }
  return index;
}

int SkipSpecifier(const Tokens& tokens, int index) {
  const bool is_gnu = tokens[index] == "__attribute__" && tokens[index + 1] == "(";
  if (!is_gnu && tokens[index] != "[") return index;
  const int outer = is_gnu ? index + 1 : index;
  const bool doubled =
      tokens[outer + 1] == tokens[outer] && tokens.Next(outer + 1) == tokens.Partner(outer);
  return doubled ? tokens.Next(outer) : index;
}

Specifier ReadSpecifier(const Tokens& tokens, int index) {
  const int end = SkipSpecifier(tokens, index);
  const int list_end = end - 2;
  std::string_view default_scope;
  int position = index + 2;
  if (tokens[index] == "__attribute__") {
    default_scope = tokens[index];
    ++position;
  } else if (tokens[position] == "using" && tokens[position + 2] == ":") {
    default_scope = tokens[position + 1];
    position += 3;
  }
  Specifier specifier;
  bool holds_others = false;
  for (; position < list_end; ++position) {
    const int begin = position;
    while (position < list_end && tokens[position] != ",") position = tokens.Next(position);
    if (position == begin) continue;
    const bool scoped = tokens[begin + 1] == "::";
    const int name = scoped ? begin + 2 : begin;
    if (!IsSyclAttribute(scoped ? tokens[begin] : default_scope, tokens[name])) {
      holds_others = true;
      continue;
    }
    specifier.to_erase.push_back({begin, position});
    if (tokens[name] == "device_has") specifier.aspects.push_back(AspectBits(tokens, name));
    if (IsConstraint(tokens[name])) specifier.constraints.push_back(ConstraintType(tokens, name));
  }
  if (!holds_others && !specifier.to_erase.empty()) specifier.to_erase = {{index, end}};
  return specifier;
}

std::optional<TokenRange> LambdaAround(const Tokens& tokens, int index) {
  const int body = DeclaratorEnd(tokens, index);
  if (tokens[body] != "{") return std::nullopt;
  for (const int begin = DeclarationBegin(tokens, index); index > begin;) {
    index = tokens.Previous(index);
    if (IsLambdaIntroducer(tokens, index)) return TokenRange{index, tokens.Next(body)};
  }
  return std::nullopt;
}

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
      if (all.inherited.empty() && !bases.empty()) all.first = DeclarationBegin(tokens, index);
      all.inherited += bases;
    } else if (NamesCallOperator(tokens, index) && tokens[index - 1] != "::") {
      all.own.push_back(ReadCallOperator(tokens, index));
      if (all.first < 0) all.first = all.own.back().begin;
    }
  }
  return all;
}

bool OpensDerivedClass(const Tokens& tokens, int index) {
  if (tokens[index] != "{") return false;
  bool after_colon = false;
  for (const int begin = DeclarationBegin(tokens, index); index > begin;) {
    index = tokens.Previous(index);
    if (after_colon && IsOneOf(tokens[index], {"class", "struct"})) return true;
    after_colon |= tokens[index] == ":";
  }
  return false;
}

}  // namespace syclemu::driver
