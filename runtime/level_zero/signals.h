#pragma once

#include <cstdint>

#include "runtime/level_zero/gpu.h"
#include "runtime/level_zero/recycler.h"

namespace syclemu::level_zero {

// A Level Zero event. Hold it for as long as the device may signal it or wait for it.
using Signal = Recycler<ze::Event>::Loan;

// A device's supply of events, which the host can wait for and which flush caches out to it.
class Signals {
 public:
  Signals(const Gpu& gpu, bool timestamps) : gpu_(gpu), timestamps_(timestamps) {}

  // Gives one that is not signalled. Thread-safe.
  Signal Borrow();

 private:
  static constexpr uint32_t kPoolSize = 256;

  ze::Event Create();

  const Gpu& gpu_;
  const bool timestamps_;
  Recycler<ze::Event> recycler_;
  ze::EventPool pool_ = nullptr;
  uint32_t next_index_ = kPoolSize;
};

}  // namespace syclemu::level_zero
