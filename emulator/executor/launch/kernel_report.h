// Reports that say which kernel and which work-item they are about.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "emulator/executor/fibers/work_group.h"
#include "emulator/report/reporter.h"
#include "runtime/intrinsics/host/state.h"

namespace syclemu::emulator {

// Such as "work-item (3, 70) [local (3, 6), group (0, 1)]", with SYCL's order of dimensions.
std::string ItemName(const intrinsics::host::ItemState& item);
std::string ItemName(const backend::Launch& launch, size_t linear_id);

// Counts a launch's items group by group.
size_t LinearId(const intrinsics::host::ItemState& item);

// Adds the notes that every report about a kernel has.
Finding InKernel(Finding finding, const backend::Launch& launch, const std::string& item,
                 const Schedule& schedule);

// Here and below, `item` is null in host code.
Finding InKernel(Finding finding, const intrinsics::host::ItemState* item);

void ReportInKernel(ReportKind kind, Severity severity, const Place& place,
                    const std::string& message, const std::vector<std::string>& notes = {},
                    const intrinsics::host::ItemState* item = intrinsics::host::current_item);

// Reports an error, and ends the kernel with it. In host code it throws backend::Error.
[[noreturn]] void FailInKernel(
    ReportKind kind, Place place, std::string message, std::vector<std::string> notes = {},
    const intrinsics::host::ItemState* item = intrinsics::host::current_item);

// Ends the kernel, unless the user may have accepted this kind. A GPU does not trap.
void ReportDivisionByZero(const Place& place);

// Throws backend::Error.
[[noreturn]] void FailOutsideKernel(intrinsics::CallSite site);

inline WorkGroup& CallingGroup(intrinsics::CallSite site) {
  if (intrinsics::host::current_item == nullptr) FailOutsideKernel(site);
  return WorkGroup::Current();
}

}  // namespace syclemu::emulator
