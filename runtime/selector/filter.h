// The grammar of ONEAPI_DEVICE_SELECTOR: filters such as `level_zero:0,2;!*:cpu`.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace syclemu::selector {

// One backend with one entry of its device list.
struct Filter {
  bool discards = false;
  std::string backend;  // In lower case, or "*".
  bool gpus = true;
  bool cpus = true;
  std::optional<size_t> index;  // Within the backend.
  bool sub_devices = false;
  std::string text;  // For messages.

  bool Covers(std::string_view name) const { return backend == "*" || backend == name; }
  bool Matches(size_t position, bool cpu) const {
    return (cpu ? cpus : gpus) && index.value_or(position) == position;
  }
};

// Accepts the names in `backends` besides those that DPC++ knows. Throws backend::Error.
std::vector<Filter> ParseFilters(std::string_view value,
                                 std::span<const std::string_view> backends);

// Throws the backend::Error that quotes `value` and gives `reason`.
[[noreturn]] void Reject(std::string_view value, const std::string& reason);

}  // namespace syclemu::selector
