// The one place that knows every backend.
#include <array>

#include "emulator/emulator.h"
#include "runtime/backend/backend.h"
#include "runtime/level_zero/level_zero.h"

namespace syclemu::backend {

std::span<const BackendFactory> LinkedBackends() {
  static constexpr std::array kFactories = {
      BackendFactory{"emulator", /*selected_by_default=*/true, emulator::Open},
      BackendFactory{"level_zero", /*selected_by_default=*/false, level_zero::Open},
  };
  return kFactories;
}

}  // namespace syclemu::backend
