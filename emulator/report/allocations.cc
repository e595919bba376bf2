#include "emulator/report/allocations.h"

#include <deque>
#include <map>
#include <mutex>
#include <sstream>

namespace syclemu::emulator {
namespace {

constexpr size_t kRemembered = 256;

struct Table {
  std::mutex mutex;
  std::map<uintptr_t, Block, std::greater<>> blocks;
  std::deque<Block> removed;  // Newest first.
};

Table& TheTable() {
  static auto* const table = new Table;
  return *table;
}

// Before there are threads, for TSan's sake.
[[gnu::constructor]] void MakeTableAtLoad() { TheTable(); }

// Needs the table's lock.
const Block* Around(const Table& table, uintptr_t place) {
  const auto below = table.blocks.lower_bound(place);
  return below != table.blocks.end() && below->second.Contains(place) ? &below->second : nullptr;
}

const char* Noun(const backend::Allocation& request) {
  if (request.storage == backend::Storage::kBuffer) return "a buffer";
  if (request.kind == backend::MemoryKind::kDevice) return "device USM";
  return request.kind == backend::MemoryKind::kHost ? "host USM" : "shared USM";
}

}  // namespace

std::string Block::ToString() const {
  std::ostringstream text;
  text << "the allocation is " << request.bytes << " bytes of " << Noun(request) << " at "
       << reinterpret_cast<void*>(address) << ", made at " << UserLine(origin);
  if (freed) text << " and freed at " << UserLine(*freed);
  return text.str();
}

void AddBlock(const Block& block) {
  const std::lock_guard lock(TheTable().mutex);
  TheTable().blocks.insert_or_assign(block.address, block);
}

void MarkBlockFreed(const void* address, const Backtrace& where) {
  Table& table = TheTable();
  const std::lock_guard lock(table.mutex);
  const auto found = table.blocks.find(reinterpret_cast<uintptr_t>(address));
  if (found != table.blocks.end()) found->second.freed = where;
}

void RemoveBlock(const void* address) {
  Table& table = TheTable();
  const std::lock_guard lock(table.mutex);
  table.removed.push_front(table.blocks.extract(reinterpret_cast<uintptr_t>(address)).mapped());
  if (table.removed.size() > kRemembered) table.removed.pop_back();
}

void ForEachBlock(const std::function<void(const Block&)>& visit) {
  const std::lock_guard lock(TheTable().mutex);
  for (const auto& [address, block] : TheTable().blocks) {
    if (!block.freed) visit(block);
  }
}

std::optional<Block> FindBlock(const void* address) {
  const std::lock_guard lock(TheTable().mutex);
  const Block* const block = Around(TheTable(), reinterpret_cast<uintptr_t>(address));
  return block == nullptr ? std::nullopt : std::optional(*block);
}

size_t RoomAt(const void* address) {
  const auto place = reinterpret_cast<uintptr_t>(address);
  const std::lock_guard lock(TheTable().mutex);
  const Block* const block = Around(TheTable(), place);
  return block == nullptr ? SIZE_MAX : block->request.bytes - (place - block->address);
}

std::optional<Block> FindRecentBlock(const void* address) {
  if (std::optional<Block> live = FindBlock(address)) return live;
  Table& table = TheTable();
  const std::lock_guard lock(table.mutex);
  for (const Block& block : table.removed) {
    if (block.Contains(reinterpret_cast<uintptr_t>(address))) return block;
  }
  return std::nullopt;
}

}  // namespace syclemu::emulator
