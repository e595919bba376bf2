#include "runtime/core/devices/forking.h"

#include <sycl/exception.hpp>

#include "runtime/backend/event.h"

namespace syclemu::runtime {

void CheckFork() {
  if (backend::ForkLostWork()) throw sycl::exception(sycl::errc::runtime, backend::kForkLostWork);
}

void CheckFork(const Device& device) {
  CheckFork();
  if (!device.is_hardware() || device.platform->fork_count == backend::ForkCount()) return;
  throw sycl::exception(sycl::errc::runtime,
                        "this process was forked after its parent had opened the GPU, so it cannot "
                        "use that GPU; fork before the first use of SYCL, or call exec");
}

}  // namespace syclemu::runtime
