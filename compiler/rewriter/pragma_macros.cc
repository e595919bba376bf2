#include "compiler/rewriter/pragma_macros.h"

#include <map>

namespace syclemu::compiler {
namespace {

// The #define line of each macro, by name.
using Macros = std::map<std::string_view, std::string_view>;

// The macros that expanding `pragma` can reach, and perhaps more.
Macros ReachedBy(std::string_view pragma, const Macros& defined) {
  Macros reached;
  std::vector<std::string_view> lines = {pragma};
  bool pastes = false;
  for (std::size_t next = 0; next < lines.size();) {
    const std::string_view line = lines[next++];
    if (!pastes && line.find("##") != std::string_view::npos) {
      pastes = true;  // Any word, of earlier lines too, may now be the start of a name.
      next = 0;
    }
    Lexer lexer(line.substr(1));
    lexer.Next();
    for (std::string_view word = lexer.Next(); !word.empty(); word = lexer.Next()) {
      for (auto macro = defined.lower_bound(word);
           macro != defined.end() &&
           (pastes ? macro->first.starts_with(word) : macro->first == word);
           ++macro) {
        if (reached.insert(*macro).second) lines.push_back(macro->second);
      }
    }
  }
  return reached;
}

}  // namespace

MacroUses FindMacroUses(const Tokens& tokens) {
  MacroUses uses;
  Macros defined;
  for (const std::string_view line : tokens.directives()) {
    Lexer lexer(line.substr(1));
    const std::string_view keyword = lexer.Next();
    const std::string_view name = lexer.Next();
    if (keyword == "define") {
      defined[name] = line;
      uses.macro_directives.push_back(line);
    } else if (keyword == "undef") {
      defined.erase(name);
      uses.macro_directives.push_back(line);
    } else if (keyword == "pragma" && name != "omp") {  // OpenMP's are expanded already.
      PragmaWithMacros pragma = {line, "", ""};
      for (const auto& [macro, definition] : ReachedBy(line, defined)) {
        pragma.definitions.append(definition).append("\n");
        pragma.undefinitions.append("#undef ").append(macro).append("\n");
      }
      if (!pragma.definitions.empty()) uses.pragmas.push_back(pragma);
    }
  }
  return uses;
}

}  // namespace syclemu::compiler
