#include "emulator/checks/sites.h"

#include <array>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

namespace syclemu::emulator::checks {
namespace {

using Key = std::pair<const void*, const void*>;

struct Table {
  std::mutex mutex;
  std::map<Key, uint32_t> by_key;
  std::map<Place, uint32_t> by_place;
  std::vector<const Place*> places;
};

Table& TheTable() {
  static auto* const table = new Table;
  return *table;
}

[[gnu::noinline]] uint32_t LookUp(const Key& key, intrinsics::CallSite site) {
  Table& table = TheTable();
  std::unique_lock lock(table.mutex);
  if (const auto found = table.by_key.find(key); found != table.by_key.end()) return found->second;
  lock.unlock();
  const uint32_t number = AddSite(Place::Of(site));
  lock.lock();
  return table.by_key[key] = number;
}

}  // namespace

std::string Request::ToString() const {
  const char* verb = touch == Touch::kAtomicUpdate ? "update" : (writes() ? "write" : "read");
  return std::string(atomic() ? "an atomic " : "a ") + verb + " of " + std::to_string(bytes) +
         (bytes == 1 ? " byte" : " bytes");
}

uint32_t SiteOf(const Request& request, const void* context) {
  struct Entry {
    Key key;
    uint32_t site;
  };
  constexpr size_t kEntries = 251;
  constinit thread_local std::array<Entry, kEntries> cache = {};

  const Key key = {request.site.location != nullptr ? request.site.location : request.code,
                   context};
  Entry& entry = cache[reinterpret_cast<uintptr_t>(key.first) % kEntries];
  if (entry.key != key) entry = {key, LookUp(key, request.site)};
  return entry.site;
}

uint32_t AddSite(const Place& place) {
  Table& table = TheTable();
  const std::lock_guard lock(table.mutex);
  const auto [entry, is_new] = table.by_place.try_emplace(place, table.places.size());
  if (is_new) table.places.push_back(&entry->first);
  return entry->second;
}

Place PlaceOf(uint32_t site) {
  const std::lock_guard lock(TheTable().mutex);
  return *TheTable().places[site];
}

}  // namespace syclemu::emulator::checks
