#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace syclemu::compiler {

// Reads C++ text one token at a time, skipping space and comments. Any bytes are accepted.
// A preprocessor line is one token. So are `::` and `->`; other punctuation is single characters.
class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text) {}

  // Returns a view into the text, which is empty at the end.
  std::string_view Next();

 private:
  char Peek(std::size_t ahead = 0) const;
  void SkipPast(std::string_view end);
  bool SkipComment();
  void SkipSpace();
  void SkipQuoted();
  void SkipRawString();
  void SkipNumber();
  void SkipWord();
  void SkipDirective();

  std::string_view text_;
  std::size_t position_ = 0;
  bool at_line_start_ = true;
};

bool IsIdentifier(std::string_view token);

// The tokens [begin, end).
struct TokenRange {
  int begin = 0;
  int end = 0;
};

struct SourceLine {
  std::string_view quoted_file;
  long number = 1;
  bool in_system_header = false;
};

// Lines that make `code` exempt from warnings, and then give the next line the place `next`.
std::string Quietly(const std::string& code, const SourceLine& next);

// The tokens of preprocessed text, without its directives, and how their brackets pair up.
class Tokens {
 public:
  explicit Tokens(std::string_view text);

  // False if a bracket has no partner. Next() and Previous() are then meaningless.
  bool balanced() const { return balanced_; }
  int size() const { return static_cast<int>(tokens_.size()); }

  // Empty outside the text, so that callers can look around freely.
  std::string_view operator[](int index) const;
  std::size_t Offset(int index) const;

  // The other bracket of a pair. Any other token is its own partner.
  int Partner(int index) const;
  // Steps over one token, or over one bracketed group from its opening bracket to the next's.
  int Next(int index) const { return Partner(index) + 1; }
  int Previous(int index) const { return Partner(index - 1); }

  // The tokens on one line.
  std::string Spell(TokenRange range) const;
  // Where the user wrote a token, according to the line markers.
  SourceLine Locate(int index) const { return LocateOffset(Offset(index)); }
  SourceLine LocateOffset(std::size_t offset) const;

  // The preprocessor lines other than line markers, as views into the text.
  const std::vector<std::string_view>& directives() const { return directives_; }
  std::size_t OffsetOf(std::string_view view) const { return view.data() - text_.data(); }

 private:
  std::string_view text_;
  std::vector<std::string_view> tokens_;
  std::vector<int> partners_;
  std::vector<std::string_view> line_markers_;
  std::vector<std::string_view> directives_;
  bool balanced_ = true;
};

}  // namespace syclemu::compiler
