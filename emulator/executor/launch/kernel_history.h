// What the executor has learnt from a kernel's earlier launches.
#pragma once

#include <atomic>

#include "emulator/executor/vector/form_choice.h"
#include "runtime/backend/kernel.h"

namespace syclemu::emulator {

struct KernelHistory {
  // The result lasts until the kernel's library is unloaded. Thread-safe.
  static KernelHistory& Of(const backend::Kernel& kernel);

  // What a work-item cost the last time, or zero before the first launch.
  std::atomic<float> nanoseconds_per_item = 0;
  // Whether its groups have been seen to wait for one another.
  std::atomic<bool> groups_wait = false;
  KernelVariants variants;
};

}  // namespace syclemu::emulator
