// The meeting of the two work-items that share the A operand of a dpasw.
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "runtime/backend/device_description.h"
#include "runtime/intrinsics/work_item.h"
#include "simd/xmx/dpas.h"

namespace syclemu::xmx {
namespace {

namespace host = intrinsics::host;

// An item is at most one call ahead of its partner, so two slots in turn are enough.
struct Mailbox {
  uint32_t posted;
  std::byte slots[2][kMaxRows * 32 / 2];
};

constexpr char kMailboxKey = 0;

}  // namespace

void JoinBytes(const void* mine, void* both, size_t bytes, intrinsics::CallSite site) {
  const backend::DeviceDescription* device = host::CurrentDevice();
  if (device == nullptr) host::ReportFatal("unsupported", site, "dpasw works only in a kernel");
  if (!device->dpasw) {
    host::ReportFatal("unsupported", site, "%s has no dpasw", device->name.c_str());
  }
  const uint32_t items = host::ItemCount();
  if (items % 2 != 0) {
    host::ReportFatal("unsupported", site,
                      "dpasw pairs work-items, so their number must be even; this group has %u",
                      items);
  }

  auto* const boxes =
      static_cast<Mailbox*>(host::GroupStorage(&kMailboxKey, items * sizeof(Mailbox)));
  const uint32_t id = host::LinearLocalId();
  const uint32_t call = boxes[id].posted++;
  std::memcpy(boxes[id].slots[call % 2], mine, bytes);
  host::WaitUntil([&] { return boxes[id ^ 1].posted != call; }, "the other half of a dpasw", site);
  for (uint32_t half = 0; half < 2; ++half) {
    std::memcpy(static_cast<std::byte*>(both) + half * bytes,
                boxes[(id & ~1U) + half].slots[call % 2], bytes);
  }
}

}  // namespace syclemu::xmx
