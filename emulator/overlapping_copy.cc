#include "emulator/overlapping_copy.h"

#include <cstddef>
#include <cstdint>
#include <string>

#include "emulator/report/allocations.h"
#include "emulator/report/reporter.h"

namespace syclemu::emulator {
namespace {

// The rows of each side rise in address, so one walk along both finds any two that overlap.
bool RowsOverlap(const backend::Copy& copy) {
  const backend::Extent& size = copy.size;
  const auto start = [&size](const void* box, const backend::Pitches& pitches, size_t row) {
    return reinterpret_cast<uintptr_t>(box) + row / size[1] * pitches.slice +
           row % size[1] * pitches.row;
  };
  const size_t rows = size[1] * size[2];
  for (size_t written = 0, read = 0; written < rows && read < rows;) {
    const uintptr_t to = start(copy.to, copy.to_pitches, written);
    const uintptr_t from = start(copy.from, copy.from_pitches, read);
    if (to < from + size[0] && from < to + size[0]) return true;
    ++(to < from ? written : read);
  }
  return false;
}

}  // namespace

void CheckOverlap(const backend::Copy& copy) {
  const auto to = reinterpret_cast<uintptr_t>(copy.to);
  const auto from = reinterpret_cast<uintptr_t>(copy.from);
  if (to >= from + SpanOf(copy.size, copy.from_pitches) ||
      from >= to + SpanOf(copy.size, copy.to_pitches) || !RowsOverlap(copy)) {
    return;
  }
  // In any order of bytes, a copy onto itself changes nothing.
  const bool onto_itself = to == from && copy.to_pitches.row == copy.from_pitches.row &&
                           copy.to_pitches.slice == copy.from_pitches.slice;
  const Severity severity = onto_itself ? Severity::kTolerated : Severity::kError;
  Report(ReportKind::kOverlappingCopy, severity, Place::Of({}), [&] {
    Finding finding = {"a copy of " + std::to_string(copy.size.Product()) +
                       " bytes overlaps its source: the two start " +
                       std::to_string(to > from ? to - from : from - to) + " bytes apart"};
    if (const auto block = FindBlock(copy.to)) finding.notes.push_back(block->ToString());
    return finding;
  });
}

}  // namespace syclemu::emulator
