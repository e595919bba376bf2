#include "compiler/rewriter/local_memory_calls.h"

#include <optional>
#include <set>
#include <string_view>

#include "compiler/rewriter/declaration_syntax.h"
#include "compiler/support/text.h"

namespace syclemu::compiler {
namespace {

bool IsUnevaluated(const Tokens& tokens, int index) {
  while ((index = EnclosingBracket(tokens, index)) >= 0 && tokens[index] != "{") {
    if (IsOneOf(tokens[index - 1], {"decltype", "sizeof", "noexcept", "typeid", "__typeof__"})) {
      return true;
    }
  }
  return false;
}

// If `name` declares a wrapper, the name of the function that it calls.
std::optional<int> WrappedCall(const Tokens& tokens, int name) {
  if (tokens[name] != "local_mem" || tokens[name + 2] != ")") return std::nullopt;
  bool is_inlined = false;
  for (int index = DeclarationBegin(tokens, name); index < name; ++index) {
    is_inlined |= IsOneOf(tokens[index], {"always_inline", "__always_inline__"});
  }
  const int body = DeclaratorEnd(tokens, name);
  std::vector<int> inside;
  for (int index = body; index < tokens.Partner(body); ++index) {
    if (tokens[index].starts_with("group_local_memory")) inside.push_back(index);
  }
  return is_inlined && inside.size() == 1 ? std::optional(inside[0]) : std::nullopt;
}

}  // namespace

LocalMemoryCalls FindLocalMemoryCalls(const Tokens& tokens) {
  std::set<std::string_view> our_namespaces = {"syclcompat", "oneapi"};
  std::set<std::string_view> also_the_programs;
  LocalMemoryCalls found;
  for (int index = 0; index < tokens.size(); ++index) {
    const std::string_view name = tokens[index];
    if (name == "namespace" && tokens[index + 2] == "=" &&
        our_namespaces.contains(tokens[DeclaratorEnd(tokens, index) - 1])) {
      our_namespaces.insert(tokens[index + 1]);
    }
    if (name != "local_mem" && name != "group_local_memory" &&
        name != "group_local_memory_for_overwrite") {
      continue;
    }
    if (tokens[index + 1] != "<") {
      if (tokens[DeclarationBegin(tokens, index)] != "template") continue;
      const std::string_view scope = tokens[EnclosingBracket(tokens, index) - 1];
      if (const std::optional<int> call = WrappedCall(tokens, index)) {
        found.wrappers.emplace_back(index + 1, SkipAngles(tokens, *call + 1));
        our_namespaces.insert(scope);
        index = *call;
      } else if (!our_namespaces.contains(scope)) {
        also_the_programs.insert(name);
      }
      continue;
    }
    const bool is_ours =
        (tokens[index - 1] == "::" && our_namespaces.contains(tokens[index - 2])) ||
        (!also_the_programs.contains(name) && !IsOneOf(tokens[index - 1], {".", "->", "template"}));
    const int open = SkipAngles(tokens, index + 1);
    const bool has_arguments = tokens[open + 1] != ")";
    if (is_ours && tokens[open] == "(" && has_arguments == (name != "local_mem") &&
        !IsUnevaluated(tokens, index)) {
      found.calls.push_back(open);
    }
  }
  return found;
}

}  // namespace syclemu::compiler
