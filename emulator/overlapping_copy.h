#pragma once

#include "runtime/backend/command.h"

namespace syclemu::emulator {

// Reports a copy that writes bytes which it also reads. Call it on the thread that submits.
void CheckOverlap(const backend::Copy& copy);

}  // namespace syclemu::emulator
