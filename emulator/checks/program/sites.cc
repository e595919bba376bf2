#include "emulator/checks/program/sites.h"

#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "runtime/backend/immortal.h"
#include "runtime/backend/libraries.h"

namespace syclemu::emulator::checks {
namespace {

struct Table {
  void Forget(const backend::Library& library) {
    const std::lock_guard lock(mutex);
    ++site_epoch;
    by_key.clear();
    std::erase_if(by_place, [&](const auto& entry) { return entry.first.PointsInto(library); });
    for (Place& place : places) {
      if (place.PointsInto(library)) place = Place::Unloaded();
    }
  }

  std::mutex mutex;
  std::map<SiteKey, uint32_t> by_key;
  std::map<Place, uint32_t> by_place;
  std::vector<Place> places;
  backend::UnloadListener listener{[this](const backend::Library& library) { Forget(library); }};
};

Table& TheTable() { return backend::Immortal<Table>(); }

}  // namespace

uint32_t LookUpSite(const SiteKey& key, intrinsics::CallSite site) {
  Table& table = TheTable();
  std::unique_lock lock(table.mutex);
  if (const auto found = table.by_key.find(key); found != table.by_key.end()) return found->second;
  lock.unlock();
  const uint32_t number = AddSite(Place::Of(site));
  lock.lock();
  return table.by_key[key] = number;
}

std::string AccessRequest::ToString() const {
  const char* verb = kind >= AccessKind::kAtomicUpdate ? "update" : (writes() ? "write" : "read");
  return std::string(atomic() ? "an atomic " : "a ") + verb + " of " + std::to_string(bytes) +
         (bytes == 1 ? " byte" : " bytes");
}

uint32_t AddSite(const Place& place) {
  Table& table = TheTable();
  const std::lock_guard lock(table.mutex);
  const auto [entry, is_new] = table.by_place.try_emplace(place, table.places.size());
  if (is_new) table.places.push_back(place);
  return entry->second;
}

Place PlaceOf(uint32_t site) {
  const std::lock_guard lock(TheTable().mutex);
  return TheTable().places[site];
}

}  // namespace syclemu::emulator::checks
