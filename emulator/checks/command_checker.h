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
#include "emulator/executor/kernel_run.h"

namespace syclemu::emulator::checks {

// Such as "at offset 64 of an allocation of 64 bytes".
std::string Position(uintptr_t address, const Block& block);

// Whether none of these bytes has been changed from poison. That catches writes that had no hook.
bool HoldsPoison(uintptr_t address, size_t bytes);

// Whether a read at this address may be of a struct's padding alone, given the rest of its word.
bool MayBePadding(uintptr_t address, size_t bytes);
void ExpectLoadsOfPadding();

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

  // `precedes` is as for Shadow::FindRace.
  template <class Precedes>
  void Check(Plot& plot, const Request& request, const Access& access, const Precedes& precedes) {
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
        !plot.shadow.AnyWritten(offset, request.bytes, [](const Access&) { return true; });
    const Access race = plot.shadow.FindRace(offset, request.bytes, access, precedes);
    plot.shadow.Record(offset, request.bytes, access, precedes);
    if (!race && !uninitialized) [[likely]] {
      return;
    }
    const Block copy = block;
    lock.unlock();
    OnFault(request, access, race, &copy);
  }

  static bool ReadsPoison(const Request& request) {
    return (request.touch == Touch::kRead || request.touch == Touch::kAtomicRead ||
            request.touch == Touch::kAtomicUpdate) &&
           HoldsPoison(request.address, request.bytes) &&
           !MayBePadding(request.address, request.bytes);
  }

  // Reports a race, or without one an uninitialised read. `block` is null for local memory.
  void OnFault(const Request& request, const Access& access, const Access& race,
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
  bool WasReported(std::string_view kind, const Access& access) const {
    return reported_.contains({access.site + 0, kind, Severity::kError});
  }
  void ReportNow(std::string_view kind, Severity severity, const Request& request,
                 const Access& access, const std::string& message,
                 std::vector<std::string> notes = {});

 private:
  struct Race {
    Request request;
    Access access;
    Access other;
    std::optional<Block> block;
    std::vector<std::byte> before;
  };

  bool FollowsOther(const Access& earlier, bool acquired);
  // Gives false, with the lock released, if the access cannot be entered in the shadow.
  bool Admit(Plot& plot, std::unique_lock<Plot>& lock, const Request& request,
             const Access& access);
  void JudgeNow();
  void ReportRace(const Race& race, Severity severity, const Place& place);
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
