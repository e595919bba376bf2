#include "emulator/checks/checkers/buffer_host_data.h"

#include <algorithm>
#include <cstring>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "emulator/checks/checkers/host_checker.h"
#include "emulator/checks/order/timeline.h"
#include "emulator/report/allocations.h"
#include "runtime/backend/immortal.h"

namespace syclemu::emulator::checks {
namespace {

// A BufferHostData, with the timeline's ids in place of events.
struct Entry {
  AddressRange range;
  const std::byte* newer;
  uint32_t writer;
  std::vector<uint32_t> host_users;
};

struct Table {
  std::mutex mutex;
  std::map<uintptr_t, Entry, std::greater<>> by_begin;
  size_t out_of_date = 0;  // How many entries have a newer copy.
};

void ReportUse(const AccessRequest& request, const Entry& entry, Severity severity,
               const char* remark) {
  if (IsRepeat(ReportKind::kBufferHostData, request)) return;
  Report(ReportKind::kBufferHostData, severity, Place::Of(request.site), [&] {
    Finding finding = {
        "the host makes " + request.ToString() + " in the host data of a live buffer, " + remark,
        {"use a host accessor, or destroy the buffer first"}};
    if (const auto block = FindBlock(entry.newer)) finding.notes.push_back(block->ToString());
    return finding;
  });
}

}  // namespace

void LiveBuffers::Note(const backend::BufferHostData& data) {
  const AddressRange range = AddressRange::At(data.bytes.data(), data.bytes.size());
  auto& table = backend::Immortal<Table>();
  const std::lock_guard lock(table.mutex);
  if (const auto old = table.by_begin.extract(range.begin);
      !old.empty() && old.mapped().newer != nullptr) {
    --table.out_of_date;
  }
  if (data.is_on_device) {
    Entry& entry = table.by_begin[range.begin];
    entry = {range, data.newer, data.writer != nullptr ? data.writer->observer_id() : 0, {}};
    for (const backend::EventPtr& user : data.host_users)
      entry.host_users.push_back(user->observer_id());
    on_device_.Add(range);
  }
  if (data.newer != nullptr) {
    ++table.out_of_date;
    out_of_date_.Add(range);
  }
  if (table.by_begin.empty()) on_device_.Clear();
  if (table.out_of_date == 0) out_of_date_.Clear();
}

// SYCL forbids any use. But programs often read inputs that a kernel could write and does not, so
// only a read that gets other values than the buffer's is an error.
void LiveBuffers::CheckAccess(const AccessRequest& request) {
  auto& table = backend::Immortal<Table>();
  const std::lock_guard lock(table.mutex);
  const auto found = table.by_begin.lower_bound(request.address);
  if (found == table.by_begin.end() || !found->second.range.Contains(request.address)) return;
  const Entry& entry = found->second;
  const auto is_complete = [](uint32_t id) { return Timeline::Get().IsSeen(id); };
  if (!std::ranges::all_of(entry.host_users, is_complete)) return;
  if (request.writes()) {
    return ReportUse(request, entry, Severity::kTolerated, "but the device keeps its own copy");
  }
  if (entry.newer == nullptr) return;
  if (!is_complete(entry.writer)) {
    return ReportUse(request, entry, Severity::kTolerated, "which a command in flight may change");
  }
  if (std::memcmp(reinterpret_cast<const void*>(request.address),
                  entry.newer + (request.address - entry.range.begin),
                  std::min(request.bytes, entry.range.end - request.address)) != 0) {
    ReportUse(request, entry, Severity::kError, "which a command has changed on the device only");
  }
}

}  // namespace syclemu::emulator::checks
