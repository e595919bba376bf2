// The meeting of the two work-items that share the A operand of a dpasw.
#include <cstddef>
#include <cstdint>

#include "runtime/backend/device_description.h"
#include "runtime/intrinsics/work_item.h"
#include "simd/xmx/dpas.h"

namespace syclemu::xmx {

namespace host = intrinsics::host;

static_assert(kMaxRows * 32 / 2 <= host::kMostPairedBytes);

void JoinBytes(const void* mine, void* both, size_t bytes, intrinsics::CallSite site) {
  const backend::DeviceDescription* device = host::CurrentDevice();
  if (device == nullptr)
    host::ReportFatal(ReportKind::kUnsupported, site, "dpasw works only in a kernel");
  if (!device->dpasw) {
    host::ReportFatal(ReportKind::kUnsupported, site, "%s has no dpasw", device->name.c_str());
  }
  const uint32_t items = host::ItemCount();
  if (items % 2 != 0) {
    host::ReportFatal(ReportKind::kUnsupported, site,
                      "dpasw pairs work-items, so their number must be even; this group has %u",
                      items);
  }
  host::JoinWithPartner(mine, both, bytes, "the other half of a dpasw", site);
}

}  // namespace syclemu::xmx
