#pragma once

#include <atomic>

namespace syclemu::emulator::checks {

// Set as each translation unit that was compiled with --check is loaded.
inline std::atomic<bool> hooks_are_compiled_in = false;

// Until this is set, the hooks check nothing.
inline std::atomic<bool> hooks_are_on = false;

}  // namespace syclemu::emulator::checks
