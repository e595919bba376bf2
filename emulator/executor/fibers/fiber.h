// Stacks that a thread switches between, each with the work-item that runs on it.
#pragma once

#include <atomic>
#include <boost/context/detail/fcontext.hpp>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <utility>
#include <vector>

#include "emulator/executor/fibers/stack.h"
#include "runtime/intrinsics/host/services.h"
#include "runtime/intrinsics/host/state.h"

namespace syclemu::emulator {

using intrinsics::host::Handoff;

inline Handoff MakeHandoff(void* context, void** home) {
  return Handoff{reinterpret_cast<uintptr_t>(home)} << 64 | reinterpret_cast<uintptr_t>(context);
}

// A transfer_t comes back in the same two registers as a Handoff, so this can be a tail call.
inline Handoff Jump(void* context, void** home) {
  auto* jump = reinterpret_cast<Handoff (*)(void*, void**)>(
      reinterpret_cast<void (*)()>(&boost::context::detail::jump_fcontext));
  asm("" : "+r"(jump));  // Otherwise g++ warns of the cast.
  return jump(context, home);
}

class alignas(64) Fiber : public intrinsics::host::ItemState {
 public:
  // Stands for the calling thread's own stack.
  Fiber();
  // `main` runs when the fiber is first switched to, and never returns.
  Fiber(std::span<std::byte> stack, void (*main)());
  Fiber(const Fiber&) = delete;
  Fiber& operator=(const Fiber&) = delete;
  ~Fiber();

  static Fiber& Current() { return *static_cast<Fiber*>(intrinsics::host::current_item); }

  // How many fibers with a stack of their own this process has made.
  static uint64_t CreatedCount();

  // Suspends this fiber, the current one, until another switches to it. `to` may be this.
  // Pass the result to Resume at once. It is cheapest as a tail call.
  Handoff SwitchTo(Fiber& to) {
    if (&to == this || elaborate_switches_.load(std::memory_order_relaxed)) [[unlikely]] {
      return SwitchSlowly(to);
    }
    intrinsics::host::current_item = &to;
    // A group's stacks do not fit in the first cache, and `next` is likely to follow.
    if (to.next != nullptr) {
      const auto* const frames = static_cast<const char*>(to.next->context);
      __builtin_prefetch(frames);
      __builtin_prefetch(frames + 64);
      __builtin_prefetch(frames + 128);
    }
    return Jump(to.context, &context);
  }

  // Leaves this fiber, the current one, for good, and calls `function` on top of the suspended
  // `to`. That function must not return.
  [[noreturn]] void AbandonFor(Fiber& to, void (*function)());

  // Forgets the frames of a suspended fiber, which then starts from `main` again.
  void Restart();

  // See RegisterPrivateGlobal in services.h.
  static void AddPrivateGlobal(void* (*address)(), size_t bytes);

  // From now on, Resume writes only to the fiber that calls it.
  static void SwitchCarefully() { elaborate_switches_.store(true, std::memory_order_relaxed); }

  // A hash of the item's registers, stack and private globals.
  uint64_t Fingerprint() const;

  // Empty for a thread's own stack.
  std::span<std::byte> stack() const { return stack_; }

  // For whoever schedules the fiber.
  Fiber* next = nullptr;
  uint32_t pushed_local_bytes = 0;
  uintptr_t stack_top = 0;               // The item's frames lie below this.
  const void* spinning_frame = nullptr;  // While it yields in a spin, its state lies above this.

 private:
  friend struct FiberEntry;

  // What to give in place of a jump's result when the fiber goes on running.
  Handoff NoSwitch() { return MakeHandoff(nullptr, &context); }
  Handoff SwitchSlowly(Fiber& to);
  // Also tells the sanitizers, and exchanges private globals.
  Handoff SwitchElaborately(Fiber& to);
  void AnnounceDeparture(Fiber& to, void** fake_stack);
  void AnnounceArrival(Handoff from);
  uint64_t FingerprintOfCallers() const;

  static std::atomic<bool> elaborate_switches_;

  std::span<std::byte> stack_;
  void (*main_)() = nullptr;
  std::vector<std::byte> private_globals_;

  const void* asan_bottom_ = nullptr;
  size_t asan_size_ = 0;
  void* asan_fake_stack_ = nullptr;
  void* tsan_fiber_ = nullptr;
};

// A first-in, first-out list, linked through Fiber::next.
class FiberList {
 public:
  bool empty() const { return head_ == nullptr; }
  Fiber& front() const { return *head_; }

  void PushBack(Fiber& fiber) {
    fiber.next = nullptr;
    (head_ == nullptr ? head_ : tail_->next) = &fiber;
    tail_ = &fiber;
  }

  Fiber& PopFront() {
    Fiber& fiber = *head_;
    head_ = fiber.next;
    return fiber;
  }

  // Moves all of `others`, which is not empty, before the first.
  void SpliceFront(FiberList& others) {
    if (head_ == nullptr) tail_ = others.tail_;
    others.tail_->next = head_;
    head_ = others.head_;
    others.head_ = nullptr;
  }

 private:
  Fiber* head_ = nullptr;
  Fiber* tail_ = nullptr;
};

// Fibers of one thread, with one stack size. They are made on demand, and idle ones are suspended
// inside `main`.
class FiberPool {
 public:
  FiberPool(size_t stack_bytes, void (*main)());

  size_t size() const { return fibers_.size(); }

  // Whether its fibers may stay in a kernel's loop. Sanitizers would remember their frames.
  bool lets_fibers_stay() const { return lets_fibers_stay_; }
  // Call at the end of a launch, when all are idle. Takes those that stay out of the kernel's code.
  void EndLaunch();

  // Gives the fiber that was last put back, whose stack is in the cache.
  Fiber& Take() { return has_idle() ? TakeIdle() : Create(); }
  bool has_idle() const { return idle_ != nullptr; }
  Fiber& TakeIdle() { return *std::exchange(idle_, idle_->next); }

  void PutBack(Fiber& fiber) {
    fiber.next = idle_;
    idle_ = &fiber;
  }

 private:
  Fiber& Create();

  size_t stack_bytes_;
  void (*main_)();
  bool lets_fibers_stay_;
  Fiber* idle_ = nullptr;
  std::deque<StackSlab> slabs_;
  std::deque<Fiber> fibers_;
};

}  // namespace syclemu::emulator
