#include "emulator/executor/launch/kernel_history.h"

#include <mutex>
#include <unordered_map>

#include "runtime/backend/immortal.h"
#include "runtime/backend/libraries.h"

namespace syclemu::emulator {
namespace {

struct Histories {
  std::mutex mutex;
  std::unordered_map<const backend::Kernel*, KernelHistory> by_kernel;
  backend::UnloadListener listener{[this](const backend::Library& library) {
    const std::lock_guard lock(mutex);
    std::erase_if(by_kernel, [&](const auto& entry) { return library.Contains(entry.first); });
  }};
};

}  // namespace

KernelHistory& KernelHistory::Of(const backend::Kernel& kernel) {
  auto& histories = backend::Immortal<Histories>();
  const std::lock_guard lock(histories.mutex);
  return histories.by_kernel[&kernel];
}

}  // namespace syclemu::emulator
