#include "emulator/checks/command_checker.h"

#include <algorithm>
#include <cstring>

#include "emulator/executor/kernel_report.h"

namespace syclemu::emulator::checks {
namespace {

using backend::MemoryKind;

constexpr size_t kMostBytesCompared = 4096;

const std::byte* Bytes(uintptr_t address) { return reinterpret_cast<const std::byte*>(address); }

const char* Verb(const Access& access) {
  if (access.atomic) return access.writes ? "atomic write" : "atomic read";
  return access.writes ? "write" : "read";
}

std::string Where(const Request& request, const Block* block) {
  if (block != nullptr) return Position(request.address, *block);
  if (request.on_stack) return "of a work-group's variable";
  return "at offset " + std::to_string(static_cast<uint32_t>(request.address)) + " of local memory";
}

}  // namespace

std::string Position(uintptr_t address, const Block& block) {
  return "at offset " + std::to_string(static_cast<intptr_t>(address - block.address)) +
         " of an allocation of " + std::to_string(block.request.bytes) + " bytes";
}

CommandChecker::CommandChecker(uint32_t id, const Machine& machine)
    : id_(id),
      after_(Timeline::Get().Start(id)),
      info_(*Timeline::Get().Describe(id)),
      machine_(machine) {}

CommandChecker::~CommandChecker() {
  JudgeRacingWrite();
  Timeline::Get().Finish(id_);
}

bool CommandChecker::FollowsOther(const Access& earlier, bool acquired) {
  if (earlier.command == Access::kHost) {
    return earlier.time < after_ || (acquired && Timeline::LastHostAtomic() >= earlier.time);
  }
  const auto [known, is_new] = predecessors_.try_emplace(earlier.command);
  if (is_new) known->second = Timeline::Get().Precedes(earlier.command, id_);
  if (known->second) last_predecessor_ = earlier.command;
  return known->second ||
         (acquired && (earlier.atomic || Timeline::Get().HasReleased(earlier.command)));
}

bool CommandChecker::Admit(Plot& plot, std::unique_lock<Plot>& lock, const Request& request,
                           const Access& access) {
  const MemoryKind memory = plot.block.request.kind;
  const char* kind = nullptr;
  const char* remark = "";
  Severity severity = Severity::kError;
  if (plot.freed_at != Plot::kLive) {
    kind = "use-after-free";
    remark = ", which is freed";
    if (plot.freed_at >= id_ && !plot.returned) {
      remark = ", which was freed without waiting for this command";
      severity = Severity::kTolerated;
    }
  } else if (!plot.Holds(request.address, request.bytes)) {
    kind = "out-of-bounds";
  } else if (memory == MemoryKind::kDevice && info_.noun == nullptr) {
    kind = "device-pointer";
    remark = ", which belongs to another device";
  } else if (memory == MemoryKind::kHost && access.atomic &&
             !machine_.description.host_usm_atomics) {
    kind = "unsupported";
    remark = ", but the device has no atomics on host USM";
    severity = Severity::kTolerated;
  } else {
    return true;
  }
  const Block block = plot.block;
  lock.unlock();
  if (IsNew(kind, severity, access)) {
    ReportNow(kind, severity, request, access,
              request.ToString() + " " + Position(request.address, block) + remark,
              {block.ToString()});
  }
  return false;
}

void CommandChecker::OnUninitialized(const Request& request, const Access& access,
                                     const Block* block) {
  if (!IsNew("uninitialized", Severity::kError, access)) return;
  ReportNow("uninitialized", Severity::kError, request, access,
            request.ToString() + " " + Where(request, block) + ", where nothing has been written",
            block != nullptr ? std::vector{block->ToString()} : std::vector<std::string>());
}

void CommandChecker::OnRace(const Request& request, const Access& access, const Access& other,
                            Cause cause, const Block* block) {
  if (WasReported("data-race", access, cause.tolerated ? Severity::kTolerated : Severity::kError)) {
    return;
  }
  Race found = {
      request, access, other, cause, block != nullptr ? std::optional(*block) : std::nullopt, {}};
  if (!access.writes || access.atomic || other.command == Access::kHost) {
    return ReportRace(found, /*same_value=*/false,
                      info_.noun == nullptr ? Place::Of(request.site) : PlaceOf(access.site));
  }
  if (racing_write_) return;  // One command's rows are judged by the first that races.
  found.before.assign(Bytes(request.address),
                      Bytes(request.address) + std::min(request.bytes, kMostBytesCompared));
  racing_write_ = std::move(found);
}

void CommandChecker::JudgeNow() {
  const Race race = *std::exchange(racing_write_, std::nullopt);
  const bool same =
      std::memcmp(race.before.data(), Bytes(race.request.address), race.before.size()) == 0;
  ReportRace(race, same, PlaceOf(race.access.site));
}

void CommandChecker::ReportRace(const Race& race, bool same_value, const Place& place) {
  const Severity severity =
      same_value || race.cause.tolerated ? Severity::kTolerated : Severity::kError;
  const Access& other = race.other;
  const bool with_host = other.command == Access::kHost;
  const char* const kind = with_host ? "missing-wait" : "data-race";
  if (!IsNew(kind, severity, race.access)) return;

  const std::string where = Where(race.request, race.block ? &*race.block : nullptr);
  std::vector<std::string> notes;
  if (race.cause.note != nullptr) notes.emplace_back(race.cause.note);
  if (race.block) notes.push_back(race.block->ToString());
  if (with_host) {
    notes.insert(notes.begin(),
                 std::string("the command's ") + Verb(race.access) + " is at " + place.ToString());
    return Emit(kind, severity, PlaceOf(other.site), race.access,
                std::string("the host's ") + Verb(other) + " " + where +
                    " does not wait for a command that was submitted at " +
                    PlaceOf(info_.submitted_at).ToString(),
                notes);
  }

  std::string who = "a command";
  if (other.command == id_) {
    who = ItemName(info_.launch, other.item);
  } else if (const std::optional<CommandInfo> command = Timeline::Get().Describe(other.command)) {
    who = command->NameWithItem(other.item);
    notes.insert(notes.begin(), "nothing orders the commands submitted at " +
                                    PlaceOf(command->submitted_at).ToString() + " and " +
                                    PlaceOf(info_.submitted_at).ToString());
  }
  notes.insert(notes.begin(), std::string("the other ") + Verb(other) + " is at " +
                                  PlaceOf(other.site).ToString() + ", by " + who);
  Emit(kind, severity, place, race.access,
       race.request.ToString() + " " + where + " races with " + (other.atomic ? "an " : "a ") +
           Verb(other) + (same_value ? ", but leaves the same value" : ""),
       notes);
}

bool CommandChecker::IsNew(std::string_view kind, Severity severity, const Access& access) {
  return reported_.emplace(access.site + 0, kind, severity).second &&
         LevelOf(kind, severity) != CheckLevel::kOff;
}

void CommandChecker::ReportNow(std::string_view kind, Severity severity, const Request& request,
                               const Access& access, const std::string& message,
                               std::vector<std::string> notes) {
  Emit(kind, severity, info_.noun == nullptr ? Place::Of(request.site) : PlaceOf(access.site),
       access, message, notes);
}

void CommandChecker::Emit(std::string_view kind, Severity severity, const Place& place,
                          const Access& access, const std::string& message,
                          const std::vector<std::string>& notes) {
  Report(kind, severity, place, [&] {
    if (info_.noun == nullptr) {
      return InKernel({message, notes}, info_.launch, ItemName(info_.launch, access.item),
                      machine_.schedule);
    }
    Finding finding = {message, notes};
    finding.notes.insert(finding.notes.begin(), "in " + info_.Name());
    return finding;
  });
}

}  // namespace syclemu::emulator::checks
