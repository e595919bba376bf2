// Checks what one command does to USM and buffers, and words the reports about it.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <thread>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "emulator/checks/checkers/uninitialized.h"
#include "emulator/checks/order/timeline.h"
#include "emulator/checks/program/sites.h"
#include "emulator/checks/shadow/heap.h"
#include "emulator/executor/launch/kernel_run.h"

namespace syclemu::emulator::checks {

// Such as "at offset 64 of an allocation of 64 bytes".
std::string Position(uintptr_t address, const Block& block);

class CommandChecker;

// Lives while a command runs. Thread-safe.
class RunningCommand {
 public:
  RunningCommand(uint32_t id, const Machine& machine);
  RunningCommand(const RunningCommand&) = delete;
  RunningCommand& operator=(const RunningCommand&) = delete;
  ~RunningCommand();

  CommandChecker& CheckerOfThisThread();

  // Returns once no thread is known to be between its hook for a write to `address` and the store.
  void AwaitStoresTo(uintptr_t address);

  const uint32_t id;
  const uint32_t after;  // What Timeline::Start gave.
  const CommandInfo info;
  const Machine& machine;

 private:
  std::mutex mutex_;
  std::map<std::thread::id, std::unique_ptr<CommandChecker>> checkers_;
};

// Checks one thread's share of a command.
class alignas(64) CommandChecker {
 public:
  explicit CommandChecker(RunningCommand& command);
  CommandChecker(const CommandChecker&) = delete;
  CommandChecker& operator=(const CommandChecker&) = delete;

  uint32_t id() const { return id_; }
  uint32_t after() const { return after_; }
  const CommandInfo& info() const { return info_; }

  // Whether an access of another command, or of the host, happens before those of this one.
  // `acquired` says that the item at hand has synchronised through an atomic.
  bool Follows(const AccessRecord& earlier, bool acquired) {
    if (earlier.command == last_predecessor_) return true;
    return FollowsOther(earlier, acquired);
  }

  // `order` has four tests of an earlier access: IsSafe, Precedes and IsOfThisGroup for Shadow, and
  // Explain, which gives the Cause of a race.
  template <class AccessOrder>
  void Check(Chunk& chunk, const AccessRequest& request, const AccessRecord& access,
             const AccessOrder& order) {
    if (access.writes) storing_to_.store(request.address, std::memory_order_relaxed);
    Chunk::Lock lock(request.address, request.bytes);
    const Block& block = chunk.block;
    if (chunk.freed_at != Chunk::kLive || !chunk.Holds(request.address, request.bytes) ||
        block.device != &machine_.description ||
        (access.atomic && block.request.kind == backend::MemoryKind::kHost)) [[unlikely]] {
      if (!Admit(chunk, lock, request, access)) return;
    }
    const size_t offset = request.address - block.address;
    const bool uninitialized =
        ReadsPoison(request) && MayBeUnset(request, block) &&
        !chunk.shadow.AnyWritten(offset, request.bytes, [](const AccessRecord&) { return true; }) &&
        !IsIncidental(request, block.address, block.request.element_bytes);
    const AccessRecord race = Enter(chunk.shadow, offset, request, access, order);
    const bool wrong_context =
        block.request.context != info_.context && block.request.context != nullptr;
    if (!race && !uninitialized && !wrong_context) [[likely]] {
      return;
    }
    const Block copy = block;
    lock.Unlock();
    if (wrong_context) OnWrongContext(request, access, copy);
    if (race) {
      OnRace(request, access, race, order.Explain(race), &copy);
    } else if (uninitialized) {
      OnUninitialized(request, access, &copy);
    }
  }

  // Records the access, and gives one that it races with, if any.
  template <class AccessOrder>
  static AccessRecord Enter(Shadow& shadow, size_t offset, const AccessRequest& request,
                            const AccessRecord& access, const AccessOrder& order) {
    const AccessRecord race =
        shadow.FindRace(offset, request.bytes, access,
                        [&](const AccessRecord& other) { return order.IsSafe(other); });
    shadow.Record(
        offset, request.bytes, access,
        [&](const AccessRecord& other) { return order.Precedes(other); },
        [&](const AccessRecord& other) { return order.IsOfThisGroup(other); });
    return race;
  }

  // `block` is null for a group's own memory.
  void OnUninitialized(const AccessRequest& request, const AccessRecord& access,
                       const Block* block);
  void OnRace(const AccessRequest& request, const AccessRecord& access, const AccessRecord& other,
              Cause cause, const Block* block);

  // A racing write is judged once it has happened, by whether it changed the memory. Call this
  // before any other write, and at the end.
  void JudgeRacingWrite() {
    storing_to_.store(0, std::memory_order_release);
    if (racing_write_) [[unlikely]] {
      JudgeNow();
    }
  }
  // Warns of accesses that only lock-step ordered. Call it at the end of a group: a missing barrier
  // shows within a sub-group first, and should get just the error from between sub-groups.
  void ReportLockStep();
  bool IsRacingWrite(const AccessRequest& request, const AccessRecord& access) const {
    return racing_write_ && racing_write_->request.address == request.address &&
           racing_write_->access.item == access.item;
  }

  // Whether a report of this kind and severity is the first at the access's site.
  bool IsNew(ReportKind kind, Severity severity, const AccessRecord& access);
  bool WasReported(ReportKind kind, const AccessRecord& access,
                   Severity severity = Severity::kError) const {
    return reported_.contains({access.site + 0, kind, severity});
  }
  void ReportNow(ReportKind kind, Severity severity, const AccessRequest& request,
                 const AccessRecord& access, const std::string& message,
                 std::vector<std::string> notes = {});

 private:
  friend class RunningCommand;

  struct Race {
    AccessRequest request;
    AccessRecord access;
    AccessRecord other;
    Cause cause;
    std::optional<Block> block;
    std::vector<std::byte> before;
  };

  bool FollowsOther(const AccessRecord& earlier, bool acquired);
  // Gives false, with the lock released, if the access cannot be entered in the shadow.
  bool Admit(Chunk& chunk, Chunk::Lock& lock, const AccessRequest& request,
             const AccessRecord& access);
  void OnWrongContext(const AccessRequest& request, const AccessRecord& access, const Block& block);
  void JudgeNow();
  void ReportRace(const Race& race, bool same_value, const Place& place);
  void Emit(ReportKind kind, Severity severity, const Place& place, const AccessRecord& access,
            const std::string& message, const std::vector<std::string>& notes);

  RunningCommand& command_;
  const uint32_t id_;
  const uint32_t after_;
  const CommandInfo& info_;
  const Machine& machine_;
  std::atomic<uintptr_t> storing_to_ = 0;  // The last write, which may not have happened yet.
  uint32_t last_predecessor_ = 0;
  std::unordered_map<uint32_t, bool> predecessors_;
  std::set<std::tuple<uint32_t, ReportKind, Severity>> reported_;
  std::optional<Race> racing_write_;
  std::map<uint32_t, Race> lock_step_races_;  // By site.
};

}  // namespace syclemu::emulator::checks
