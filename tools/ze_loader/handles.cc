#include "tools/ze_loader/handles.h"

#include <algorithm>
#include <deque>
#include <mutex>

#include "runtime/backend/immortal.h"

namespace syclemu::ze_loader {
namespace {

// A handle is the address of an element.
struct Table {
  std::mutex mutex;
  std::deque<runtime::HandleOwner> owners;
};

[[gnu::constructor]] void ServeGetNative() { runtime::SetPosedHandleSource(HandleOf); }

}  // namespace

void* HandleOf(const runtime::HandleOwner& owner) {
  auto& table = backend::Immortal<Table>();
  const std::lock_guard lock(table.mutex);
  const auto found = std::ranges::find(table.owners, owner);
  return found != table.owners.end() ? &*found : &table.owners.emplace_back(owner);
}

const runtime::HandleOwner& OwnerOf(const void* handle) {
  Require(handle != nullptr, ze::Result::ERROR_INVALID_NULL_HANDLE);
  auto& table = backend::Immortal<Table>();
  const std::lock_guard lock(table.mutex);
  const auto found =
      std::ranges::find_if(table.owners, [handle](const auto& owner) { return &owner == handle; });
  Require(found != table.owners.end(), ze::Result::ERROR_INVALID_ARGUMENT);
  return *found;
}

}  // namespace syclemu::ze_loader
