#include "emulator/checks/checkers/transfer_checker.h"

#include <variant>
#include <vector>

#include "emulator/checks/checkers/host_copies.h"
#include "emulator/report/pause.h"

namespace syclemu::emulator::checks {
namespace {

Chunk* ChunkOf(const void* address) { return Heap::ChunkAt(reinterpret_cast<uintptr_t>(address)); }

struct TransferOrder {
  bool Precedes(const AccessRecord& earlier) const {
    return earlier.command == checker.id() || checker.Follows(earlier, /*acquired=*/false);
  }
  bool IsSafe(const AccessRecord& earlier) const { return Precedes(earlier); }
  bool IsOfThisGroup(const AccessRecord& earlier) const { return earlier.command == checker.id(); }
  static Cause Explain(const AccessRecord&) { return {}; }

  CommandChecker& checker;
};

void CheckRow(CommandChecker& checker, AccessKind kind, const void* row, size_t bytes,
              bool copies_unset = false) {
  Chunk* const chunk = ChunkOf(row);
  if (chunk == nullptr) return;
  const AccessRecord access = {.command = checker.id(),
                               .site = checker.info().submitted_at,
                               .writes = kind == AccessKind::kWrite,
                               .copies_unset = copies_unset};
  checker.Check(*chunk, {reinterpret_cast<uintptr_t>(row), bytes, kind, nullptr}, access,
                TransferOrder{checker});
}

std::vector<Shadow::Run> UninitializedRuns(const void* row, size_t bytes) {
  Chunk* const chunk = ChunkOf(row);
  if (chunk == nullptr) return {};
  const auto address = reinterpret_cast<uintptr_t>(row);
  const Chunk::Lock lock(address, bytes);
  if (chunk->block.request.kind != backend::MemoryKind::kDevice || chunk->returned ||
      !chunk->Holds(address, bytes)) {
    return {};
  }
  return chunk->shadow.Unwritten(address - chunk->block.address, bytes);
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
    CheckRow(checker, AccessKind::kWideRead, from, size[0]);
    CheckRow(checker, AccessKind::kWrite, to, size[0]);
    if (ChunkOf(to) == nullptr) continue;
    for (const auto [begin, end] : UninitializedRuns(from, size[0])) {
      CheckRow(checker, AccessKind::kWrite, to + begin, end - begin, /*copies_unset=*/true);
    }
  }
}

void CheckFill(CommandChecker& checker, const backend::Fill& fill) {
  const size_t rows = fill.pitch == fill.width ? 1 : fill.height;
  for (size_t row = 0; row < rows; ++row) {
    CheckRow(checker, AccessKind::kWrite, static_cast<const std::byte*>(fill.to) + row * fill.pitch,
             fill.width * fill.height / rows);
  }
}

void CheckOperandRun(CommandChecker& checker, const backend::Operand& operand, const std::byte* run,
                     size_t bytes) {
  const AccessRecord access = {.command = checker.id(), .site = checker.info().submitted_at};
  const AccessKind kind = operand.reads ? AccessKind::kRead : AccessKind::kWrite;
  const Chunk* const chunk = ChunkOf(run);
  if (chunk == nullptr) {
    if (!checker.IsNew(ReportKind::kHostPointer, Severity::kError, access)) return;
    const AccessRequest request = {reinterpret_cast<uintptr_t>(run), bytes, kind, nullptr};
    return checker.ReportNow(
        ReportKind::kHostPointer, Severity::kError, request, access,
        request.ToString() + " in ordinary memory of the host, which the device cannot reach");
  }
  if (operand.reads) {
    CheckRow(checker, AccessKind::kWideRead, run, bytes);
    for (const auto [begin, end] : UninitializedRuns(run, bytes)) {
      const AccessRequest request = {reinterpret_cast<uintptr_t>(run + begin), end - begin, kind,
                                     nullptr};
      if (ReadsPoison(request)) checker.OnUninitialized(request, access, &chunk->block);
    }
  }
  if (operand.writes) CheckRow(checker, AccessKind::kWrite, run, bytes);
}

}  // namespace

void CheckTransfer(CommandChecker& checker, const backend::Command& command) {
  const PauseChecks pause;
  if (const auto* copy = std::get_if<backend::Copy>(&command)) {
    CheckCopy(checker, *copy);
    HostCopies::Start(checker.id(), *copy, checker.after());
  } else if (const auto* fill = std::get_if<backend::Fill>(&command)) {
    CheckFill(checker, *fill);
  }
}

void CheckOperand(CommandChecker& checker, const backend::Operand& operand) {
  for (const backend::Runs& runs : operand.parts) {
    for (size_t run = 0; run < runs.count; ++run) {
      CheckOperandRun(checker, operand, operand.address + runs.offset + run * runs.pitch,
                      runs.bytes);
    }
  }
}

}  // namespace syclemu::emulator::checks
