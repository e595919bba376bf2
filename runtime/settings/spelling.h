// Helps an error message to say what was probably meant.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace syclemu {

// Without the white space at both ends.
std::string_view Trim(std::string_view text);

// The choice that `word` most looks like a slip for, or an empty string if it looks like none.
std::string_view NearestSpelling(std::string_view word, std::span<const std::string_view> choices);

// Gives "a, b or c".
std::string ListChoices(std::span<const std::string_view> choices);

// Gives " Did you mean X?", or an empty string.
std::string SuggestSpelling(std::string_view word, std::span<const std::string_view> choices);

}  // namespace syclemu
