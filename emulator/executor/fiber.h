// Stacks that a thread switches between, each with the work-item that runs on it.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "emulator/executor/stack.h"
#include "runtime/intrinsics/host/services.h"
#include "runtime/intrinsics/host/state.h"

namespace syclemu::emulator {

using intrinsics::host::Handoff;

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
  Handoff SwitchTo(Fiber& to);

  // Leaves this fiber, the current one, for good, and calls `function` on top of the suspended
  // `to`. That function must not return.
  [[noreturn]] void AbandonFor(Fiber& to, void (*function)());

  // See RegisterPrivateGlobal in services.h.
  static void AddPrivateGlobal(void* (*address)(), size_t bytes);

  // From now on, Resume writes only to the fiber that calls it.
  static void SwitchCarefully() { elaborate_switches_.store(true, std::memory_order_relaxed); }

  // Empty for a thread's own stack.
  std::span<std::byte> stack() const { return stack_; }

  // For whoever schedules the fiber.
  Fiber* next = nullptr;
  uint32_t index = 0;  // The linear local id.
  uint32_t pushed_local_bytes = 0;
  uintptr_t stack_top = 0;  // The item's frames lie below this.

 private:
  friend struct FiberEntry;

  // What to give in place of a jump's result when the fiber goes on running.
  Handoff NoSwitch() { return {nullptr, &context}; }
  // Also tells the sanitizers, and exchanges private globals.
  Handoff SwitchElaborately(Fiber& to);
  void AnnounceDeparture(Fiber& to, void** fake_stack);
  void AnnounceArrival(Handoff from);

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

// Fibers of one thread, with one stack size. They are made on demand, and idle ones stay suspended
// inside `main`.
class FiberPool {
 public:
  FiberPool(size_t stack_bytes, void (*main)()) : stack_bytes_(stack_bytes), main_(main) {}

  size_t size() const { return fibers_.size(); }

  // Gives the fiber that was last put back, whose stack is in the cache.
  Fiber& Take() {
    if (idle_ == nullptr) return Create();
    Fiber& fiber = *idle_;
    idle_ = fiber.next;
    return fiber;
  }

  void PutBack(Fiber& fiber) {
    fiber.next = idle_;
    idle_ = &fiber;
  }

 private:
  Fiber& Create();

  size_t stack_bytes_;
  void (*main_)();
  Fiber* idle_ = nullptr;
  std::deque<StackSlab> slabs_;
  std::deque<Fiber> fibers_;
};

}  // namespace syclemu::emulator
