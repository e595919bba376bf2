#include "compiler/rewriter/tokens.h"

#include <algorithm>
#include <charconv>
#include <iterator>

namespace syclemu::compiler {
namespace {

bool IsDigit(char c) { return c >= '0' && c <= '9'; }

bool IsWordCharacter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || IsDigit(c) || c == '_' || c == '$' ||
         static_cast<unsigned char>(c) >= 0x80;
}

bool IsLineMarker(std::string_view directive) {
  return directive.size() > 2 && directive[1] == ' ' && IsDigit(directive[2]);
}

constexpr std::string_view kOpening = "([{";
constexpr std::string_view kClosing = ")]}";

}  // namespace

char Lexer::Peek(std::size_t ahead) const {
  return position_ + ahead < text_.size() ? text_[position_ + ahead] : '\0';
}

void Lexer::SkipPast(std::string_view end) {
  const std::size_t found = text_.find(end, position_);
  position_ = found == std::string_view::npos ? text_.size() : found + end.size();
}

bool Lexer::SkipComment() {
  if (Peek() != '/') return false;
  if (Peek(1) == '*') {
    position_ += 2;
    SkipPast("*/");
    return true;
  }
  if (Peek(1) != '/') return false;
  while (position_ < text_.size() && (Peek() != '\n' || text_[position_ - 1] == '\\')) ++position_;
  return true;
}

void Lexer::SkipSpace() {
  while (position_ < text_.size()) {
    if (static_cast<unsigned char>(Peek()) <= ' ') {
      at_line_start_ |= Peek() == '\n';
      ++position_;
    } else if (!SkipComment()) {
      return;
    }
  }
}

// A literal that is not closed ends with its line.
void Lexer::SkipQuoted() {
  const char quote = text_[position_++];
  while (position_ < text_.size() && Peek() != '\n') {
    const char c = text_[position_++];
    if (c == quote) return;
    if (c == '\\' && position_ < text_.size()) ++position_;
  }
}

void Lexer::SkipRawString() {
  const std::size_t delimiter = ++position_;
  SkipPast("(");
  if (position_ == text_.size()) return;
  std::string end = ")";
  end.append(text_.substr(delimiter, position_ - 1 - delimiter)).push_back('"');
  SkipPast(end);
}

void Lexer::SkipNumber() {
  while (IsWordCharacter(Peek()) || Peek() == '.' || (Peek() == '\'' && IsWordCharacter(Peek(1)))) {
    ++position_;
  }
}

void Lexer::SkipWord() {
  const std::size_t begin = position_;
  while (IsWordCharacter(Peek())) ++position_;
  if (Peek() != '"') return;
  const std::string_view word = text_.substr(begin, position_ - begin);
  if (word == "R" || word == "LR" || word == "uR" || word == "UR" || word == "u8R") SkipRawString();
}

void Lexer::SkipDirective() {
  while (position_ < text_.size() && (Peek() != '\n' || text_[position_ - 1] == '\\')) {
    if (Peek() == '"') {
      SkipQuoted();
    } else if (!SkipComment()) {
      ++position_;
    }
  }
}

std::string_view Lexer::Next() {
  SkipSpace();
  if (position_ == text_.size()) return {};
  const std::size_t begin = position_;
  const char c = Peek();
  if (c == '#' && at_line_start_) {
    SkipDirective();
  } else if (c == '"' || c == '\'') {
    SkipQuoted();
  } else if (IsDigit(c)) {
    SkipNumber();
  } else if (IsWordCharacter(c)) {
    SkipWord();
  } else {
    position_ += (c == ':' && Peek(1) == ':') || (c == '-' && Peek(1) == '>') ? 2 : 1;
  }
  at_line_start_ = false;
  return text_.substr(begin, position_ - begin);
}

bool IsIdentifier(std::string_view token) {
  return !token.empty() && !IsDigit(token.front()) && std::ranges::all_of(token, IsWordCharacter);
}

std::string Quietly(const std::string& code, const SourceLine& next) {
  const std::string marker =
      "\n# " + std::to_string(next.number) + " " + std::string(next.quoted_file);
  return marker + " 3\n" + code + marker + (next.in_system_header ? " 3\n" : "\n");
}

Tokens::Tokens(std::string_view text) : text_(text) {
  Lexer lexer(text);
  std::vector<int> open;
  for (std::string_view token = lexer.Next(); !token.empty(); token = lexer.Next()) {
    if (token.front() == '#') {
      (IsLineMarker(token) ? line_markers_ : directives_).push_back(token);
      continue;
    }
    const int index = size();
    tokens_.push_back(token);
    partners_.push_back(index);
    if (token.size() != 1) continue;
    if (kOpening.find(token.front()) != std::string_view::npos) open.push_back(index);
    const std::size_t kind = kClosing.find(token.front());
    if (kind == std::string_view::npos) continue;
    if (open.empty() || tokens_[open.back()].front() != kOpening[kind]) {
      balanced_ = false;
      return;
    }
    std::swap(partners_[open.back()], partners_[index]);
    open.pop_back();
  }
  balanced_ = open.empty();
}

std::string_view Tokens::operator[](int index) const {
  return index >= 0 && index < size() ? tokens_[index] : std::string_view();
}

std::size_t Tokens::Offset(int index) const { return OffsetOf(tokens_[index]); }

int Tokens::Partner(int index) const {
  return index >= 0 && index < size() ? partners_[index] : index;
}

std::string Tokens::Spell(TokenRange range) const {
  std::string spelling;
  for (int i = range.begin; i < range.end; ++i) {
    if (i > range.begin && Offset(i - 1) + tokens_[i - 1].size() != Offset(i)) spelling += ' ';
    spelling += tokens_[i];
  }
  return spelling;
}

SourceLine Tokens::LocateOffset(std::size_t offset) const {
  const char* const token = text_.data() + offset;
  const auto after = std::ranges::partition_point(
      line_markers_, [token](std::string_view marker) { return marker.data() < token; });
  SourceLine line{.quoted_file = "\"<input>\""};
  const char* counted_from = text_.data();
  if (after != line_markers_.begin()) {
    const std::string_view marker = *std::prev(after);
    counted_from = marker.data();
    int number = 0;
    std::from_chars(marker.data() + 2, marker.data() + marker.size(), number);
    line.number = number - 1L;  // A marker gives the number of the line after it.
    const std::size_t open = marker.find('"');
    const std::size_t close = marker.rfind('"');
    if (open != close) {
      line.quoted_file = marker.substr(open, close + 1 - open);
      line.in_system_header = marker.find('3', close) != std::string_view::npos;
    }
  }
  line.number += std::count(counted_from, token, '\n');
  return line;
}

}  // namespace syclemu::compiler
