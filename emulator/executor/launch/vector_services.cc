// What the vector form calls; see runtime/intrinsics/host/vector_form.h.
#include <array>
#include <bit>
#include <string>

#include "emulator/executor/launch/kernel_report.h"
#include "runtime/intrinsics/host/combining.h"
#include "runtime/intrinsics/host/vector_form.h"

using syclemu::ReportKind;
using syclemu::emulator::Place;
using syclemu::emulator::Severity;
using syclemu::emulator::WorkGroup;
namespace host = syclemu::intrinsics::host;

void __syclemu_lanes_are_absent(const void* site, uint32_t absent, bool is_tolerated) noexcept {
  ReportInKernel(ReportKind::kDivergentBarrier,
                 is_tolerated ? Severity::kTolerated : Severity::kError, Place::Of({site}),
                 std::to_string(std::popcount(absent)) +
                     " work-items of the sub-group do not reach this barrier or collective",
                 {"the first of them is lane " + std::to_string(std::countr_zero(absent))});
}

void __syclemu_items_are_absent(const void* site) noexcept {
  ReportInKernel(ReportKind::kDivergentBarrier, Severity::kError, Place::Of({site}),
                 "some work-items of the work-group do not reach this barrier or collective");
}

void __syclemu_division_failed(const void* site) noexcept {
  ReportDivisionByZero(Place::Of({site}));
}

void __syclemu_combine_lanes(host::Combine combine, void* const* contributions,
                             uint32_t members) noexcept {
  std::array<void*, host::kMostLanes> present = {};
  const uint32_t count = syclemu::intrinsics::SubGroupSize();
  for (uint32_t lane = 0; lane < count; ++lane) {
    if ((members >> lane & 1) != 0) present[lane] = contributions[lane];
  }
  combine(present.data(), count);
}

void __syclemu_locate_item(size_t unit, size_t item) noexcept {
  WorkGroup::Current().LocateItem(unit, item);
}

size_t __syclemu_place_static_local(const void* key, size_t bytes, size_t alignment) noexcept {
  return static_cast<std::byte*>(host::LocalMemoryOfSite({key}, bytes, alignment)) -
         WorkGroup::Current().local_memory;
}
