// Reads one line of vISA's text form, word by word. Spaces between words do not matter.
#pragma once

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/ADT/StringSwitch.h>

#include <cstdint>
#include <optional>

#include "compiler/passes/xe/program_builder.h"

namespace syclemu::compiler::xe {

class VisaText {
 public:
  explicit VisaText(llvm::StringRef line) : rest_(line) {}

  bool AtEnd() { return Rest().empty(); }
  bool AtNumber() { return !AtEnd() && (llvm::isDigit(rest_[0]) || rest_[0] == '-'); }
  bool At(llvm::StringRef text) { return Rest().starts_with_insensitive(text); }

  bool Accept(llvm::StringRef text) { return Rest().consume_front_insensitive(text); }
  void Take(llvm::StringRef text) { ExpectHere(Accept(text), "'" + text + "'"); }

  // An operand's name is `$` and its number.
  llvm::StringRef Name() {
    const llvm::StringRef name =
        While([](char c) { return llvm::isAlnum(c) || c == '_' || c == '$'; });
    ExpectHere(!name.empty(), "a name");
    return name;
  }

  // The text of a number of any kind.
  llvm::StringRef Literal() {
    return While([](char c) { return llvm::isAlnum(c) || c == '.' || c == '-' || c == '+'; });
  }

  // A decimal size or position.
  uint16_t Count() {
    uint16_t count = 0;
    ExpectHere(!Rest().consumeInteger(10, count), "a number below 65536");
    return count;
  }

  int64_t Integer() {
    int64_t value = 0;
    ExpectHere(!Rest().consumeInteger(0, value), "an integer");
    return value;
  }

  Type TypeName() {
    constexpr llvm::StringLiteral kNames[] = {"ub", "b", "uw", "w",  "ud", "d",
                                              "uq", "q", "hf", "bf", "f",  "df"};
    const std::string name = Name().lower();
    const auto* const found = llvm::find(kNames, name);
    Expect(found != std::end(kNames), "the type '" + name + "' is not emulated");
    return static_cast<Type>(found - kNames);
  }

  void ExpectHere(bool holds, const llvm::Twine& what) {
    if (holds) return;
    throw Refusal{
        ("expected " + what + (AtEnd() ? " at its end" : " at '" + rest_.str() + "'")).str()};
  }

 private:
  llvm::StringRef& Rest() { return rest_ = rest_.ltrim(); }

  llvm::StringRef While(llvm::function_ref<bool(char)> belongs) {
    const llvm::StringRef word = Rest().take_while(belongs);
    rest_ = rest_.drop_front(word.size());
    return word;
  }

  llvm::StringRef rest_;
};

}  // namespace syclemu::compiler::xe
