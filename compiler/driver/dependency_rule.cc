#include "compiler/driver/dependency_rule.h"

#include <algorithm>

namespace syclemu::compiler {
namespace {

std::string Escaped(std::string_view path) {
  std::string text;
  for (const char c : path) {
    if (c == ' ' || c == '#') text += '\\';
    text.append(c == '$' ? 2 : 1, c);
  }
  return text;
}

}  // namespace

DependencyRule DependencyRule::Parse(std::string_view text) {
  const std::size_t colon = std::min({text.find(": "), text.find(":\n"), text.size()});
  DependencyRule rule = {std::string(text.substr(0, colon)), {""}};
  for (std::size_t i = colon + 1; i < text.size() && text[i] != '\n'; ++i) {
    const std::string_view pair = text.substr(i, 2);
    if (IsOneOf(pair, {"\\ ", "\\#", "$$"})) {
      rule.prerequisites.back() += text[++i];
    } else if (text[i] == ' ' || pair == "\\\n") {
      i += text[i] == ' ' ? 0 : 1;
      rule.prerequisites.emplace_back();
    } else {
      rule.prerequisites.back() += text[i];
    }
  }
  std::erase(rule.prerequisites, "");
  return rule;
}

std::string DependencyRule::Print(bool phony_headers) const {
  constexpr std::size_t kLineLength = 76;
  std::string text = targets + ":";
  std::string phonies;
  for (const std::string& path : prerequisites) {
    const std::string word = Escaped(path);
    if (text.size() - (text.rfind('\n') + 1) + word.size() > kLineLength) text += " \\\n";
    text += " " + word;
    if (phony_headers && &path != &prerequisites.front()) phonies += word + ":\n";
  }
  return text + "\n" + phonies;
}

}  // namespace syclemu::compiler
