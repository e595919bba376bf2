// A backend command, turned into calls of Level Zero that can be made later.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "runtime/backend/command.h"
#include "runtime/level_zero/gpu.h"

namespace syclemu::level_zero {

class Kernels;

// The events that go with one append.
struct Sync {
  ze::Event signal = nullptr;
  uint32_t wait_count = 0;
  ze::Event* waits = nullptr;
};

// Owns whatever its steps read, so it must live until they have run. A marker is empty.
struct Work {
  using Step = std::function<void(ze::CommandList, const Sync&)>;

  // A lone step gets the command's events. Several get none, and are put between two barriers.
  std::vector<Step> steps;
  // For memory that the device cannot reach. Excludes steps.
  std::function<void()> on_host;
  // Called after the steps have run. Throws if they went wrong.
  std::function<void()> check;
  // Appending this migrates all shared USM. See migration.h.
  bool migrates = false;
  // The driver may keep a pattern or pinned pages until the host synchronises with the list.
  bool leaves_allocations = false;
};

void AppendBarrier(ze::CommandList list, const Sync& sync);

// Builds the kernel, if there is one. Throws backend::Error for what this device cannot run.
Work Prepare(backend::Command command, const Gpu& gpu, Kernels& kernels);

}  // namespace syclemu::level_zero
