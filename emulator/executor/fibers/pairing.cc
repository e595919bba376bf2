// The meeting of two neighbouring work-items; see JoinWithPartner in services.h.
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "emulator/executor/fibers/group_waits.h"
#include "runtime/intrinsics/host/services.h"
#include "runtime/intrinsics/work_item.h"

namespace syclemu::intrinsics::host {
namespace {

// An item is at most one call ahead of its partner, so two slots in turn are enough.
struct Mailbox {
  uint32_t posted;
  std::byte slots[2][kMostPairedBytes];
};

constexpr char kMailboxKey = 0;

}  // namespace

void JoinWithPartner(const void* mine, void* both, size_t bytes, const char* what, CallSite site) {
  auto* const boxes =
      static_cast<Mailbox*>(emulator::GroupStorage(&kMailboxKey, ItemCount() * sizeof(Mailbox)));
  const uint32_t id = LinearLocalId();
  const uint32_t call = boxes[id].posted++;
  std::memcpy(boxes[id].slots[call % 2], mine, bytes);
  emulator::WaitUntil([&] { return boxes[id ^ 1].posted != call; }, what, site);
  for (uint32_t half = 0; half < 2; ++half) {
    std::memcpy(static_cast<std::byte*>(both) + half * bytes,
                boxes[(id & ~1U) + half].slots[call % 2], bytes);
  }
}

}  // namespace syclemu::intrinsics::host
