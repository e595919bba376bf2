#include "emulator/checks/host_checker.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "emulator/checks/command_checker.h"
#include "emulator/checks/timeline.h"
#include "runtime/backend/immortal.h"

namespace syclemu::emulator::checks {
namespace {

// Finding the line is slow, and a loop may repeat one fault millions of times.
bool IsRepeat(const char* kind, const Request& request) {
  struct Fault {
    const char* kind;
    const void* code;
    uint32_t time;
  };
  constinit thread_local Fault recent[13] = {};
  Fault& last = recent[reinterpret_cast<uintptr_t>(request.code) % std::size(recent)];
  const bool same = last.kind == kind && last.code == request.code && last.time == Timeline::Now();
  last = {kind, request.code, Timeline::Now()};
  return same;
}

void ReportMissingWait(const Place& place, const std::string& access, const CommandInfo& command,
                       const std::vector<std::string>& notes) {
  Report("missing-wait", Severity::kError, place, [&] {
    return Finding{"the host makes " + access + " without waiting for " + command.Name() +
                       ", submitted at " + PlaceOf(command.submitted_at).ToString(),
                   notes};
  });
}

bool PrecedesHost(const Access& earlier) {
  constinit thread_local uint32_t last_seen = 0;
  if (earlier.command == Access::kHost || earlier.command == last_seen) return true;
  Timeline& timeline = Timeline::Get();
  if (timeline.IsSeen(earlier.command)) {
    last_seen = earlier.command;
    return true;
  }
  return Timeline::LastHostAtomic() >= earlier.command &&
         (earlier.atomic || timeline.HasReleased(earlier.command));
}

// Needs the plot's lock. A command that has yet to touch the bytes will find this access there.
Access FindUnawaited(Plot& plot, const Request& request) {
  if (request.atomic() || !Timeline::AnyUnseen()) return {};
  const size_t offset = request.address - plot.block.address;
  Access access = {.command = Access::kHost, .time = Timeline::Now(), .writes = request.writes()};
  const Access race = plot.shadow.FindRace(offset, request.bytes, access, PrecedesHost);
  if (!race && Timeline::AnyUnfinished()) {
    access.site = SiteOf(request, nullptr);
    plot.shadow.Record(offset, request.bytes, access, PrecedesHost);
  }
  return race;
}

struct Download {
  uint32_t id;
  backend::Copy copy;
  bool started = false;
  // The host's last access before the copy started. It is a fault unless the copy waits for it.
  std::optional<Request> touch = std::nullopt;
  uint32_t touched_at = 0;
  uint32_t touch_site = 0;
};

struct DownloadTable {
  std::mutex mutex;
  std::map<uintptr_t, Download> by_end;
};

DownloadTable& TheDownloads() { return backend::Immortal<DownloadTable>(); }

uintptr_t Begin(const backend::Copy& copy) { return reinterpret_cast<uintptr_t>(copy.to); }

uintptr_t End(const backend::Copy& copy) {
  return Begin(copy) + static_cast<size_t>(SpanOf(copy.size, copy.to_pitches));
}

// For a request that starts before the copy's end.
bool Overlaps(const backend::Copy& copy, const Request& request) {
  if (request.address < Begin(copy)) return request.address + request.bytes > Begin(copy);
  size_t offset = request.address - Begin(copy);
  if (copy.size[2] > 1) offset %= copy.to_pitches.slice;
  if (copy.size[1] == 1) return offset < copy.size[0];
  return offset / copy.to_pitches.row < copy.size[1] && offset % copy.to_pitches.row < copy.size[0];
}

void ReportDownload(const Place& place, const Request& request, uint32_t id) {
  if (const std::optional<CommandInfo> command = Timeline::Get().Describe(id)) {
    ReportMissingWait(place, request.ToString(), *command, {"the copy writes that memory"});
  }
}

}  // namespace

void CheckHostAccess(Plot& plot, const Request& request) {
  if (request.atomic()) Timeline::MarkHostAtomic();
  std::unique_lock lock(plot);
  const char* kind = "missing-wait";
  const char* remark = "";
  Access race;
  if (plot.freed_at != Plot::kLive) {
    kind = "use-after-free";
    remark = ", which is freed";
  } else if (!plot.Holds(request.address, request.bytes)) {
    kind = "out-of-bounds";
  } else if (plot.block.request.kind == backend::MemoryKind::kDevice) {
    kind = "device-pointer";
    remark = ", which only the device can reach";
  } else if (race = FindUnawaited(plot, request); !race) {
    return;
  }
  if (IsRepeat(kind, request) || LevelOf(kind, Severity::kError) == CheckLevel::kOff) return;
  const Block block = plot.block;
  lock.unlock();

  const Place place = Place::Of(request.site);
  const std::string access = request.ToString() + " " + Position(request.address, block);
  if (!race) {
    return Report(kind, Severity::kError, place,
                  [&] { return Finding{"the host makes " + access + remark, {block.ToString()}}; });
  }
  if (const std::optional<CommandInfo> command = Timeline::Get().Describe(race.command)) {
    ReportMissingWait(
        place, access, *command,
        {std::string(race.writes ? "its write" : "its read") + " is at " +
             PlaceOf(race.site).ToString() + ", by " + command->NameWithItem(race.item),
         block.ToString()});
  }
}

void ReportHostStray(const Request& request, const Stray& stray) {
  if (IsRepeat("out-of-bounds", request)) return;
  Report("out-of-bounds", stray.severity(), Place::Of(request.site), [&] {
    Finding finding = stray.Describe(request);
    finding.message.insert(0, "the host makes ");
    return finding;
  });
}

void Downloads::Add(uint32_t id, const backend::Copy& copy) {
  DownloadTable& table = TheDownloads();
  const std::lock_guard lock(table.mutex);
  // Keeps the table small in a program whose host code is not checked.
  if (table.by_end.size() % 1024 == 1023) {
    std::erase_if(table.by_end,
                  [](auto& entry) { return Timeline::Get().IsSeen(entry.second.id); });
  }
  table.by_end.insert_or_assign(End(copy), Download{id, copy});
  lowest_ = std::min(lowest_.load(), Begin(copy));
  highest_ = std::max(highest_.load(), End(copy));
}

void Downloads::Start(uint32_t id, const backend::Copy& copy, uint32_t after) {
  DownloadTable& table = TheDownloads();
  const std::lock_guard lock(table.mutex);
  const auto found = table.by_end.find(End(copy));
  if (found == table.by_end.end() || found->second.id != id) return;
  Download& download = found->second;
  download.started = true;
  if (download.touch && download.touched_at >= after) {
    ReportDownload(PlaceOf(download.touch_site), *download.touch, id);
  }
}

void Downloads::CheckHostAccess(const Request& request) {
  DownloadTable& table = TheDownloads();
  const std::lock_guard lock(table.mutex);
  if (!Timeline::AnyUnseen()) table.by_end.clear();
  auto next = table.by_end.upper_bound(request.address);
  while (next != table.by_end.end() && Timeline::Get().IsSeen(next->second.id)) {
    next = table.by_end.erase(next);
  }
  if (table.by_end.empty()) {
    lowest_ = UINTPTR_MAX;
    highest_ = 0;
  }
  if (next == table.by_end.end() || !Overlaps(next->second.copy, request)) return;

  Download& download = next->second;
  if (download.started) {
    if (!IsRepeat("missing-wait", request)) ReportDownload(Place::Of({}), request, download.id);
  } else if (!download.touch || download.touched_at != Timeline::Now()) {
    download.touch = request;
    download.touched_at = Timeline::Now();
    download.touch_site = AddSite(Place::Of({}));
  }
}

}  // namespace syclemu::emulator::checks
