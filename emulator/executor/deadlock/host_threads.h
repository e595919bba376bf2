// What /proc shows of whether the rest of the process could still end a kernel's wait.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace syclemu::emulator {

// The ids of the process's threads, or none if they cannot be listed.
std::vector<int> ThreadIds();

// If the thread waits on a futex with no time limit, as in a join or for an event, gives how often
// it has left a core so far. A thread that gives the same number twice has not run in between.
std::optional<uint64_t> SwitchesOfSleeper(int thread);

// Whether the program could be made to run from outside: by a signal that it handles, or by another
// process that shares memory with it and so may share a semaphore or a lock.
bool CanBeWokenFromOutside();

}  // namespace syclemu::emulator
