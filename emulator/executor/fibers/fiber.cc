#include "emulator/executor/fibers/fiber.h"

#include <cstddef>
#include <cstdlib>
#include <cstring>

#include "emulator/executor/deadlock/stall.h"
#include "emulator/executor/support/sanitizers.h"

// TSan keeps a shadow of each fiber's calls. A function that is entered on one fiber and left on
// another must stay out of it.
#ifdef __clang__
#define SYCLEMU_NO_SHADOW_FRAME __attribute__((disable_sanitizer_instrumentation))
#else
#define SYCLEMU_NO_SHADOW_FRAME __attribute__((no_sanitize("thread")))
#endif

namespace syclemu::emulator {
namespace {

namespace context = boost::context::detail;

std::atomic<uint64_t> created_count = 0;

struct PrivateGlobal {
  void* (*address)();
  size_t bytes;
  const PrivateGlobal* next;
};

// Only ever grows at its head, so a list that was once read stays valid.
std::atomic<const PrivateGlobal*> private_globals = nullptr;

// The fiber that this thread last left, which ASan describes only once it is left.
thread_local Fiber* departed = nullptr;

}  // namespace

struct FiberEntry {
  static void Start(context::transfer_t from) {
    Fiber& self = Fiber::Current();
    self.AnnounceArrival(MakeHandoff(from.fctx, static_cast<void**>(from.data)));
    self.main_();
    std::abort();
  }

  static context::transfer_t CallOnTop(context::transfer_t from) {
    Fiber::Current().AnnounceArrival(Fiber::Current().NoSwitch());
    reinterpret_cast<void (*)()>(from.data)();
    std::abort();
  }
};

std::atomic<bool> Fiber::elaborate_switches_ = false;

Fiber::Fiber() : ItemState{} {
  if (UnderAsan() || UnderTsan()) SwitchCarefully();
  if (UnderTsan()) tsan_fiber_ = __tsan_get_current_fiber();
}

Fiber::Fiber(std::span<std::byte> stack, void (*main)())
    : ItemState{},
      stack_(stack),
      main_(main),
      asan_bottom_(stack.data()),
      asan_size_(stack.size()) {
  stack_top = reinterpret_cast<uintptr_t>(stack.data() + stack.size());
  Restart();
  if (UnderTsan()) tsan_fiber_ = __tsan_create_fiber(0);
  created_count.fetch_add(1, std::memory_order_relaxed);
}

Fiber::~Fiber() {
  if (stack_.empty()) return;
  if (UnderTsan()) __tsan_destroy_fiber(tsan_fiber_);
  // Its frames never returned, and their red zones would outlive the mapping.
  if (UnderAsan()) __asan_unpoison_memory_region(stack_.data(), stack_.size());
}

void Fiber::Restart() {
  stays = false;
  context = context::make_fcontext(stack_.data() + stack_.size(), stack_.size(), FiberEntry::Start);
}

uint64_t Fiber::CreatedCount() { return created_count.load(std::memory_order_relaxed); }

void Fiber::AddPrivateGlobal(void* (*address)(), size_t bytes) {
  auto* global = new PrivateGlobal{address, bytes, private_globals.load()};
  while (!private_globals.compare_exchange_weak(global->next, global)) {
  }
  SwitchCarefully();
}

[[gnu::noinline]] uint64_t Fiber::FingerprintOfCallers() const {
  const void* bottom = spinning_frame;
  if (bottom == nullptr) bottom = this == &Current() ? __builtin_frame_address(0) : context;
  return MixBytes(0, bottom, stack_top - reinterpret_cast<uintptr_t>(bottom));
}

[[gnu::noinline]] uint64_t Fiber::Fingerprint() const {
  __builtin_unwind_init();  // Puts the callers' registers on the stack.
  uint64_t fingerprint = FingerprintOfCallers();
  if (this != &Current()) {
    return MixBytes(fingerprint, private_globals_.data(), private_globals_.size());
  }
  for (const PrivateGlobal* global = private_globals; global != nullptr; global = global->next) {
    fingerprint = MixBytes(fingerprint, global->address(), global->bytes);
  }
  return fingerprint;
}

SYCLEMU_NO_SHADOW_FRAME void Fiber::AnnounceDeparture(Fiber& to, void** fake_stack) {
  intrinsics::host::current_item = &to;
  departed = this;
  if (UnderAsan()) __sanitizer_start_switch_fiber(fake_stack, to.asan_bottom_, to.asan_size_);
  if (UnderTsan()) __tsan_switch_to_fiber(to.tsan_fiber_, 0);
}

void Fiber::AnnounceArrival(Handoff from) {
  if (UnderAsan()) {
    __sanitizer_finish_switch_fiber(asan_fake_stack_, &departed->asan_bottom_,
                                    &departed->asan_size_);
  }
  intrinsics::host::Resume(from);
}

Handoff Fiber::SwitchSlowly(Fiber& to) { return &to == this ? NoSwitch() : SwitchElaborately(to); }

Handoff Fiber::SwitchElaborately(Fiber& to) {
  const PrivateGlobal* const globals = private_globals.load(std::memory_order_acquire);
  private_globals_.clear();
  for (const PrivateGlobal* global = globals; global != nullptr; global = global->next) {
    const auto* bytes = static_cast<const std::byte*>(global->address());
    private_globals_.insert(private_globals_.end(), bytes, bytes + global->bytes);
  }

  void* const target = to.context;
  AnnounceDeparture(to, &asan_fake_stack_);
  AnnounceArrival(Jump(target, &context));

  const std::byte* saved = private_globals_.data();
  for (const PrivateGlobal* global = globals; global != nullptr; global = global->next) {
    std::memcpy(global->address(), saved, global->bytes);
    saved += global->bytes;
  }
  return NoSwitch();
}

void Fiber::AbandonFor(Fiber& to, void (*function)()) {
  void* const target = to.context;
  AnnounceDeparture(to, nullptr);
  context::ontop_fcontext(target, reinterpret_cast<void*>(function), FiberEntry::CallOnTop);
  std::abort();
}

FiberPool::FiberPool(size_t stack_bytes, void (*main)())
    : stack_bytes_(stack_bytes), main_(main), lets_fibers_stay_(!UnderAsan() && !UnderTsan()) {}

// Those that the launch used come first, and only they have a group.
void FiberPool::EndLaunch() {
  for (Fiber* fiber = idle_; fiber != nullptr && fiber->group != nullptr; fiber = fiber->next) {
    fiber->group = nullptr;
    if (fiber->stays) fiber->Restart();
  }
}

Fiber& FiberPool::Create() {
  const size_t slot = fibers_.size() % StackSlab::kStacks;
  if (slot == 0) slabs_.emplace_back(stack_bytes_);
  return fibers_.emplace_back(slabs_.back().stack(slot), main_);
}

}  // namespace syclemu::emulator
