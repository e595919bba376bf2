#include "emulator/checks/checks.h"

#include <mutex>
#include <variant>
#include <vector>

#include "emulator/checks/command_checker.h"
#include "emulator/checks/heap.h"
#include "emulator/checks/host_checker.h"
#include "emulator/checks/kernel_checker.h"
#include "emulator/checks/routing.h"
#include "emulator/checks/timeline.h"
#include "emulator/report/pause.h"

namespace syclemu::emulator::checks {
namespace {

Plot* PlotOf(const void* address) { return Heap::PlotAt(reinterpret_cast<uintptr_t>(address)); }

struct TransferJudge {
  bool Precedes(const Access& earlier) const {
    return earlier.command == checker.id() || checker.Follows(earlier, /*acquired=*/false);
  }
  bool IsSafe(const Access& earlier) const { return Precedes(earlier); }
  static Cause Explain(const Access&) { return {}; }

  CommandChecker& checker;
};

void CheckRow(CommandChecker& checker, Touch touch, const void* row, size_t bytes,
              bool blank = false) {
  Plot* const plot = PlotOf(row);
  if (plot == nullptr) return;
  const Access access = {.command = checker.id(),
                         .site = checker.info().submitted_at,
                         .writes = touch == Touch::kWrite,
                         .blank = blank};
  checker.Check(*plot, {reinterpret_cast<uintptr_t>(row), bytes, touch, nullptr}, access,
                TransferJudge{checker});
}

std::vector<Shadow::Run> UninitializedRuns(const void* row, size_t bytes) {
  Plot* const plot = PlotOf(row);
  if (plot == nullptr) return {};
  const std::lock_guard lock(*plot);
  const auto address = reinterpret_cast<uintptr_t>(row);
  if (plot->block.request.kind != backend::MemoryKind::kDevice || plot->returned ||
      !plot->Holds(address, bytes)) {
    return {};
  }
  return plot->shadow.Unwritten(address - plot->block.address, bytes);
}

void CheckCopy(CommandChecker& checker, const backend::Copy& copy) {
  backend::Extent size = copy.size;
  if (copy.to_pitches.row == size[0] && copy.from_pitches.row == size[0]) {
    size = {{size[0] * size[1], 1, size[2]}};
  }
  for (size_t row = 0; row < size[1] * size[2]; ++row) {
    const auto start = [&](const void* box, const backend::Pitches& pitches) {
      return static_cast<const std::byte*>(box) + row / size[1] * pitches.slice +
             row % size[1] * pitches.row;
    };
    const std::byte* const from = start(copy.from, copy.from_pitches);
    const std::byte* const to = start(copy.to, copy.to_pitches);
    CheckRow(checker, Touch::kWideRead, from, size[0]);
    CheckRow(checker, Touch::kWrite, to, size[0]);
    if (PlotOf(to) == nullptr) continue;
    for (const auto [begin, end] : UninitializedRuns(from, size[0])) {
      CheckRow(checker, Touch::kWrite, to + begin, end - begin, /*blank=*/true);
    }
  }
}

void CheckFill(CommandChecker& checker, const backend::Fill& fill) {
  const size_t rows = fill.pitch == fill.width ? 1 : fill.height;
  for (size_t row = 0; row < rows; ++row) {
    CheckRow(checker, Touch::kWrite, static_cast<const std::byte*>(fill.to) + row * fill.pitch,
             fill.width * fill.height / rows);
  }
}

void CheckTransfer(CommandChecker& checker, const backend::Command& command) {
  const PauseChecks pause;
  if (const auto* copy = std::get_if<backend::Copy>(&command)) {
    CheckCopy(checker, *copy);
    Downloads::Start(checker.id(), *copy, checker.after());
  } else if (const auto* fill = std::get_if<backend::Fill>(&command)) {
    CheckFill(checker, *fill);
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
  LocalMemory::LeaveGaps();
  hooks_are_on = true;
}

bool Enabled() { return hooks_are_on; }

bool Allocate(Block& block) { return Heap::Allocate(block); }

void MarkFreed(const void* address, const Backtrace& where) {
  Plot* const plot = PlotOf(address);
  if (plot == nullptr) return;
  const std::lock_guard lock(*plot);
  plot->freed_at = Timeline::Now();
  plot->block.freed = &where;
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
