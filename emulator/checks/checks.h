// What the backend calls for the checks of `syclemu-c++ --check`.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "emulator/executor/launch/kernel_run.h"
#include "emulator/executor/launch/observer.h"
#include "emulator/report/allocations.h"
#include "runtime/backend/command.h"
#include "runtime/backend/event.h"

namespace syclemu::emulator::checks {

// Turns the checks on if any code loaded so far was compiled for them. Call before any device
// exists. Throws backend::Error if they cannot work on this host.
void StartIfCompiledIn();

// The rest is for when this is true.
bool Enabled();

// Sets the block's address, and gives false if there is no room. The memory is zero.
bool Allocate(Block& block);
// The program has freed the memory, or the runtime gives it back.
void MarkFreed(const void* address, const Backtrace& where);
void Free(const void* address);

void NoteBufferHostData(const backend::BufferHostData& data);

// Call on the thread that submits. Gives the id for the command's event and for Run.
uint32_t Submit(const backend::Command& command, const void* context,
                std::span<const backend::EventPtr> dependencies);

// Calls `execute` to carry out the command, with an observer if it is a launch.
void Run(uint32_t id, const backend::Command& command, const Machine& machine,
         const std::function<void(LaunchObserver*)>& execute);

// Call from the `execute` of a library call, before the operand is touched.
void CheckOperand(const backend::Operand& operand);

}  // namespace syclemu::emulator::checks
