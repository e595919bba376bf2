// Checks what one command does to USM and buffers, and words the reports about it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "emulator/checks/heap.h"
#include "emulator/checks/sites.h"
#include "emulator/checks/timeline.h"
#include "emulator/checks/uninitialized.h"
#include "emulator/executor/kernel_run.h"

namespace syclemu::emulator::checks {

// Such as "at offset 64 of an allocation of 64 bytes".
std::string Position(uintptr_t address, const Block& block);

// Lives while the command runs, and is used by one thread.
class CommandChecker {
 public:
  CommandChecker(uint32_t id, const Machine& machine);
  CommandChecker(const CommandChecker&) = delete;
  CommandChecker& operator=(const CommandChecker&) = delete;
  ~CommandChecker();

  uint32_t id() const { return id_; }
  uint32_t after() const { return after_; }
  const CommandInfo& info() const { return info_; }

  // Whether an access of another command, or of the host, happens before those of this one.
  // `acquired` says that the item at hand has synchronised through an atomic.
  bool Follows(const Access& earlier, bool acquired) {
    if (earlier.command == last_predecessor_) return true;
    return FollowsOther(earlier, acquired);
  }

  // `judge` has three tests of an earlier access: IsSafe and Precedes, as Shadow needs them, and
  // Explain, which gives the Cause of a race.
  template <class Judge>
  void Check(Plot& plot, const Request& request, const Access& access, const Judge& judge) {
    std::unique_lock lock(plot);
    const Block& block = plot.block;
    if (plot.freed_at != Plot::kLive || !plot.Holds(request.address, request.bytes) ||
        block.device != &machine_.description ||
        (access.atomic && block.request.kind == backend::MemoryKind::kHost)) [[unlikely]] {
      if (!Admit(plot, lock, request, access)) return;
    }
    const size_t offset = request.address - block.address;
    const bool uninitialized =
        block.request.kind == backend::MemoryKind::kDevice && ReadsPoison(request) &&
        !plot.shadow.AnyWritten(offset, request.bytes, [](const Access&) { return true; }) &&
        !IsIncidental(request, block.address, block.request.element_bytes);
    const Access race = Enter(plot.shadow, offset, request, access, judge);
    if (!race && !uninitialized) [[likely]] {
      return;
    }
    const Block copy = block;
    lock.unlock();
    if (!race) return OnUninitialized(request, access, &copy);
    OnRace(request, access, race, judge.Explain(race), &copy);
  }

  // Records the access, and gives one that it races with, if any.
  template <class Judge>
  static Access Enter(Shadow& shadow, size_t offset, const Request& request, const Access& access,
                      const Judge& judge) {
    const Access race = shadow.FindRace(offset, request.bytes, access,
                                        [&](const Access& other) { return judge.IsSafe(other); });
    shadow.Record(offset, request.bytes, access,
                  [&](const Access& other) { return judge.Precedes(other); });
    return race;
  }

  // `block` is null for a group's own memory.
  void OnUninitialized(const Request& request, const Access& access, const Block* block);
  void OnRace(const Request& request, const Access& access, const Access& other, Cause cause,
              const Block* block);

  // A racing write is judged once it has happened, by whether it changed the memory. Call this
  // before any other write, and at the end.
  void JudgeRacingWrite() {
    if (racing_write_) [[unlikely]] {
      JudgeNow();
    }
  }
  bool IsRacingWrite(const Request& request, const Access& access) const {
    return racing_write_ && racing_write_->request.address == request.address &&
           racing_write_->access.item == access.item;
  }

  // Whether a report of this kind and severity is the first at the access's site.
  bool IsNew(std::string_view kind, Severity severity, const Access& access);
  bool WasReported(std::string_view kind, const Access& access,
                   Severity severity = Severity::kError) const {
    return reported_.contains({access.site + 0, kind, severity});
  }
  void ReportNow(std::string_view kind, Severity severity, const Request& request,
                 const Access& access, const std::string& message,
                 std::vector<std::string> notes = {});

 private:
  struct Race {
    Request request;
    Access access;
    Access other;
    Cause cause;
    std::optional<Block> block;
    std::vector<std::byte> before;
  };

  bool FollowsOther(const Access& earlier, bool acquired);
  // Gives false, with the lock released, if the access cannot be entered in the shadow.
  bool Admit(Plot& plot, std::unique_lock<Plot>& lock, const Request& request,
             const Access& access);
  void JudgeNow();
  void ReportRace(const Race& race, bool same_value, const Place& place);
  void Emit(std::string_view kind, Severity severity, const Place& place, const Access& access,
            const std::string& message, const std::vector<std::string>& notes);

  const uint32_t id_;
  const uint32_t after_;
  const CommandInfo info_;
  const Machine& machine_;
  uint32_t last_predecessor_ = 0;
  std::unordered_map<uint32_t, bool> predecessors_;
  std::set<std::tuple<uint32_t, std::string_view, Severity>> reported_;
  std::optional<Race> racing_write_;
};

}  // namespace syclemu::emulator::checks
