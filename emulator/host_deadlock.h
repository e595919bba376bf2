// Finds a host thread that waits for a command which a live host accessor holds up.
#pragma once

#include <cstdint>

#include "runtime/backend/event.h"

namespace syclemu::emulator {

// An Event::BlockedWaitHandler. It ends the process with an error if no other thread can destroy
// the accessor, and otherwise warns after some seconds.
void OnBlockedWait(const backend::Event& awaited, uint64_t blocked_since);

}  // namespace syclemu::emulator
