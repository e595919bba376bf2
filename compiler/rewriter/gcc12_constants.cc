#include "compiler/rewriter/gcc12_constants.h"

#include <algorithm>
#include <string_view>

#include "compiler/rewriter/declaration_syntax.h"
#include "compiler/support/text.h"

namespace syclemu::compiler {
namespace {

bool Mentions(const Tokens& tokens, TokenRange range,
              std::initializer_list<std::string_view> words) {
  for (int i = range.begin; i < range.end; ++i) {
    if (IsOneOf(tokens[i], words) && tokens[i - 1] != "if") return true;
  }
  return false;
}

// What stands before a block's opening brace, back to the previous statement.
bool HeadMentions(const Tokens& tokens, int brace, std::initializer_list<std::string_view> words) {
  for (int i = DeclarationBegin(tokens, brace); i < brace; i = tokens.Next(i)) {
    if (Mentions(tokens, {i, i + 1}, words)) return true;
  }
  return false;
}

// Whether a statement that starts here is `constexpr TYPE NAME = ...`. Gives NAME, or nothing.
std::string_view DeclaredConstant(const Tokens& tokens, int index) {
  if (tokens[index] != "constexpr" || !IsOneOf(tokens[index - 1], {";", "{", "}"})) return {};
  while (!IsOneOf(tokens[++index], {"=", "(", "{", ";", "", "static", "operator"})) {
  }
  return tokens[index] == "=" && IsIdentifier(tokens[index - 1]) ? tokens[index - 1] : "";
}

// A static variable cannot be captured by name.
bool IsCapturedByName(const Tokens& tokens, TokenRange scope, std::string_view name) {
  for (int i = scope.begin; i < scope.end; ++i) {
    if (tokens[i] == name && IsLambdaIntroducer(tokens, EnclosingBracket(tokens, i))) return true;
  }
  return false;
}

// A constexpr function can have no static variable.
bool IsInOrdinaryFunction(const Tokens& tokens, int index) {
  int block = EnclosingBracket(tokens, index);
  if (block < 0 || HeadMentions(tokens, block, {"namespace", "extern"})) return false;
  for (; block >= 0; block = EnclosingBracket(tokens, block)) {
    if (tokens[block] != "{") continue;
    if (HeadMentions(tokens, block, {"namespace"})) break;
    if (HeadMentions(tokens, block, {"constexpr", "consteval"})) return false;
  }
  return true;
}

}  // namespace

std::vector<int> ConstantsToMakeStatic(const Tokens& tokens, TokenRange kernel) {
  std::vector<int> constants;
  const auto consider = [&](int index) {
    const std::string_view name = DeclaredConstant(tokens, index);
    if (name.empty() || !Mentions(tokens, kernel, {name}) || !IsInOrdinaryFunction(tokens, index)) {
      return;
    }
    const TokenRange scope = {index, tokens.Partner(EnclosingBracket(tokens, index))};
    if (!IsCapturedByName(tokens, scope, name)) constants.push_back(index);
  };
  for (int index = kernel.begin; index < kernel.end; ++index) consider(index);
  // Backwards and outwards, over the statements of each enclosing block.
  for (int index = kernel.begin; index > 0; index = std::min(index - 1, tokens.Previous(index))) {
    consider(index);
  }
  return constants;
}

}  // namespace syclemu::compiler
