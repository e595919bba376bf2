// The one place that knows every backend.
#include <array>

#include "emulator/emulator.h"
#include "emulator/memory.h"
#include "runtime/backend/backend.h"
#include "runtime/level_zero/level_zero.h"
#include "runtime/settings/settings.h"

namespace syclemu::backend {

std::span<const BackendFactory> LinkedBackends() {
  static constexpr std::array kFactories = {
      BackendFactory{"emulator", /*selected_by_default=*/true, emulator::Open},
      BackendFactory{"level_zero", /*selected_by_default=*/false, level_zero::Open},
  };
  static constexpr std::array kPosing = {
      BackendFactory{"level_zero", /*selected_by_default=*/true, emulator::Open},
  };
  if (ProcessSettings().poses_as_level_zero) return kPosing;
  return kFactories;
}

void ReportInvalidFree(const void* address, const std::string& message) {
  emulator::ReportInvalidFree(address, message);
}

}  // namespace syclemu::backend
