#include "tools/driver/integer_widths.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <string_view>
#include <utility>
#include <vector>

#include "tools/driver/ir_text.h"
#include "tools/driver/system.h"

namespace syclemu::driver::ir {
namespace {

constexpr unsigned kWidest = 64;

// Zero for a word that is no integer type.
unsigned Width(std::string_view word) {
  unsigned width = 0;
  if (!word.starts_with('i')) return 0;
  const char* const end = word.data() + word.size();
  return std::from_chars(word.data() + 1, end, width).ptr == end ? width : 0;
}

unsigned Container(unsigned width) {
  return width <= 1 ? width : std::max(8U, std::bit_ceil(width));
}
bool IsOdd(std::string_view word) {
  return Width(word) != Container(Width(word)) || Width(word) > kWidest;
}
std::string TypeOf(unsigned width) { return "i" + std::to_string(Container(width)); }

// The upper bits of a container hold anything, so only what would read them needs extra work.
class Widener {
 public:
  Widener(const std::string& line, std::string unique) : line_(line), unique_(std::move(unique)) {
    for (const std::string_view word : Words(line)) {
      if (!IsOneOf(word, {"nuw", "nsw", "exact", "disjoint", "nneg", "samesign", "volatile"})) {
        words_.emplace_back(word);
      }
    }
    if (words_[1] == "=") {
      result_ = words_[0];
      words_.erase(words_.begin(), words_.begin() + 2);
    }
    words_.resize(std::max<std::size_t>(words_.size(), 5));
  }

  std::optional<std::string> Run() {
    const std::string& opcode = words_[0];
    if (opcode == "load") {
      Load();
    } else if (opcode == "store") {
      Store();
    } else if (IsOneOf(opcode, {"trunc", "zext", "sext", "uitofp", "sitofp"})) {
      Convert();
    } else if (opcode == "icmp") {
      Binary("icmp " + words_[1], 2, words_[1].starts_with('s'));
    } else if (IsOneOf(opcode, {"add", "sub", "mul", "and", "or", "xor", "shl", "lshr", "ashr",
                                "udiv", "sdiv", "urem", "srem"})) {
      Binary(opcode, 1, IsOneOf(opcode, {"ashr", "sdiv", "srem"}));
    } else if (opcode == "switch") {  // Its cases are printed as signed numbers.
      const std::string value = Extended(Width(words_[1]), words_[2], true);
      text_ += "  switch " + TypeOf(Width(words_[1])) + " " + value + line_.substr(line_.find(','));
    } else if (IsOneOf(opcode, {"phi", "select", "freeze"}) || IsOdd(opcode)) {
      ReplaceTypes();
    } else {
      return std::nullopt;
    }
    return text_;
  }

 private:
  std::string Emit(const std::string& instruction) {
    std::string name = "%" + unique_ + "." + std::to_string(count_++);
    text_ += "  " + name + " = " + instruction + "\n";
    return name;
  }
  void Finish(const std::string& instruction) { text_ += "  " + result_ + " = " + instruction; }

  std::string Shifted(const std::string& shift, unsigned width, const std::string& value,
                      unsigned bits) {
    if (bits == 0) return value;
    return Emit(shift + " " + TypeOf(width) + " " + value + ", " + std::to_string(bits));
  }

  std::string Extended(unsigned width, const std::string& value, bool is_signed) {
    const unsigned spare = Container(width) - width;
    return Shifted(is_signed ? "ashr" : "lshr", width, Shifted("shl", width, value, spare), spare);
  }

  static std::string Resizing(unsigned from, const std::string& value, unsigned to,
                              bool is_signed) {
    const char* opcode = is_signed ? "sext " : "zext ";
    if (Container(from) >= Container(to)) {
      opcode = Container(from) == Container(to) ? "bitcast " : "trunc ";
    }
    return opcode + TypeOf(from) + " " + value + " to " + TypeOf(to);
  }

  // The address of one byte of what a load or a store accesses, with its type.
  std::string Byte(unsigned index) {
    const std::size_t begin = line_.find(", ") + 2;
    const std::string pointer = line_.substr(begin, line_.rfind(", align") - begin);
    return PointerType(pointer) + " " +
           Emit("getelementptr i8, " + pointer + ", i64 " + std::to_string(index));
  }

  void Load() {
    const unsigned width = Width(words_[1]);
    std::string value = "0";
    for (unsigned bit = 0; bit < width; bit += 8) {
      const std::string byte = Emit("load i8, " + Byte(bit / 8));
      const std::string part = Shifted("shl", width, Emit(Resizing(8, byte, width, false)), bit);
      value = Emit("or " + TypeOf(width) + " " + value.append(", ").append(part));
    }
    Finish(Resizing(width, value, width, false));
  }

  void Store() {
    const unsigned width = Width(words_[1]);
    for (unsigned bit = 0; bit < width; bit += 8) {
      const std::string byte =
          Emit(Resizing(width, Shifted("lshr", width, words_[2], bit), 8, false));
      const std::string address = Byte(bit / 8);
      text_.append("  store i8 ").append(byte).append(", ").append(address).push_back('\n');
    }
  }

  // OPCODE TYPE VALUE to TYPE
  void Convert() {
    const unsigned from = Width(words_[1]);
    const bool is_signed = words_[0].starts_with('s');
    const std::string value = Extended(from, words_[2], is_signed);
    Finish(Width(words_[4]) != 0
               ? Resizing(from, value, Width(words_[4]), is_signed)
               : words_[0] + " " + TypeOf(from) + " " + value + " to " + words_[4]);
  }

  void Binary(const std::string& opcode, std::size_t type_index, bool is_signed) {
    const unsigned width = Width(words_[type_index]);
    const std::string left = Extended(width, words_[type_index + 1], is_signed);
    const std::string right = Extended(width, words_[type_index + 2], is_signed);
    Finish(opcode + " " + TypeOf(width) + " " + left + ", " + right);
  }

  void ReplaceTypes() {
    std::size_t copied = 0;
    for (const std::string_view word : Words(line_)) {
      if (!IsOdd(word)) continue;
      const std::size_t at = word.data() - line_.data();
      text_.append(line_, copied, at - copied).append(TypeOf(Width(word)));
      copied = at + word.size();
    }
    text_.append(line_, copied);
  }

  const std::string& line_;
  std::string unique_;
  std::string result_;
  std::vector<std::string> words_;  // From the opcode on, without flags.
  std::string text_;
  int count_ = 0;
};

}  // namespace

std::optional<std::string> WithOrdinaryWidths(const std::string& line, const std::string& unique) {
  const std::vector<std::string_view> words = Words(line);
  if (std::ranges::none_of(words, IsOdd)) return line;
  const auto is_too_wide = [](std::string_view word) { return Width(word) > kWidest; };
  if (std::ranges::any_of(words, is_too_wide)) return std::nullopt;
  return Widener(line, unique).Run();
}

}  // namespace syclemu::driver::ir
