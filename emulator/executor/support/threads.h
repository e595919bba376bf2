// Spreads work over the cores, with oneTBB.
#pragma once

#include <cstdint>
#include <functional>

namespace syclemu::emulator {

// How many cores this process may use.
uint32_t CoreCount();

// Starts no thread. oneTBB calls dlopen at its first use, which would deadlock on a thread that
// another waits for inside dlopen or dlclose.
void PrepareThreads(uint32_t threads);

// Whether RunOnThreads has been used. Its first use is costly, because it starts the threads.
bool ThreadsAreStarted();

// Calls `work` on this thread, and up to `threads - 1` more times on others or afterwards on this
// one. So the calls should share one supply of work. `work` does not throw, and runs in
// the GPU's floating-point mode.
void RunOnThreads(uint32_t threads, const std::function<void()>& work);

}  // namespace syclemu::emulator
