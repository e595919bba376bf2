#include "compiler/rewriter/rewriter.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "compiler/rewriter/attribute_syntax.h"
#include "compiler/rewriter/call_operator_syntax.h"
#include "compiler/rewriter/declaration_syntax.h"
#include "compiler/rewriter/function_syntax.h"
#include "compiler/rewriter/gcc12_constants.h"
#include "compiler/rewriter/local_memory_calls.h"
#include "compiler/rewriter/pragma_macros.h"
#include "compiler/rewriter/tokens.h"
#include "compiler/support/text.h"

namespace syclemu::compiler {
namespace {

using Constraints = std::vector<std::string>;

std::string CommaSeparated(const std::vector<std::string>& items) {
  std::string list;
  for (const std::string& item : items) list += (list.empty() ? "" : ", ") + item;
  return list;
}

std::string ListOf(const Constraints& constraints) {
  return "::sycl::detail::AttributeList<" + CommaSeparated(constraints) + ">";
}

class Rewriter {
 public:
  explicit Rewriter(std::string_view text) : tokens_(text), text_(text) {}

  std::string Run(bool for_gcc12) && {
    if (!tokens_.balanced()) return std::move(text_);
    for (int index = 0; index < tokens_.size();) {
      const int next = SkipSpecifier(tokens_, index);
      if (next != index) TakeSpecifier(index);
      if (tokens_[index] == kPrivateGlobalMarker) RegisterPrivateGlobals(index);
      index = std::max(next, index + 1);
    }
    if (for_gcc12) MakeConstantsStatic();
    WrapLambdas();
    DescribeClasses();
    CheckAspectsOnEntry();
    NameLocalMemorySites();
    KeepMacrosForPragmas();
    return Assemble();
  }

 private:
  // `piece` is a view into the original text.
  void Blank(std::string_view piece) {
    const auto begin = text_.begin() + static_cast<std::ptrdiff_t>(tokens_.OffsetOf(piece));
    std::replace_if(begin, begin + std::ssize(piece), [](char c) { return c != '\n'; }, ' ');
  }
  void Erase(TokenRange range) {
    for (int i = range.begin; i < range.end; ++i) Blank(tokens_[i]);
  }

  void InsertAfter(int index, const std::string& text) {
    insertions_[tokens_.Offset(index) + tokens_[index].size()].insert(0, text);
  }
  void InsertBefore(int index, const std::string& text) {
    insertions_[tokens_.Offset(index)] += text;
  }

  // Inserts code that no warning applies to, and leaves the token at its line and column.
  void InsertQuietlyBefore(int index, const std::string& code) {
    const std::size_t offset = tokens_.Offset(index);
    const std::size_t column = offset - (text_.rfind('\n', offset) + 1);
    InsertBefore(index, Quietly(code, tokens_.Locate(index)) + std::string(column, ' '));
  }

  void KeepMacrosForPragmas() {
    const MacroUses uses = FindMacroUses(tokens_);
    for (const std::string_view directive : uses.macro_directives) Blank(directive);
    for (const PragmaWithMacros& pragma : uses.pragmas) {
      const std::size_t offset = tokens_.OffsetOf(pragma.line);
      const SourceLine line = tokens_.LocateOffset(offset);
      insertions_[offset] += Quietly(pragma.definitions, line);
      insertions_[offset + pragma.line.size()] += Quietly(pragma.undefinitions, line);
    }
  }

  // A closure's type is distinct for each place and each instantiation, and the same in every
  // source that has the inline function around it.
  void NameLocalMemorySites() {
    const LocalMemoryCalls found = FindLocalMemoryCalls(tokens_);
    for (const auto& [parameters, call] : found.wrappers) {
      InsertAfter(parameters, "::syclemu::intrinsics::LocalSite syclemu_site");
      InsertAfter(call, "syclemu_site, ");
    }
    for (const int open : found.calls) {
      const std::string site = "::syclemu::intrinsics::LocalSite::Of([] {})";
      InsertAfter(open, tokens_[open + 1] == ")" ? site : site + ", ");
    }
  }

  // On an ordinary function, SYCL gives only device_has an effect.
  void TakeSpecifier(int index) {
    const Specifier specifier = ReadSpecifier(tokens_, index);
    for (const TokenRange range : specifier.to_erase) Erase(range);
    if (specifier.constraints.empty()) return;
    if (!specifier.aspects.empty()) TakeAspects(index, specifier.aspects);
    if (const auto lambda = LambdaAround(tokens_, index)) {
      lambdas_[{lambda->begin, lambda->end}] += specifier.constraints;
    } else if (const auto call = CallOperatorAround(tokens_, index)) {
      call_operators_.try_emplace(call->begin, *call);
      call_constraints_[call->begin] += specifier.constraints;
    } else if (!DeclaresOrdinaryFunction(tokens_, index)) {
      FailAt(tokens_, index,
             "cannot tell what this kernel attribute applies to; put it after the parameters of a "
             "lambda, or on the declaration of operator() or of a function");
    }
  }

  void TakeAspects(int index, const Constraints& aspects) {
    if (const auto body = BodyAround(tokens_, index)) {
      aspects_[*body] += aspects;
    } else if (const auto name = FunctionNameAround(tokens_, index)) {
      declared_aspects_[tokens_[*name]][Signature(tokens_, *name)] += aspects;
    }
  }

  // A definition has the attributes of the function's earlier declarations.
  void InheritDeclaredAspects() {
    for (int index = 0; index < tokens_.size(); ++index) {
      const auto overloads = declared_aspects_.find(tokens_[index]);
      if (overloads == declared_aspects_.end()) continue;
      if (FunctionNameAround(tokens_, index) != index) continue;
      const auto body = BodyAround(tokens_, index);
      const int begin = DeclarationBegin(tokens_, index);
      const bool is_specialization = tokens_[begin] == "template" && tokens_[begin + 2] == ">";
      const auto declared = overloads->second.find(Signature(tokens_, index));
      if (body && !is_specialization && declared != overloads->second.end()) {
        aspects_.try_emplace(*body, declared->second);
      }
    }
  }

  void CheckAspectsOnEntry() {
    if (!declared_aspects_.empty()) InheritDeclaredAspects();
    for (const auto& [body, aspects] : aspects_) {
      for (const std::string& bits : aspects) {
        InsertAfter(body, " ::sycl::detail::RequireAspects<" + bits + ">();");
      }
    }
  }

  void MakeConstantsStatic() {
    std::set<int> constants;
    for (const auto& [range, constraints] : lambdas_) {
      const std::vector<int> found = ConstantsToMakeStatic(tokens_, {range.first, range.second});
      constants.insert(found.begin(), found.end());
    }
    for (const int index : constants) InsertBefore(index, "static ");
  }

  void WrapLambdas() {
    for (const auto& [range, constraints] : lambdas_) {
      InsertBefore(range.first, " ::sycl::detail::WithAttributes<" + ListOf(constraints) + ">(");
      InsertAfter(range.second - 1, ")");
    }
  }

  void DescribeClasses() {
    std::set<int> with_attributes;
    for (const auto& [begin, call] : call_operators_) {
      if (call.out_of_class) {
        RequireDeclaredAttributes(call, call_constraints_[begin]);
      } else {
        with_attributes.insert(EnclosingBracket(tokens_, begin));
      }
    }
    if (with_attributes.empty() && lambdas_.empty()) return;
    for (const int body : with_attributes) DescribeClass(body, true);
    for (const int body : DerivedFunctors()) {
      if (!with_attributes.contains(body)) DescribeClass(body, false);
    }
  }

  // The classes that may inherit attributes, or hide the call operators that have them.
  std::set<int> DerivedFunctors() const {
    std::set<int> bodies;
    for (int index = 0; index < tokens_.size(); ++index) {
      if (tokens_[index] == "namespace" && IsOneOf(tokens_[index + 1], {"std", "__gnu_cxx"})) {
        index = std::max(index, tokens_.Partner(DeclaratorEnd(tokens_, index)));
      } else if (tokens_[index] == "operator" && tokens_[index + 1] == "(") {
        const int body = EnclosingBracket(tokens_, index);
        if (OpensDerivedClass(tokens_, body)) bodies.insert(body);
      }
    }
    return bodies;
  }

  // What a class without attributes gains names nothing of SYCL's, which may not be declared yet.
  void DescribeClass(int body, bool has_attributes) {
    const CallOperators calls = ReadCallOperators(tokens_, body);
    if (calls.own.empty() && calls.inherited.empty()) return;
    const int first = calls.inherited.empty() ? calls.own.front().begin : calls.first_using;
    const auto unreadable = std::ranges::find_if(
        calls.own, [](const CallOperator& call) { return !call.template_head; });
    if (has_attributes && unreadable != calls.own.end()) {
      FailAt(tokens_, unreadable->begin,
             "cannot find the end of this call operator's template parameters; put comparisons "
             "among them in parentheses");
    }
    std::string members =
        "using syclemu_inherited = void(" + CommaSeparated(calls.inherited) + ");";
    if (has_attributes) members += "using syclemu_has_attributes = void;";
    const bool competes = !calls.own.empty() && !calls.inherited.empty();
    const bool describes = has_attributes || (competes && unreadable == calls.own.end() &&
                                              !tokens_.Locate(first).in_system_header);
    // Otherwise one member stands for them all, since a library's may be of any form.
    if (!describes) {
      members += competes ? "void* syclemu_attributes(...) const { return nullptr; }"
                          : "using syclemu_attributes = void;";
    }
    // Hiding a base's members needs no particular access, nor the bounds of any declaration.
    InsertQuietlyBefore(describes || !calls.inherited.empty() ? first : body + 1, members);
    if (!describes) return;
    // Overloads without attributes too, so that the same one wins in both sets.
    for (const CallOperator& call : calls.own) Describe(call);
  }

  void Describe(const CallOperator& call) {
    const Constraints& constraints = call_constraints_[call.begin];
    std::string type = constraints.empty() ? "void*" : ListOf(constraints);
    if (!call.return_type.empty()) {
      type = "::std::conditional_t<true, " + type + ", " + call.return_type + ">";
    }
    InsertQuietlyBefore(call.begin, tokens_.Spell(call.template_head.value_or(TokenRange())) +
                                        " auto syclemu_attributes" +
                                        tokens_.Spell(call.parameters) + " " + call.qualifiers +
                                        " -> " + type + " " +
                                        tokens_.Spell(call.trailing_requires) + " { return {}; }");
  }

  // A class cannot gain a member from outside, so its declaration must say the same.
  void RequireDeclaredAttributes(const CallOperator& call, const Constraints& constraints) {
    if (tokens_[call.end] != "{") return;
    bool is_a_type = true;
    for (int index = call.parameters.begin; index < call.parameters.end; ++index) {
      is_a_type &= !IsOneOf(tokens_[index], {"auto", "="});
    }
    const std::string signature = is_a_type ? "void" + tokens_.Spell(call.parameters) : "void";
    InsertQuietlyBefore(call.end + 1,
                        "static_assert(::sycl::detail::kDeclaresAttributes<decltype(*this), " +
                            signature + ", " + ListOf(constraints) +
                            ">, \"a kernel attribute must also stand on the declaration of "
                            "operator() in its class\");");
  }

  // Tells the emulator of each variable in the declaration, to give every work-item its own.
  void RegisterPrivateGlobals(int marker) {
    Erase({marker, marker + 1});
    bool is_extern = tokens_[marker - 2] == "extern";
    std::string registrations;
    int index = marker + 1;
    for (bool in_initializer = false; index < tokens_.size() && tokens_[index] != ";";) {
      const std::string_view token = tokens_[index];
      is_extern |= token == "extern";
      in_initializer = token == "=" || (in_initializer && token != ",");
      if (!in_initializer && IsIdentifier(token) &&
          IsOneOf(tokens_[index + 1], {",", ";", "[", "=", "{"})) {
        registrations += Registration(std::string(token));
      }
      index = token == "<" ? SkipAngles(tokens_, index) : std::max(index + 1, tokens_.Next(index));
    }
    if (!is_extern && index < tokens_.size()) InsertAfter(index, registrations);
  }

  static std::string Registration(const std::string& name) {
    return " [[maybe_unused]] static const bool syclemu_private_" + name +
           " = ::syclemu::intrinsics::host::RegisterPrivateGlobal([]() -> void* { return &" + name +
           "; }, sizeof " + name + ");";
  }

  std::string Assemble() const {
    std::string result;
    std::size_t copied = 0;
    for (const auto& [offset, insertion] : insertions_) {
      result.append(text_, copied, offset - copied).append(insertion);
      copied = offset;
    }
    return result.append(text_, copied);
  }

  const Tokens tokens_;
  std::string text_;
  std::map<std::size_t, std::string> insertions_;  // By offset in the text.
  std::map<std::pair<int, int>, Constraints> lambdas_;
  std::map<int, CallOperator> call_operators_;  // Like the next, by first token.
  std::map<int, Constraints> call_constraints_;
  std::map<int, Constraints> aspects_;  // By the first token of a body.
  // Of functions that were declared without a body, by name and signature.
  std::map<std::string_view, std::map<std::string, Constraints>> declared_aspects_;
};

}  // namespace

Arguments RewritingMacros() { return {"-DSYCLEMU_REWRITES_ATTRIBUTES"}; }

Arguments RewritingOptions() { return RewritingMacros() + Arguments{"-dD"}; }

std::string Rewrite(std::string_view preprocessed, bool for_gcc12) {
  return Rewriter(preprocessed).Run(for_gcc12);
}

}  // namespace syclemu::compiler
