// Just enough of LLVM's textual IR, as the pinned clang prints it, to edit calls and pick
// functions.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace syclemu::driver::ir {

// What stands between spaces, commas and brackets. Quoted text is never split.
std::vector<std::string_view> Words(std::string_view line);

// The names after each `@`, in order.
std::vector<std::string> Symbols(std::string_view text);

// One of those names as a linker sees it.
std::string Unquoted(std::string_view symbol);

// The type that a pointer operand starts with.
std::string PointerType(std::string_view operand);

// A call, or the first line of a function: `BEFORE@NAME(ARGUMENTS)AFTER`.
struct Call {
  static std::optional<Call> Parse(std::string_view line);
  std::string Print() const;

  // The value of an argument without its type, if that is a single word.
  std::string Value(std::size_t index) const;
  // The same for a pointer, which may be a constant expression.
  std::string PointerValue(std::size_t index) const;

  std::string before;
  std::string name;
  std::vector<std::string> arguments;
  std::string after;
};

// A function or a variable.
struct Global {
  enum class Kind { kFunction, kDeclaration, kVariable };

  bool HeadHas(std::string_view words) const;

  Kind kind;
  std::vector<std::string> lines;
};

struct Module {
  static Module Parse(std::string_view text);

  // `roots` and all that they refer to.
  std::set<std::string> Reachable(const std::vector<std::string>& roots) const;
  // A module that has only the named globals.
  std::string Print(const std::set<std::string>& names) const;
  // The text of the string constant that `operand` points to.
  std::string StringAt(std::string_view operand) const;

  std::string types;  // And whatever else must come first.
  std::map<std::string, Global> globals;
  std::string metadata;  // And attributes.
};

}  // namespace syclemu::driver::ir
