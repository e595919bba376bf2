#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <utility>

#include "runtime/backend/backend.h"
#include "runtime/backend/device_image.h"
#include "runtime/backend/libraries.h"
#include "runtime/level_zero/gpu.h"
#include "runtime/level_zero/recycler.h"
#include "runtime/level_zero/work.h"

namespace syclemu::level_zero {

// A kernel on one device.
struct BuiltKernel {
  ze::Kernel handle = nullptr;
  backend::CompiledLimits limits = {};
  size_t static_local_bytes = 0;
  ze::GroupCount offset = {};  // What the handle was last given. Changes only during appends.
};

// One device's modules and kernels, each built at its first launch. Thread-safe.
class Kernels {
 public:
  explicit Kernels(const Gpu& gpu) : gpu_(gpu) {}

  // The steps of all launches must be appended one at a time, as they share kernel handles.
  Work Prepare(backend::Launch launch);

  BuiltKernel& Find(const backend::Kernel& kernel);

 private:
  backend::KernelFailure* NewFailureRecord();

  const Gpu& gpu_;

  std::mutex mutex_;
  // By image, and by whether the module was built for the large register file.
  std::map<std::pair<const backend::DeviceImage*, bool>, ze::Module> modules_;
  std::map<const backend::Kernel*, BuiltKernel> kernels_;

  Recycler<backend::KernelFailure*> failure_records_;
  std::span<backend::KernelFailure> unused_records_;

  backend::UnloadListener listener_{[this](const backend::Library& library) {
    const std::lock_guard lock(mutex_);
    std::erase_if(kernels_, [&](const auto& entry) { return library.Contains(entry.first); });
    std::erase_if(modules_, [&](const auto& entry) { return library.Contains(entry.first.first); });
  }};
};

}  // namespace syclemu::level_zero
