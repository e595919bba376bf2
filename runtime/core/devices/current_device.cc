#include <sycl/ext/oneapi/experimental/current_device.hpp>

#include "runtime/core/devices/platforms.h"

namespace sycl::ext::oneapi::experimental::this_thread {
namespace {

thread_local const syclemu::runtime::Device* chosen = nullptr;

}  // namespace

device get_current_device() {
  return chosen != nullptr ? syclemu::runtime::Wrap<device>(chosen) : device();
}

void set_current_device(device dev) { chosen = syclemu::runtime::Impl(dev); }

}  // namespace sycl::ext::oneapi::experimental::this_thread
