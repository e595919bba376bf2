#include "runtime/trace/timeline.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <nlohmann/json.hpp>
#include <numeric>
#include <system_error>
#include <utility>
#include <variant>

#include "runtime/backend/error.h"
#include "runtime/backend/extent_text.h"
#include "runtime/backend/immortal.h"
#include "runtime/backend/kernel_name.h"
#include "runtime/settings/settings.h"

namespace syclemu::trace {
namespace {

using backend::EventPtr;
using Json = nlohmann::ordered_json;

constexpr std::array<const char*, backend::kActivities> kActivityNames = {
    "work-group barriers and collectives",
    "sub-group barriers and collectives",
    "ESIMD global bytes loaded",
    "ESIMD global bytes stored",
    "ESIMD local bytes loaded",
    "ESIMD local bytes stored",
    "ESIMD atomics",
};

}  // namespace

class Timeline::WatchedQueue : public backend::Queue {
 public:
  WatchedQueue(Timeline& timeline, std::unique_ptr<Queue> inner, size_t number)
      : timeline_(timeline), inner_(std::move(inner)), number_(number) {}

  EventPtr Submit(backend::Command command, std::span<const EventPtr> dependencies) override {
    Entry entry = std::visit([this](auto& each) { return Describe(each); }, command);
    EventPtr event = entry.event = inner_->Submit(std::move(command), dependencies);
    timeline_.Add(std::move(entry), dependencies);
    return event;
  }

  void* NativeHandle() override { return inner_->NativeHandle(); }

 private:
  Entry Memory(const char* name, size_t bytes) const {
    return {number_, name, "memory", {{"bytes", std::to_string(bytes)}}};
  }

  Entry Describe(const backend::Marker&) const { return {number_, "marker", "order"}; }
  Entry Describe(const backend::Copy& copy) const { return Memory("copy", copy.size.Product()); }
  Entry Describe(const backend::Fill& fill) const {
    return Memory("fill", fill.width * fill.height);
  }
  Entry Describe(const backend::Prefetch& hint) const { return Memory("prefetch", hint.bytes); }
  Entry Describe(const backend::LibraryCall& call) const { return {number_, call.name, "kernel"}; }

  Entry Describe(backend::Launch& launch) const {
    Entry entry = {number_, backend::KernelName(*launch.kernel), "kernel"};
    entry.details = {{"range", backend::SpellExtent(launch.global_size, launch.dimensions)}};
    if (launch.kernel->run_grouped != nullptr) {
      entry.details.emplace_back("local range",
                                 backend::SpellExtent(launch.local_size, launch.dimensions));
    }
    entry.activity = launch.activity = std::make_shared<backend::ActivityCounts>();
    return entry;
  }

  Timeline& timeline_;
  std::unique_ptr<Queue> inner_;
  size_t number_;
};

Timeline::Timeline(const std::string& path) : path_(path), file_(path) {
  if (!file_) FailToWrite();
}

void Timeline::FailToWrite() const {
  throw backend::Error(
      backend::Error::Code::kInvalid,
      "SYCLEMU_TRACE: cannot write " + path_ + ": " + std::generic_category().message(errno));
}

size_t Timeline::AddQueue(const std::string& device, bool in_order) {
  const std::lock_guard lock(mutex_);
  queues_.push_back((in_order ? "in-order queue on " : "queue on ") + device);
  return queues_.size();
}

std::unique_ptr<backend::Queue> Timeline::Watch(std::unique_ptr<backend::Queue> queue,
                                                size_t number) {
  return std::make_unique<WatchedQueue>(*this, std::move(queue), number);
}

void Timeline::AddHostTask(size_t queue, EventPtr event, std::span<const EventPtr> dependencies) {
  Add({.queue = queue, .name = "host task", .category = "host", .event = std::move(event)},
      dependencies);
}

void Timeline::Add(Entry entry, std::span<const EventPtr> dependencies) {
  const std::lock_guard lock(mutex_);
  for (const EventPtr& dependency : dependencies) {
    const auto found = entry_of_.find(dependency.get());
    if (found != entry_of_.end()) entry.after.push_back(found->second);
  }
  std::ranges::sort(entry.after);
  entry.after.erase(std::ranges::unique(entry.after).begin(), entry.after.end());
  entry_of_[entry.event.get()] = entries_.size();
  entries_.push_back(std::move(entry));
}

// A queue is shown as a process, with as many rows as it had commands running at once.
void Timeline::Write() {
  const std::lock_guard lock(mutex_);
  const char* separator = "";
  const auto emit = [&](const Json& event) {
    file_ << std::exchange(separator, ",\n")
          << event.dump(-1, ' ', false, Json::error_handler_t::replace);
  };
  const auto times = [this](size_t index) { return entries_[index].event->times(); };

  file_ << "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n";
  for (size_t queue = 1; queue <= queues_.size(); ++queue) {
    emit({{"ph", "M"},
          {"name", "process_name"},
          {"pid", queue},
          {"args", {{"name", queues_[queue - 1]}}}});
  }

  std::vector<size_t> order(entries_.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [this](size_t index) { return !entries_[index].event->complete(); });
  std::ranges::stable_sort(order, {}, [&](size_t index) { return times(index).started; });

  std::vector<std::vector<uint64_t>> row_ends(queues_.size() + 1);
  std::vector<size_t> rows(entries_.size());
  for (const size_t index : order) {
    std::vector<uint64_t>& ends = row_ends[entries_[index].queue];
    auto row =
        std::ranges::find_if(ends, [&](uint64_t end) { return end <= times(index).started; });
    if (row == ends.end()) row = ends.emplace(row);
    *row = times(index).ended;
    rows[index] = row - ends.begin();
  }

  // An event at the start of a command. Rows get numbers that no queue has.
  const auto at = [&](size_t index, const char* phase, const std::string& name,
                      const char* category) {
    const size_t queue = entries_[index].queue;
    return Json{
        {"ph", phase},
        {"name", name},
        {"cat", category},
        {"pid", queue},
        {"tid", rows[index] * queues_.size() + queue},
        {"ts", static_cast<double>(static_cast<int64_t>(times(index).started - origin_)) / 1e3}};
  };
  size_t arrows = 0;
  for (const size_t index : order) {
    const Entry& entry = entries_[index];
    Json slice = at(index, "X", entry.name, entry.category);
    slice["dur"] = static_cast<double>(times(index).ended - times(index).started) / 1e3;
    Json& details = slice["args"] = {{"command", index}, {"after", entry.after}};
    for (const auto& [key, value] : entry.details) details[key] = value;
    if (entry.activity != nullptr && entry.activity->form != nullptr) {
      details["form"] = entry.activity->form.load();
    }
    if (entry.activity != nullptr && entry.activity->measured) {
      for (size_t i = 0; i < kActivityNames.size(); ++i) {
        details[kActivityNames[i]] = entry.activity->counts[i].load();
      }
    }
    emit(slice);

    for (const size_t earlier : entry.after) {
      Json tail = at(earlier, "s", "dependency", "dependency");
      Json head = at(index, "f", "dependency", "dependency");
      tail["id"] = head["id"] = ++arrows;
      head["bp"] = "e";  // It points at the slice that it lies in.
      emit(tail);
      emit(head);
    }
  }
  file_ << "\n]}\n";
  file_.close();
  if (!file_) FailToWrite();
}

Timeline* ProcessTimeline() {
  const std::unique_ptr<Timeline>& timeline = backend::Immortal([] {
    const std::string& path = ProcessSettings().trace_file;
    return path.empty() ? nullptr : std::make_unique<Timeline>(path);
  });
  return timeline.get();
}

}  // namespace syclemu::trace
