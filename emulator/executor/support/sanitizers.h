// The sanitizers' interfaces, as weak symbols. Each is null unless the program was linked with that
// sanitizer, so one build of the library serves them all.
#pragma once

#include <cstddef>

extern "C" {
[[gnu::weak]] void __sanitizer_start_switch_fiber(void** fake_stack, const void* bottom,
                                                  size_t size);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void* fake_stack, const void** old_bottom,
                                                   size_t* old_size);
[[gnu::weak]] void __asan_unpoison_memory_region(const volatile void* address, size_t size);

[[gnu::weak]] void* __tsan_get_current_fiber();
[[gnu::weak]] void* __tsan_create_fiber(unsigned flags);
[[gnu::weak]] void __tsan_destroy_fiber(void* fiber);
[[gnu::weak]] void __tsan_switch_to_fiber(void* fiber, unsigned flags);
}

namespace syclemu::emulator {

inline bool UnderAsan() { return __sanitizer_start_switch_fiber != nullptr; }
inline bool UnderTsan() { return __tsan_switch_to_fiber != nullptr; }

}  // namespace syclemu::emulator
