#include "emulator/checks/checks.h"

#include <mutex>
#include <variant>

#include "emulator/checks/command_checker.h"
#include "emulator/checks/heap.h"
#include "emulator/checks/hooks.h"
#include "emulator/checks/host_checker.h"
#include "emulator/checks/kernel_checker.h"
#include "emulator/checks/timeline.h"
#include "emulator/report/pause.h"

namespace syclemu::emulator::checks {
namespace {

Plot* PlotOf(const void* address) { return Heap::PlotAt(reinterpret_cast<uintptr_t>(address)); }

void CheckBox(CommandChecker& checker, Touch touch, const void* start, backend::Extent size,
              const backend::Pitches& pitches) {
  Plot* const plot = PlotOf(start);
  if (plot == nullptr) return;
  if (pitches.row == size[0]) size = {{size[0] * size[1], 1, size[2]}};
  const Access access = {.command = checker.id(),
                         .site = checker.info().submitted_at,
                         .writes = touch == Touch::kWrite};
  const auto precedes = [&checker](const Access& earlier) {
    return earlier.command == checker.id() || checker.Follows(earlier, /*acquired=*/false);
  };
  for (size_t z = 0; z < size[2]; ++z) {
    for (size_t y = 0; y < size[1]; ++y) {
      const auto row = reinterpret_cast<uintptr_t>(start) + z * pitches.slice + y * pitches.row;
      checker.Check(*plot, {row, size[0], touch, nullptr}, access, precedes);
    }
  }
}

void CheckTransfer(CommandChecker& checker, const backend::Command& command) {
  const PauseChecks pause;
  if (const auto* copy = std::get_if<backend::Copy>(&command)) {
    CheckBox(checker, Touch::kWideRead, copy->from, copy->size, copy->from_pitches);
    CheckBox(checker, Touch::kWrite, copy->to, copy->size, copy->to_pitches);
    Downloads::Start(checker.id(), *copy, checker.after());
  } else if (const auto* fill = std::get_if<backend::Fill>(&command)) {
    CheckBox(checker, Touch::kWrite, fill->to, {{fill->width, fill->height, 1}}, {fill->pitch, 0});
  }
}

}  // namespace

void StartIfCompiledIn() {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  if (!hooks_are_compiled_in || hooks_are_on) return;
  Heap::Reserve();
  backend::Event::SetObserver(&Timeline::Get());
  Fiber::SwitchCarefully();
  hooks_are_on = true;
}

bool Enabled() { return hooks_are_on; }

bool Allocate(Block& block) { return Heap::Allocate(block); }

void MarkFreed(const void* address, const Backtrace& where) {
  Plot* const plot = PlotOf(address);
  if (plot == nullptr) return;
  const std::lock_guard lock(*plot);
  plot->freed_at = Timeline::Now();
  plot->block.freed = where;
}

void Free(const void* address) { Heap::Free(address); }

uint32_t Submit(const backend::Command& command, std::span<const backend::EventPtr> dependencies) {
  const PauseChecks pause;
  const auto* const copy = std::get_if<backend::Copy>(&command);
  CommandInfo info = {copy != nullptr ? "a copy" : "a fill", {}, AddSite(Place::Of({}))};
  if (const auto* launch = std::get_if<backend::Launch>(&command)) {
    info.noun = nullptr;
    info.launch = *launch;
    info.launch.closure = nullptr;
  }
  const uint32_t id = Timeline::Get().AddCommand(std::move(info), dependencies);
  if (copy != nullptr && PlotOf(copy->to) == nullptr) Downloads::Add(id, *copy);
  return id;
}

void Run(uint32_t id, const backend::Command& command, const Machine& machine,
         const std::function<void(LaunchObserver*)>& execute) {
  CommandChecker checker(id, machine);
  if (const auto* launch = std::get_if<backend::Launch>(&command)) {
    KernelChecker observer(checker, *launch, machine);
    return execute(&observer);
  }
  CheckTransfer(checker, command);
  execute(nullptr);
}

}  // namespace syclemu::emulator::checks
