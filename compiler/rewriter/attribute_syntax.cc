#include "compiler/rewriter/attribute_syntax.h"

#include <string_view>

#include "compiler/rewriter/declaration_syntax.h"
#include "compiler/support/text.h"

namespace syclemu::compiler {
namespace {

// `__name__` is another spelling of an attribute's name or scope.
std::string_view Plain(std::string_view name) {
  const bool wrapped = name.size() > 4 && name.starts_with("__") && name.ends_with("__");
  return wrapped ? name.substr(2, name.size() - 4) : name;
}

bool IsConstraint(std::string_view name) {
  return IsOneOf(name, {"reqd_sub_group_size", "intel_reqd_sub_group_size", "reqd_work_group_size",
                        "device_has", "sycl_explicit_simd"});
}

// All the rest of intel:: tunes code generation. A misspelt sycl:: name is left to be warned of.
// Programs put printf's formats in opencl_constant, which clang takes for local memory in SYCL.
bool IsSyclAttribute(std::string_view scope, std::string_view name) {
  return scope == "intel" || name == "opencl_constant" ||
         (IsOneOf(scope, {"sycl", "cl", "gnu"}) &&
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
  const std::string name(Plain(tokens[name_index]));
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

}  // namespace

Specifier ReadSpecifier(const Tokens& tokens, int index) {
  const int end = SkipSpecifier(tokens, index);
  const int list_end = end - 2;
  std::string_view default_scope;
  int position = index + 2;
  if (tokens[index] != "[") {
    default_scope = "gnu";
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
    const std::string_view plain = Plain(tokens[name]);
    if (!IsSyclAttribute(Plain(scoped ? tokens[begin] : default_scope), plain)) {
      holds_others = true;
      continue;
    }
    specifier.to_erase.push_back({begin, position});
    if (plain == "device_has") specifier.aspects.push_back(AspectBits(tokens, name));
    if (IsConstraint(plain)) specifier.constraints.push_back(ConstraintType(tokens, name));
  }
  if (!holds_others && !specifier.to_erase.empty()) specifier.to_erase = {{index, end}};
  return specifier;
}

}  // namespace syclemu::compiler
