#include "runtime/selector/filter.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <set>

#include "runtime/backend/error.h"

namespace syclemu::selector {
namespace {

std::vector<std::string_view> Split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string Quoted(std::string_view text) { return '"' + std::string(text) + '"'; }

std::optional<size_t> ParseIndex(std::string_view text) {
  size_t index = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), index);
  const bool whole = stop == text.data() + text.size();
  return error == std::errc() && whole ? std::optional(index) : std::nullopt;
}

// Gives false unless `text` is a device type, or up to three dotted indices and stars.
bool ParseDevice(std::string_view text, Filter& filter) {
  if (text == "gpu" || text == "cpu" || text == "fpga") {
    filter.gpus = text == "gpu";
    filter.cpus = text == "cpu";
    return true;
  }
  const std::vector<std::string_view> parts = Split(text, '.');
  filter.index = ParseIndex(parts[0]);
  filter.sub_devices = parts.size() > 1;
  const auto stars = std::ranges::find_if_not(
      parts, [](std::string_view part) { return ParseIndex(part).has_value(); });
  return parts.size() <= 3 &&
         std::all_of(stars, parts.end(), [](std::string_view part) { return part == "*"; });
}

}  // namespace

void Reject(std::string_view value, const std::string& reason) {
  throw backend::Error(backend::Error::Code::kInvalid,
                       "ONEAPI_DEVICE_SELECTOR=" + Quoted(value) + ": " + reason);
}

std::vector<Filter> ParseFilters(std::string_view value,
                                 std::span<const std::string_view> backends) {
  std::set<std::string_view> known = {"*", "cuda", "hip", "level_zero", "native_cpu", "opencl"};
  known.insert(backends.begin(), backends.end());
  std::string lower(value);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));

  std::vector<Filter> filters;
  for (std::string_view term : Split(lower, ';')) {
    if (term.empty()) continue;
    const bool discards = term.starts_with('!');
    if (!discards && !filters.empty() && filters.back().discards) {
      Reject(value, "filters that start with ! must come last");
    }
    const std::vector<std::string_view> halves = Split(term.substr(discards ? 1 : 0), ':');
    if (halves.size() != 2) {
      Reject(value, Quoted(term) + " must have one colon, as in level_zero:gpu");
    }
    if (!known.contains(halves[0])) {
      std::string names;
      for (std::string_view name : known) names.append(" ").append(name);
      Reject(value, Quoted(halves[0]) + " is none of the backends" + names);
    }
    for (std::string_view device : Split(halves[1], ',')) {
      Filter& filter = filters.emplace_back();
      filter.discards = discards;
      filter.backend = halves[0];
      filter.text = term;
      if (!ParseDevice(device, filter)) {
        Reject(value, Quoted(device) + " is none of *, gpu, cpu, fpga or a device's index");
      }
    }
  }
  if (filters.empty()) Reject(value, "it must hold a filter, such as level_zero:gpu, or be unset");
  return filters;
}

}  // namespace syclemu::selector
