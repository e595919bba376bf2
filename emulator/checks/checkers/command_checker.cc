#include "emulator/checks/checkers/command_checker.h"

#include <algorithm>
#include <cstring>

#include "emulator/executor/launch/kernel_report.h"

namespace syclemu::emulator::checks {
namespace {

using backend::MemoryKind;

constexpr size_t kMostBytesCompared = 4096;
constexpr uint64_t kNanosecondsToAwaitStore = 200'000'000;
constexpr int kLooksBeforeYield = 64;

const std::byte* Bytes(uintptr_t address) { return reinterpret_cast<const std::byte*>(address); }

const char* Verb(const AccessRecord& access) {
  if (access.atomic) return access.writes ? "atomic write" : "atomic read";
  return access.writes ? "write" : "read";
}

std::string Where(const AccessRequest& request, const Block* block) {
  if (block != nullptr) return Position(request.address, *block);
  if (request.on_stack) return "of a work-group's variable";
  return "at offset " + std::to_string(static_cast<uint32_t>(request.address)) + " of local memory";
}

}  // namespace

std::string Position(uintptr_t address, const Block& block) {
  return "at offset " + std::to_string(static_cast<intptr_t>(address - block.address)) +
         " of an allocation of " + std::to_string(block.request.bytes) + " bytes";
}

RunningCommand::RunningCommand(uint32_t id, const Machine& machine)
    : id(id),
      after(Timeline::Get().Start(id)),
      info(*Timeline::Get().Describe(id)),
      machine(machine) {}

RunningCommand::~RunningCommand() {
  for (const auto& [thread, checker] : checkers_) checker->JudgeRacingWrite();
  Timeline::Get().Finish(id);
}

CommandChecker& RunningCommand::CheckerOfThisThread() {
  const std::lock_guard lock(mutex_);
  std::unique_ptr<CommandChecker>& checker = checkers_[std::this_thread::get_id()];
  if (checker == nullptr) checker = std::make_unique<CommandChecker>(*this);
  return *checker;
}

// The wait is bounded, since a thread that only reads from then on never says that it has stored.
void RunningCommand::AwaitStoresTo(uintptr_t address) {
  const auto is_pending = [&] {
    const std::lock_guard lock(mutex_);
    return std::ranges::any_of(checkers_, [address](const auto& entry) {
      return entry.second->storing_to_.load(std::memory_order_acquire) == address;
    });
  };
  if (!is_pending()) return;
  const uint64_t deadline = backend::Now() + kNanosecondsToAwaitStore;
  for (int looks = 0; is_pending() && backend::Now() < deadline; ++looks) {
    if (looks > kLooksBeforeYield) std::this_thread::yield();
  }
}

CommandChecker::CommandChecker(RunningCommand& command)
    : command_(command),
      id_(command.id),
      after_(command.after),
      info_(command.info),
      machine_(command.machine) {}

bool CommandChecker::FollowsOther(const AccessRecord& earlier, bool acquired) {
  if (earlier.command == AccessRecord::kHost) {
    return earlier.time < after_ || (acquired && Timeline::LastHostAtomic() >= earlier.time);
  }
  const auto [known, is_new] = predecessors_.try_emplace(earlier.command);
  if (is_new) known->second = Timeline::Get().Precedes(earlier.command, id_);
  if (known->second) last_predecessor_ = earlier.command;
  return known->second ||
         (acquired && (earlier.atomic || Timeline::Get().HasReleased(earlier.command)));
}

bool CommandChecker::Admit(Chunk& chunk, Chunk::Lock& lock, const AccessRequest& request,
                           const AccessRecord& access) {
  const MemoryKind memory = chunk.block.request.kind;
  ReportKind kind = {};
  const char* remark = "";
  Severity severity = Severity::kError;
  if (chunk.freed_at != Chunk::kLive) {
    kind = ReportKind::kUseAfterFree;
    remark = ", which is freed";
    if (chunk.freed_at >= id_ && !chunk.returned) {
      remark = ", which was freed without waiting for this command";
      severity = Severity::kTolerated;
    }
  } else if (!chunk.Holds(request.address, request.bytes)) {
    kind = ReportKind::kOutOfBounds;
  } else if (memory == MemoryKind::kDevice && !info_.is_transfer) {
    kind = ReportKind::kDevicePointer;
    remark = ", which belongs to another device";
  } else if (memory == MemoryKind::kHost && access.atomic &&
             !machine_.description.host_usm_atomics) {
    kind = ReportKind::kUnsupported;
    remark = ", but the device has no atomics on host USM";
  } else {
    return true;
  }
  const Block block = chunk.block;
  lock.Unlock();
  if (IsNew(kind, severity, access)) {
    ReportNow(kind, severity, request, access,
              request.ToString() + " " + Position(request.address, block) + remark,
              {block.ToString()});
  }
  return false;
}

void CommandChecker::OnUninitialized(const AccessRequest& request, const AccessRecord& access,
                                     const Block* block) {
  const bool may_set_bit_field = request.kind == AccessKind::kReadToUpdate;
  const Severity severity = may_set_bit_field ? Severity::kTolerated : Severity::kError;
  if (!IsNew(ReportKind::kUninitialized, severity, access)) return;
  std::vector<std::string> notes;
  if (block != nullptr) notes.push_back(block->ToString());
  if (may_set_bit_field) notes.emplace_back("this is no fault if the line sets a bit-field");
  ReportNow(ReportKind::kUninitialized, severity, request, access,
            request.ToString() + " " + Where(request, block) + ", where nothing has been written",
            notes);
}

// A driver may carry out such a copy as it does one from ordinary memory.
void CommandChecker::OnWrongContext(const AccessRequest& request, const AccessRecord& access,
                                    const Block& block) {
  const Severity severity = info_.is_transfer ? Severity::kTolerated : Severity::kError;
  if (!IsNew(ReportKind::kWrongContext, severity, access)) return;
  ReportNow(ReportKind::kWrongContext, severity, request, access,
            request.ToString() + " " + Position(request.address, block) +
                ", which belongs to another context than the queue's",
            {block.ToString()});
}

void CommandChecker::OnRace(const AccessRequest& request, const AccessRecord& access,
                            const AccessRecord& other, Cause cause, const Block* block) {
  if (WasReported(ReportKind::kDataRace, access,
                  cause.tolerated ? Severity::kTolerated : Severity::kError)) {
    return;
  }
  Race found = {
      request, access, other, cause, block != nullptr ? std::optional(*block) : std::nullopt, {}};
  if (cause.is_lock_step) {
    lock_step_races_.try_emplace(access.site + 0, std::move(found));
    return;
  }
  if (!access.writes || access.atomic || other.command == AccessRecord::kHost) {
    return ReportRace(found, /*same_value=*/false,
                      info_.noun == nullptr ? Place::Of(request.site) : PlaceOf(access.site));
  }
  if (racing_write_) return;  // One command's rows are judged by the first that races.
  storing_to_.store(0, std::memory_order_relaxed);
  if (other.command == id_) command_.AwaitStoresTo(request.address);
  found.before.assign(Bytes(request.address),
                      Bytes(request.address) + std::min(request.bytes, kMostBytesCompared));
  racing_write_ = std::move(found);
}

void CommandChecker::ReportLockStep() {
  for (const auto& [site, race] : std::exchange(lock_step_races_, {})) {
    if (!WasReported(ReportKind::kDataRace, race.access))
      ReportRace(race, /*same_value=*/false, PlaceOf(site));
  }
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
  const AccessRecord& other = race.other;
  const bool with_host = other.command == AccessRecord::kHost;
  const ReportKind kind = with_host ? ReportKind::kMissingWait : ReportKind::kDataRace;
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

bool CommandChecker::IsNew(ReportKind kind, Severity severity, const AccessRecord& access) {
  return reported_.emplace(access.site + 0, kind, severity).second &&
         LevelOf(kind, severity) != CheckLevel::kOff;
}

void CommandChecker::ReportNow(ReportKind kind, Severity severity, const AccessRequest& request,
                               const AccessRecord& access, const std::string& message,
                               std::vector<std::string> notes) {
  Emit(kind, severity, info_.noun == nullptr ? Place::Of(request.site) : PlaceOf(access.site),
       access, message, notes);
}

void CommandChecker::Emit(ReportKind kind, Severity severity, const Place& place,
                          const AccessRecord& access, const std::string& message,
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
