// Each host thread plays one Xe-core, whose hardware threads its work-items take in turn. So items
// that run at the same time have different ids, as long as the device has enough cores.
#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <sycl/ext/intel/experimental/esimd/memory/thread.hpp>

namespace sycl::ext::intel::experimental::esimd {
namespace {

namespace intrinsics = syclemu::intrinsics;

const syclemu::backend::DeviceDescription& Device() {
  if (intrinsics::host::CurrentDevice() == nullptr) {
    intrinsics::Fail(syclemu::ReportKind::kUnsupported, "host code runs on no hardware thread");
  }
  return *intrinsics::host::CurrentDevice();
}

}  // namespace

int32_t get_subdevice_id() {
  static std::atomic<uint32_t> host_threads = 0;
  thread_local const uint32_t host_thread = host_threads++;
  return static_cast<int32_t>(host_thread %
                              std::max(Device().slices * Device().subslices_per_slice, 1U));
}

int32_t get_hw_thread_id() {
  const size_t per_core = std::max(Device().eus_per_subslice * Device().threads_per_eu, 1U);
  const size_t thread =
      intrinsics::GroupId(0) * intrinsics::SubGroupCount() + intrinsics::SubGroupId();
  return static_cast<int32_t>(get_subdevice_id() * per_core + thread % per_core);
}

}  // namespace sycl::ext::intel::experimental::esimd
