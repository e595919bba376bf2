// Opens the backends and picks the devices that ONEAPI_DEVICE_SELECTOR asks for.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "runtime/backend/backend.h"

namespace syclemu::selector {

struct SelectedBackend {
  std::string_view name;
  backend::Backend* backend;              // Traced if SYCL_UR_TRACE says so. Never destroyed.
  std::vector<backend::Device*> devices;  // Not empty.
};

// `value` is null when the variable is unset. The result has the order of `factories`, and is empty
// when the value asks only for what no backend offers, as in `*:fpga`.
//
// Throws backend::Error when the value is malformed, when it names a backend or a device that is
// absent, and when a backend's absence leaves a `*` with nothing.
std::vector<SelectedBackend> OpenSelected(const char* value,
                                          std::span<const backend::BackendFactory> factories);

}  // namespace syclemu::selector
