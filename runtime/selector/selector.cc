#include "runtime/selector/selector.h"

#include <algorithm>
#include <exception>
#include <memory>
#include <mutex>
#include <string>

#include "runtime/backend/error.h"
#include "runtime/backend/immortal.h"
#include "runtime/selector/filter.h"
#include "runtime/trace/ur_trace.h"

namespace syclemu::selector {
namespace {

using backend::Backend;
using backend::BackendFactory;

// Keeps the backend reachable, so that leak checkers stay quiet even if nothing of it is selected.
Backend* KeepForever(std::unique_ptr<Backend> backend) {
  struct Kept {
    std::mutex mutex;
    std::vector<std::unique_ptr<Backend>> backends;
  };
  auto& kept = backend::Immortal<Kept>();
  const std::lock_guard lock(kept.mutex);
  return kept.backends.emplace_back(std::move(backend)).get();
}

// What the filters say about one backend.
class Request {
 public:
  Request(std::span<const Filter> filters, std::string_view name) : name_(name) {
    // Discarding filters come last, and when they stand alone they start from everything.
    if (filters.front().discards) accepting_.emplace_back().backend = "*";
    for (const Filter& filter : filters) {
      if (!filter.Covers(name) || (filter.discards && filter.sub_devices)) continue;
      (filter.discards ? discarding_ : accepting_).push_back(filter);
    }
  }

  bool NamesBackend() const {
    return std::ranges::any_of(accepting_, [&](const Filter& f) { return f.backend == name_; });
  }

  // Without `may_have_cpus`, the backend is known to offer only GPUs.
  bool NeedsBackend(bool may_have_cpus) const {
    const auto wanted = [this](bool Filter::* type) {
      return (NamesBackend() || std::ranges::any_of(accepting_, type)) &&
             std::ranges::none_of(discarding_,
                                  [&](const Filter& f) { return f.*type && !f.index; });
    };
    return wanted(&Filter::gpus) || (may_have_cpus && wanted(&Filter::cpus));
  }

  std::vector<backend::Device*> Pick(Backend& backend, std::string_view value) const {
    const std::vector<backend::Device*> devices = backend.devices();
    std::vector<backend::Device*> picked;
    bool any_accepted = false;
    size_t cpus = 0;
    for (size_t index = 0; index < devices.size(); ++index) {
      const bool cpu = devices[index]->description().cpu;
      cpus += cpu ? 1 : 0;
      const auto matches = [=](const Filter& filter) { return filter.Matches(index, cpu); };
      if (std::ranges::none_of(accepting_, matches)) continue;
      any_accepted = true;
      if (std::ranges::none_of(discarding_, matches)) picked.push_back(devices[index]);
    }
    for (const Filter& filter : accepting_) {
      if (filter.sub_devices) {
        Reject(value, filter.text + " asks for sub-devices, which syclemu does not offer");
      }
      if (filter.backend == name_ && (!any_accepted || filter.index >= devices.size())) {
        Reject(value, filter.text + " asks for a device that is absent: " + backend.name() +
                          " has only " + std::to_string(devices.size() - cpus) + " GPU(s) and " +
                          std::to_string(cpus) + " CPU(s), from index 0");
      }
    }
    return picked;
  }

 private:
  std::string_view name_;
  std::vector<Filter> accepting_;
  std::vector<Filter> discarding_;
};

std::vector<SelectedBackend> OpenDefaults(std::span<const BackendFactory> factories) {
  std::vector<SelectedBackend> selected;
  for (const BackendFactory& factory : factories) {
    if (!factory.selected_by_default) continue;
    Backend* backend = KeepForever(trace::Traced(factory.open()));
    selected.push_back({factory.name, backend, backend->devices()});
  }
  return selected;
}

}  // namespace

std::vector<SelectedBackend> OpenSelected(const char* value,
                                          std::span<const BackendFactory> factories) {
  if (value == nullptr) return OpenDefaults(factories);

  std::vector<std::string_view> names;
  for (const BackendFactory& factory : factories) names.push_back(factory.name);
  const std::vector<Filter> filters = ParseFilters(value, names);

  std::vector<SelectedBackend> selected;
  std::exception_ptr absence;
  for (const BackendFactory& factory : factories) {
    const Request request(filters, factory.name);
    if (!request.NeedsBackend(/*may_have_cpus=*/factory.selected_by_default)) continue;
    std::unique_ptr<Backend> opened;
    try {
      opened = factory.open();
    } catch (const backend::Error&) {
      // A default backend is never absent, so its error is a bad setting.
      if (request.NamesBackend() || factory.selected_by_default) throw;
      absence = std::current_exception();
      continue;
    }
    Backend* backend = KeepForever(trace::Traced(std::move(opened)));
    std::vector<backend::Device*> devices = request.Pick(*backend, value);
    if (!devices.empty()) selected.push_back({factory.name, backend, std::move(devices)});
  }
  if (selected.empty() && absence) std::rethrow_exception(absence);
  return selected;
}

}  // namespace syclemu::selector
