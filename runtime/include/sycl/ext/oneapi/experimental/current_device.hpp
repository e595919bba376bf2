// sycl_ext_oneapi_current_device: a device for each host thread, at first the default one.
#pragma once

#include <sycl/device.hpp>

namespace sycl::ext::oneapi::experimental::this_thread {

device get_current_device();
void set_current_device(device dev);

}  // namespace sycl::ext::oneapi::experimental::this_thread
