#include "emulator/checks/checkers/host_checker.h"

#include <array>
#include <optional>
#include <string>

#include "emulator/checks/checkers/command_checker.h"
#include "emulator/checks/order/timeline.h"
#include "runtime/backend/per_thread.h"

namespace syclemu::emulator::checks {
namespace {

bool PrecedesHost(const AccessRecord& earlier) {
  constinit thread_local uint32_t last_seen = 0;
  if (earlier.command == AccessRecord::kHost || earlier.command == last_seen) return true;
  Timeline& timeline = Timeline::Get();
  if (timeline.IsSeen(earlier.command)) {
    last_seen = earlier.command;
    return true;
  }
  return Timeline::LastHostAtomic() >= earlier.command &&
         (earlier.atomic || timeline.HasReleased(earlier.command));
}

// Needs the lock of the bytes. A command that has yet to touch the bytes will find this access
// there.
AccessRecord FindUnawaited(Chunk& chunk, const AccessRequest& request) {
  if (request.atomic() || !Timeline::AnyUnseen()) return {};
  const size_t offset = request.address - chunk.block.address;
  AccessRecord access = {
      .command = AccessRecord::kHost, .time = Timeline::Now(), .writes = request.writes()};
  const AccessRecord race = chunk.shadow.FindRace(offset, request.bytes, access, PrecedesHost);
  if (!race && Timeline::AnyUnfinished()) {
    access.site = SiteOf(request, nullptr);
    chunk.shadow.Record(offset, request.bytes, access, PrecedesHost,
                        [](const AccessRecord&) { return true; });
  }
  return race;
}

}  // namespace

bool IsRepeat(ReportKind kind, const AccessRequest& request) {
  struct Fault {
    ReportKind kind;
    const void* code;
    uint32_t time;
  };
  auto& recent = backend::PerThread<std::array<Fault, 13>>::Get();
  Fault& last = recent[reinterpret_cast<uintptr_t>(request.code) % std::size(recent)];
  const bool same = last.kind == kind && last.code == request.code && last.time == Timeline::Now();
  last = {kind, request.code, Timeline::Now()};
  return same;
}

void ReportMissingWait(const Place& place, const std::string& action, const CommandInfo& command,
                       const std::vector<std::string>& notes) {
  Report(ReportKind::kMissingWait, Severity::kError, place, [&] {
    return Finding{"the host " + action + " without waiting for " + command.Name() +
                       ", submitted at " + PlaceOf(command.submitted_at).ToString(),
                   notes};
  });
}

void CheckHostAccess(Chunk& chunk, const AccessRequest& request) {
  if (request.atomic()) Timeline::MarkHostAtomic();
  Chunk::Lock lock(request.address, request.bytes);
  ReportKind kind = ReportKind::kMissingWait;
  const char* remark = "";
  AccessRecord race;
  if (chunk.freed_at != Chunk::kLive) {
    kind = ReportKind::kUseAfterFree;
    remark = ", which is freed";
  } else if (!chunk.Holds(request.address, request.bytes)) {
    kind = ReportKind::kOutOfBounds;
  } else if (chunk.block.request.kind == backend::MemoryKind::kDevice) {
    kind = ReportKind::kDevicePointer;
    remark = ", which only the device can reach";
  } else if (race = FindUnawaited(chunk, request); !race) {
    return;
  }
  if (IsRepeat(kind, request) || LevelOf(kind, Severity::kError) == CheckLevel::kOff) return;
  const Block block = chunk.block;
  lock.Unlock();

  const Place place = Place::Of(request.site);
  const std::string access = request.ToString() + " " + Position(request.address, block);
  if (!race) {
    return Report(kind, Severity::kError, place,
                  [&] { return Finding{"the host makes " + access + remark, {block.ToString()}}; });
  }
  if (const std::optional<CommandInfo> command = Timeline::Get().Describe(race.command)) {
    ReportMissingWait(
        place, "makes " + access, *command,
        {std::string(race.writes ? "its write" : "its read") + " is at " +
             PlaceOf(race.site).ToString() + ", by " + command->NameWithItem(race.item),
         block.ToString()});
  }
}

void ReportHostSubscript(const AccessRequest& request, const BadSubscript& subscript) {
  if (IsRepeat(ReportKind::kOutOfBounds, request)) return;
  Report(ReportKind::kOutOfBounds, subscript.severity(), Place::Of(request.site), [&] {
    Finding finding = subscript.Describe(request);
    finding.message.insert(0, "the host makes ");
    return finding;
  });
}

}  // namespace syclemu::emulator::checks
