#include "emulator/checks/checks.h"

#include <mutex>
#include <variant>

#include "emulator/checks/checkers/buffer_host_data.h"
#include "emulator/checks/checkers/command_checker.h"
#include "emulator/checks/checkers/host_copies.h"
#include "emulator/checks/checkers/kernel_checker.h"
#include "emulator/checks/checkers/transfer_checker.h"
#include "emulator/checks/hooks/routing.h"
#include "emulator/checks/order/timeline.h"
#include "emulator/checks/shadow/heap.h"
#include "emulator/report/pause.h"

namespace syclemu::emulator::checks {
namespace {

constinit thread_local CommandChecker* running_command = nullptr;  // Unless it is a kernel.

}  // namespace

void StartIfCompiledIn() {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  opened_unchecked = !hooks_are_compiled_in;
  if (!hooks_are_compiled_in || hooks_are_on) return;
  Heap::Reserve();
  backend::Event::SetObserver(&Timeline::Get());
  Fiber::SwitchCarefully();
  LocalMemory::LeaveGaps();
  hooks_are_on = true;
}

bool Enabled() { return hooks_are_on; }

bool Allocate(Block& block) { return Heap::Allocate(block); }

void MarkFreed(const void* address, const Backtrace& where) {
  Chunk* const chunk = Heap::ChunkAt(reinterpret_cast<uintptr_t>(address));
  if (chunk == nullptr) return;
  const Chunk::Lock all;
  chunk->freed_at = Timeline::Now();
  chunk->block.freed = &where;
}

void Free(const void* address) { Heap::Free(address, Timeline::Now()); }

void NoteBufferHostData(const backend::BufferHostData& data) { LiveBuffers::Note(data); }

uint32_t Submit(const backend::Command& command, const void* context,
                std::span<const backend::EventPtr> dependencies) {
  const PauseChecks pause;
  const auto* const copy = std::get_if<backend::Copy>(&command);
  CommandInfo info = {copy != nullptr ? "a copy" : "a fill", {}, AddSite(Place::Of({}))};
  info.context = context;
  if (const auto* launch = std::get_if<backend::Launch>(&command)) {
    info.noun = nullptr;
    info.launch = *launch;
    info.launch.closure = nullptr;
    info.is_transfer = false;
  } else if (const auto* call = std::get_if<backend::LibraryCall>(&command)) {
    info.noun = call->name;
    info.is_transfer = false;
  }
  const uint32_t id = Timeline::Get().AddCommand(std::move(info), dependencies);
  if (copy != nullptr) HostCopies::Add(id, *copy);
  return id;
}

void Run(uint32_t id, const backend::Command& command, const Machine& machine,
         const std::function<void(LaunchObserver*)>& execute) {
  RunningCommand running(id, machine);
  if (const auto* launch = std::get_if<backend::Launch>(&command)) {
    KernelChecker observer(running, *launch);
    return execute(&observer);
  }
  CommandChecker& checker = running.CheckerOfThisThread();
  CheckTransfer(checker, command);
  running_command = &checker;
  execute(nullptr);
  running_command = nullptr;
}

void CheckOperand(const backend::Operand& operand) { CheckOperand(*running_command, operand); }

}  // namespace syclemu::emulator::checks
