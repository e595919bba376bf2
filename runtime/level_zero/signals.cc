#include "runtime/level_zero/signals.h"

#include "runtime/level_zero/api.h"

namespace syclemu::level_zero {

Signal Signals::Borrow() {
  Signal signal = recycler_.Borrow([this] { return Create(); });
  Api().zeEventHostReset(signal.get());
  return signal;
}

ze::Event Signals::Create() {
  if (next_index_ == kPoolSize) {
    const uint32_t flags = ze::kPoolHostVisible | (timestamps_ ? ze::kPoolTimestamps : 0);
    const ze::EventPoolDesc pool = {{}, flags, kPoolSize};
    ze::Device device = gpu_.device;
    Api().zeEventPoolCreate(gpu_.context, &pool, 1, &device, &pool_);
    next_index_ = 0;
  }
  const ze::EventDesc description = {{}, next_index_, ze::kScopeHost, ze::kScopeHost};
  ze::Event event = nullptr;
  Api().zeEventCreate(pool_, &description, &event);
  ++next_index_;
  return event;
}

}  // namespace syclemu::level_zero
