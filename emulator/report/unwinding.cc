#include "emulator/report/unwinding.h"

#include <unwind.h>

#include <algorithm>
#include <cstddef>
#include <mutex>
#include <set>
#include <vector>

#include "runtime/backend/immortal.h"
#include "runtime/backend/libraries.h"
#include "runtime/backend/per_thread.h"

namespace syclemu::emulator {
namespace {

constexpr size_t kDepth = std::tuple_size_v<Backtrace>;

// Unwinding takes a microsecond. But if the stack is as deep as it was, and has the same return
// addresses in the same places, the backtrace is the same too.
struct Walk {
  // Each place is read only once the frames below it are known to be the same.
  [[gnu::no_sanitize("address", "thread")]] bool Repeats(const uintptr_t* frame_now) const {
    if (frame_now != frame) return false;
    for (size_t i = 0; i < count; ++i) {
      if (frame[places[i]] != (*backtrace)[i] + 1) return false;
    }
    return true;
  }

  const uintptr_t* frame;  // CaptureBacktrace's own.
  const Backtrace* backtrace;
  uint32_t count;
  std::array<uint32_t, kDepth> places;  // In words above `frame`.
};

// The thread's last few, and the next to be replaced.
struct RecentWalks {
  std::array<Walk, 16> walks;
  size_t oldest;
};
using Recent = backend::PerThread<RecentWalks>;

struct Kept {
  // A backtrace through the library becomes empty, and stays where its users point.
  void Forget(const backend::Library& library) {
    const auto inside = [&library](uintptr_t address) { return library.Contains(address); };
    const std::lock_guard lock(mutex);
    for (auto next = all.begin(); next != all.end();) {
      const auto backtrace = next++;
      if (std::ranges::any_of(*backtrace, inside)) {
        emptied.emplace_back(all.extract(backtrace)).value() = {};
      }
    }
  }

  std::mutex mutex;
  std::set<Backtrace> all;
  std::vector<std::set<Backtrace>::node_type> emptied;
  backend::UnloadListener listener{[this](const backend::Library& library) { Forget(library); }};
};

const Backtrace& Keep(const Backtrace& backtrace) {
  Kept& kept = backend::Immortal<Kept>();
  const std::lock_guard lock(kept.mutex);
  return *kept.all.insert(backtrace).first;
}

[[gnu::noinline]] const Backtrace& Unwind(const uintptr_t* frame) {
  struct State {
    Walk walk;
    Backtrace frames = {};
    bool was_interrupted = false;
  } state = {{frame, nullptr, 0, {}}};
  _Unwind_Backtrace(
      [](_Unwind_Context* context, void* argument) {
        auto& [walk, frames, was_interrupted] = *static_cast<State*>(argument);
        int interrupted = 0;
        const uintptr_t address = _Unwind_GetIPInfo(context, &interrupted);
        if (address == 0) return _URC_END_OF_STACK;
        if (interrupted != 0) {
          was_interrupted = true;
          frames = {};
          walk.count = 0;
        }
        // Where x86 keeps the return address.
        const uintptr_t* const place = reinterpret_cast<uintptr_t*>(_Unwind_GetCFA(context)) - 1;
        if (!was_interrupted && place < walk.frame) return _URC_NO_REASON;
        walk.places[walk.count] = place - walk.frame;
        // A return address may belong to the line after the call.
        frames[walk.count++] = interrupted != 0 ? address : address - 1;
        return walk.count == kDepth ? _URC_END_OF_STACK : _URC_NO_REASON;
      },
      &state);
  state.walk.backtrace = &Keep(state.frames);
  auto& [walks, oldest] = Recent::Get();
  if (!state.was_interrupted) walks[oldest++ % walks.size()] = state.walk;
  return *state.walk.backtrace;
}

}  // namespace

[[gnu::noinline]] const Backtrace& CaptureBacktrace() {
  const auto* const frame = static_cast<const uintptr_t*>(__builtin_frame_address(0));
  for (const Walk& walk : Recent::Get().walks) {
    if (walk.Repeats(frame)) return *walk.backtrace;
  }
  const Backtrace& backtrace = Unwind(frame);
  asm volatile("");  // The frame must outlive that call.
  return backtrace;
}

}  // namespace syclemu::emulator
