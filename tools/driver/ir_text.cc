#include "tools/driver/ir_text.h"

#include <algorithm>
#include <cctype>

#include "tools/driver/system.h"

namespace syclemu::driver::ir {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

// A quotation mark inside a string is printed as \22, so the next one always ends it.
std::size_t SkipQuoted(std::string_view text, std::size_t open) {
  return std::min(text.find('"', open + 1), text.size() - 1) + 1;
}

std::size_t FindSymbol(std::string_view text, std::size_t from) {
  while ((from = text.find_first_of("@\"", from)) != kNone && text[from] == '"') {
    from = SkipQuoted(text, from);
  }
  return from;
}

std::size_t SymbolEnd(std::string_view text, std::size_t at) {
  if (text.substr(++at).starts_with('"')) return SkipQuoted(text, at);
  while (at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 ||
                              std::string_view("-$._").find(text[at]) != kNone)) {
    ++at;
  }
  return at;
}

}  // namespace

std::vector<std::string_view> Words(std::string_view line) {
  constexpr std::string_view kSeparators = " \n,()[]{}<>";
  std::vector<std::string_view> words;
  for (std::size_t end = 0; (end = line.find_first_not_of(kSeparators, end)) != kNone;) {
    const std::size_t begin = end;
    while (end < line.size() && kSeparators.find(line[end]) == kNone) {
      end = line[end] == '"' ? SkipQuoted(line, end) : end + 1;
    }
    words.push_back(line.substr(begin, end - begin));
  }
  return words;
}

std::vector<std::string> Symbols(std::string_view text) {
  std::vector<std::string> symbols;
  for (std::size_t at = FindSymbol(text, 0); at != kNone;) {
    const std::size_t end = SymbolEnd(text, at);
    symbols.emplace_back(text.substr(at + 1, end - at - 1));
    at = FindSymbol(text, end);
  }
  return symbols;
}

std::string Unquoted(std::string_view symbol) {
  std::string name;
  for (std::size_t i = 0; i < symbol.size(); ++i) {
    if (symbol[i] == '\\') {
      name += static_cast<char>(std::stoi(std::string(symbol.substr(i + 1, 2)), nullptr, 16));
      i += 2;
    } else if (symbol[i] != '"') {
      name += symbol[i];
    }
  }
  return name;
}

std::string PointerType(std::string_view operand) {
  if (!operand.starts_with("ptr addrspace(")) return "ptr";
  return std::string(operand.substr(0, operand.find(')') + 1));
}

std::optional<Call> Call::Parse(std::string_view line) {
  const std::size_t at = FindSymbol(line, 0);
  if (at == kNone) return std::nullopt;
  const std::size_t open = SymbolEnd(line, at);
  if (!line.substr(open).starts_with('(')) return std::nullopt;
  Call call;
  call.before = line.substr(0, at);
  call.name = line.substr(at + 1, open - at - 1);
  std::size_t begin = open + 1;
  int depth = 0;
  for (std::size_t i = begin; i < line.size(); i = line[i] == '"' ? SkipQuoted(line, i) : i + 1) {
    const char c = line[i];
    if (depth == 0 && (c == ',' || c == ')')) {
      if (i > begin) call.arguments.emplace_back(line.substr(begin, i - begin));
      begin = i + 2;
    }
    if (std::string_view("([{<").find(c) != kNone) ++depth;
    if (std::string_view(")]}>").find(c) != kNone && depth-- == 0) {
      call.after = line.substr(i + 1);
      return call;
    }
  }
  return std::nullopt;
}

std::string Call::Print() const {
  std::string line = before + "@" + name + "(";
  for (const std::string& argument : arguments) {
    line += argument;
    if (&argument != &arguments.back()) line += ", ";
  }
  return line + ")" + after;
}

std::string Call::Value(std::size_t index) const {
  const std::string& argument = arguments.at(index);
  return argument.substr(argument.rfind(' ') + 1);
}

std::string Call::PointerValue(std::size_t index) const {
  const std::string& argument = arguments.at(index);
  const std::size_t at = std::min({argument.find("addrspacecast "), argument.find("getelementptr "),
                                   argument.find("inttoptr ")});
  return at == kNone ? Value(index) : argument.substr(at);
}

bool Global::HeadHas(std::string_view words) const { return lines.front().find(words) != kNone; }

Module Module::Parse(std::string_view text) {
  Module module;
  Global* open_function = nullptr;
  for (const std::string_view line : Split(text, '\n')) {
    if (open_function != nullptr) {
      open_function->lines.emplace_back(line);
      if (line == "}") open_function = nullptr;
    } else if (StartsWithOneOf(line, {"define ", "declare ", "@"})) {
      const Global::Kind kind = line.starts_with('@')        ? Global::Kind::kVariable
                                : line.starts_with("define") ? Global::Kind::kFunction
                                                             : Global::Kind::kDeclaration;
      Global& global = module.globals[Symbols(line).at(0)] = {kind, {std::string(line)}};
      if (kind == Global::Kind::kFunction) open_function = &global;
    } else if (!line.starts_with(';')) {
      (StartsWithOneOf(line, {"!", "attributes"}) ? module.metadata : module.types)
          .append(line)
          .push_back('\n');
    }
  }
  return module;
}

std::set<std::string> Module::Reachable(const std::vector<std::string>& roots) const {
  std::set<std::string> reached;
  for (std::vector<std::string> pending = roots; !pending.empty();) {
    const std::string name = pending.back();
    pending.pop_back();
    if (!reached.insert(name).second) continue;
    for (const std::string& line : globals.at(name).lines) pending += Symbols(line);
  }
  return reached;
}

std::string Module::Print(const std::set<std::string>& names) const {
  std::string text = types;
  for (const std::string& name : names) {
    for (const std::string& line : globals.at(name).lines) text.append(line).push_back('\n');
  }
  return text + metadata;
}

std::string Module::StringAt(std::string_view operand) const {
  const std::vector<std::string> symbols = Symbols(operand);
  if (symbols.empty()) return "";
  const std::string& line = globals.at(symbols.front()).lines.front();
  const std::size_t begin = line.find(" c\"");
  if (begin == kNone) return "";
  return line.substr(begin + 3, line.find("\\00\"", begin) - begin - 3);
}

}  // namespace syclemu::driver::ir
