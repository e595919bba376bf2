#include <map>
#include <mutex>
#include <set>
#include <string>
#include <sycl/exception.hpp>
#include <sycl/kernel_id.hpp>

#include "runtime/backend/immortal.h"
#include "runtime/backend/kernel_name.h"
#include "runtime/backend/libraries.h"

namespace sycl {
namespace {

using syclemu::backend::Immortal;

struct Registry {
  std::mutex mutex;
  detail::KernelRegistration* newest = nullptr;
  std::map<const detail::KernelRegistration*, std::string> names;
};

}  // namespace

detail::KernelRegistration::KernelRegistration(const void* tag, Describe describer) noexcept
    : name(tag), describe(describer) {
  syclemu::backend::NoteStaticConstructed(this);
  auto& registry = Immortal<Registry>();
  const std::lock_guard lock(registry.mutex);
  previous = registry.newest;
  if (previous != nullptr) previous->next = this;
  registry.newest = this;
}

detail::KernelRegistration::~KernelRegistration() {
  syclemu::backend::NoteStaticDestroyed(this);
  auto& registry = Immortal<Registry>();
  const std::lock_guard lock(registry.mutex);
  if (previous != nullptr) previous->next = next;
  (next != nullptr ? next->previous : registry.newest) = previous;
  registry.names.erase(this);
}

kernel_id detail::FindKernel(const void* name) {
  auto& registry = Immortal<Registry>();
  const std::lock_guard lock(registry.mutex);
  for (const KernelRegistration* entry = registry.newest; entry != nullptr;
       entry = entry->previous) {
    if (entry->name == name) return Wrap<kernel_id>(entry);
  }
  throw exception(errc::runtime, "get_kernel_id: no kernel in the program has that name");
}

std::vector<kernel_id> get_kernel_ids() {
  auto& registry = Immortal<Registry>();
  const std::lock_guard lock(registry.mutex);
  std::vector<kernel_id> ids;
  std::set<const void*> seen;  // One functor may be launched over several kinds of range.
  for (const auto* entry = registry.newest; entry != nullptr; entry = entry->previous) {
    if (seen.insert(entry->name).second) ids.push_back(detail::Wrap<kernel_id>(entry));
  }
  return ids;
}

const char* kernel_id::get_name() const noexcept {
  auto& registry = Immortal<Registry>();
  const std::lock_guard lock(registry.mutex);
  std::string& name = registry.names[impl_];
  if (name.empty()) name = syclemu::backend::KernelName(impl_->describe());
  return name.c_str();
}

}  // namespace sycl
