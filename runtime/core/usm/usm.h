#pragma once

#include <memory>

#include "runtime/core/devices/platforms.h"

namespace syclemu::runtime {

// Keeps `object` until the USM allocation that starts at `pointer` is freed.
void KeepWithUsm(void* pointer, std::shared_ptr<void> object);

// As sycl::free, but the program need not have waited for the commands that it has submitted.
void FreeAfterSubmittedWork(void* pointer, const std::shared_ptr<Context>& context);

}  // namespace syclemu::runtime
