// A device_global in a module is only a key. Its value is in memory that the runtime allocates, so
// that all modules share it. A kernel finds that by the key, in a table that is one of its
// arguments.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "tools/driver/ir_text.h"

namespace syclemu::driver {

struct DeviceGlobal {
  std::string symbol;  // The same in the host pass.
  std::uint64_t bytes;
  std::uint64_t alignment;
  std::uint64_t key = 0;
};

// Empty unless the module's global `name` is a device_global, defined there or not.
std::optional<DeviceGlobal> ReadDeviceGlobal(const ir::Module& module, const std::string& name);

// A definition to put in the place of that variable.
ir::Global KeyConstant(const std::string& name, std::uint64_t key);

}  // namespace syclemu::driver
