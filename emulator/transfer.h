// Copies and fills. Large ones are spread over up to `threads` threads.
#pragma once

#include <cstdint>

#include "runtime/backend/command.h"

namespace syclemu::emulator {

void Transfer(const backend::Copy& copy, uint32_t threads);
void Transfer(const backend::Fill& fill, uint32_t threads);

}  // namespace syclemu::emulator
