#pragma once

#include <cstdint>

namespace syclemu::emulator {

// While this is not zero, --check ignores what the thread touches.
inline __thread uint32_t check_pauses __attribute__((tls_model("initial-exec"))) = 0;

// For the emulator's own work, which may call the program's instrumented copy of a template.
class PauseChecks {
 public:
  PauseChecks() { ++check_pauses; }
  PauseChecks(const PauseChecks&) = delete;
  PauseChecks& operator=(const PauseChecks&) = delete;
  ~PauseChecks() { --check_pauses; }
};

}  // namespace syclemu::emulator
