#include "runtime/settings/spelling.h"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>
#include <vector>

namespace syclemu {
namespace {

// Case and punctuation are the likeliest slips, so they cost nothing.
std::string Letters(std::string_view word) {
  std::string letters;
  for (const unsigned char c : word) {
    if (std::isalnum(c) != 0) letters += static_cast<char>(std::tolower(c));
  }
  return letters;
}

size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string_view NearestSpelling(std::string_view word, std::span<const std::string_view> choices) {
  const std::string typed = Letters(word);
  std::string_view nearest;
  size_t least = std::string::npos;
  for (const std::string_view choice : choices) {
    const std::string right = Letters(choice);
    const size_t distance = EditDistance(typed, right);
    const bool resembles = distance <= (right.size() > 4 ? 2 : 1) || typed.ends_with(right) ||
                           (typed.size() >= 4 && right.find(typed) != std::string::npos);
    if (resembles && distance < least) {
      nearest = choice;
      least = distance;
    }
  }
  return nearest;
}

std::string ListChoices(std::span<const std::string_view> choices) {
  std::string list;
  for (size_t i = 0; i < choices.size(); ++i) {
    if (i != 0) list += i + 1 == choices.size() ? " or " : ", ";
    list += choices[i];
  }
  return list;
}

std::string SuggestSpelling(std::string_view word, std::span<const std::string_view> choices) {
  const std::string_view nearest = NearestSpelling(word, choices);
  return nearest.empty() ? "" : " Did you mean " + std::string(nearest) + "?";
}

std::string_view Trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

}  // namespace syclemu
