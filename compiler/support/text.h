// Lists of words, and tests on them.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace syclemu::compiler {

using Arguments = std::vector<std::string>;

Arguments operator+(Arguments left, const Arguments& right);
void operator+=(Arguments& left, const Arguments& right);

bool IsOneOf(std::string_view text, std::initializer_list<std::string_view> choices);
bool StartsWithOneOf(std::string_view text, std::initializer_list<std::string_view> prefixes);
// The non-empty pieces of `text`.
std::vector<std::string_view> Split(std::string_view text, char separator);

}  // namespace syclemu::compiler
