#include "emulator/allocations.h"

#include <map>
#include <mutex>
#include <sstream>

namespace syclemu::emulator {
namespace {

struct Table {
  std::mutex mutex;
  std::map<uintptr_t, Block, std::greater<>> blocks;
};

Table& TheTable() {
  static auto* const table = new Table;
  return *table;
}

const char* Noun(const backend::Allocation& request) {
  if (request.storage == backend::Storage::kBuffer) return "a buffer";
  if (request.kind == backend::MemoryKind::kDevice) return "device USM";
  return request.kind == backend::MemoryKind::kHost ? "host USM" : "shared USM";
}

}  // namespace

std::string Block::ToString() const {
  std::ostringstream text;
  text << request.bytes << " bytes of " << Noun(request) << " at "
       << reinterpret_cast<void*>(address) << ", allocated at " << UserLine(origin);
  return text.str();
}

void AddBlock(const Block& block) {
  const std::lock_guard lock(TheTable().mutex);
  TheTable().blocks.insert_or_assign(block.address, block);
}

void RemoveBlock(const void* address) {
  const std::lock_guard lock(TheTable().mutex);
  TheTable().blocks.erase(reinterpret_cast<uintptr_t>(address));
}

std::optional<Block> FindBlock(const void* address) {
  const auto wanted = reinterpret_cast<uintptr_t>(address);
  const std::lock_guard lock(TheTable().mutex);
  const auto below = TheTable().blocks.lower_bound(wanted);
  if (below == TheTable().blocks.end() || wanted - below->first >= below->second.request.bytes) {
    return std::nullopt;
  }
  return below->second;
}

}  // namespace syclemu::emulator
