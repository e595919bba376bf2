#include "emulator/checks/program/reservations.h"

#include <algorithm>
#include <mutex>
#include <vector>

#include "emulator/report/pause.h"
#include "runtime/backend/immortal.h"

namespace syclemu::emulator::checks {
namespace {

struct Reservations {
  std::mutex mutex;
  std::vector<AddressRange> ranges;
};

}  // namespace

void AddReservation(uintptr_t address, size_t bytes) {
  auto& all = backend::Immortal<Reservations>();
  const std::lock_guard lock(all.mutex);
  all.ranges.push_back({address, address + bytes});
}

void RemoveReservation(uintptr_t address) {
  auto& all = backend::Immortal<Reservations>();
  const std::lock_guard lock(all.mutex);
  std::erase_if(all.ranges, [address](AddressRange range) { return range.begin == address; });
}

std::optional<AddressRange> FindReservation(uintptr_t address) {
  const PauseChecks pause;
  auto& all = backend::Immortal<Reservations>();
  const std::lock_guard lock(all.mutex);
  const auto found = std::ranges::find_if(
      all.ranges, [address](AddressRange range) { return range.Contains(address); });
  return found != all.ranges.end() ? std::optional(*found) : std::nullopt;
}

}  // namespace syclemu::emulator::checks
