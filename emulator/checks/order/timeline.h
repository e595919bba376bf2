// Which commands happen before which, and which of them the host knows to be complete.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "runtime/backend/command.h"
#include "runtime/backend/event.h"
#include "runtime/backend/libraries.h"

namespace syclemu::emulator::checks {

// A command, as reports describe it.
struct CommandInfo {
  // Such as "kernel Blur" or "a copy".
  std::string Name() const;
  // Such as "work-item (3) [local (3), group (0)] of kernel Blur".
  std::string NameWithItem(uint32_t item) const;

  const char* noun;               // Null for a kernel.
  backend::Launch launch;         // Without its closure.
  uint32_t submitted_at;          // A site.
  bool is_transfer = true;        // A copy or a fill, which can reach the memory of any device.
  const void* context = nullptr;  // Its queue's.
};

// A clock ticks at each step of the host, and an event's id is the time at which it was scheduled.
// All host threads count as one: what any of them has waited for, all of them know. Thread-safe.
class Timeline final : public backend::Event::Observer {
 public:
  static Timeline& Get();

  static uint32_t Now() { return clock_.load(std::memory_order_relaxed); }
  // Whether any command has not finished, or any that the host has not learnt to be complete.
  static bool AnyUnfinished() { return unfinished_count_.load(std::memory_order_acquire) != 0; }
  static bool AnyUnseen() { return unseen_count_.load(std::memory_order_relaxed) != 0; }

  // Commands of an emulated device come here. Other events come through the observer's functions.
  uint32_t AddCommand(CommandInfo info, std::span<const backend::EventPtr> dependencies);
  // Gives the time before which all that the host did or knew happens before the command.
  uint32_t Start(uint32_t id);
  void Finish(uint32_t id);

  // `later` has started and not finished.
  bool Precedes(uint32_t earlier, uint32_t later);
  bool IsSeen(uint32_t id);
  std::optional<CommandInfo> Describe(uint32_t id);

  // Atomics and fences can order what events do not. These keep only a rough account of that, which
  // errs towards order.
  void MarkReleased(uint32_t id);
  bool HasReleased(uint32_t id);
  static void MarkHostAtomic() { host_atomic_at_.store(Now(), std::memory_order_relaxed); }
  static uint32_t LastHostAtomic() { return host_atomic_at_.load(std::memory_order_relaxed); }

  uint32_t OnScheduled(std::span<const backend::EventPtr> dependencies) override;
  void OnRunning(uint32_t id) override;
  void OnCompleting(uint32_t id) override;
  void OnSeenComplete(uint32_t id) override;

 private:
  static constexpr uint32_t kNever = ~uint32_t{0};

  struct Node {
    std::optional<CommandInfo> command;
    std::vector<uint32_t> dependencies;
    uint32_t after = 0;
    uint32_t seen_at = kNever;
    bool released = false;

    // Shortcuts for Precedes. Each node of a chain depends on the one before it.
    uint32_t chain = 0;
    bool ends_chain = true;
    std::vector<uint32_t> known_ancestors;
  };

  Node* Find(uint32_t id);
  uint32_t Add(std::optional<CommandInfo> command, std::span<const backend::EventPtr> dependencies);
  void MarkSeen(std::vector<uint32_t> ids);
  void Forget();
  void ForgetKernelsOf(const backend::Library& library);

  static inline std::atomic<uint32_t> clock_ = 0;
  static inline std::atomic<uint32_t> host_atomic_at_ = 0;
  static inline std::atomic<size_t> unfinished_count_ = 0;
  static inline std::atomic<size_t> unseen_count_ = 0;

  std::mutex mutex_;
  std::map<uint32_t, Node> nodes_;  // One that is gone precedes all that can still run.
  std::set<uint32_t> unfinished_;
  std::multimap<uint32_t, uint32_t> seen_;  // Ids, by when they were seen.
  backend::UnloadListener listener_{
      [this](const backend::Library& library) { ForgetKernelsOf(library); }};
};

}  // namespace syclemu::emulator::checks
