#include "emulator/executor/kernel_report.h"

#include <exception>
#include <utility>

#include "emulator/executor/worker.h"
#include "runtime/backend/error.h"
#include "runtime/backend/kernel_name.h"

namespace syclemu::emulator {
namespace {

using intrinsics::host::ItemState;

const KernelRun& RunOf(const ItemState& item) {
  return static_cast<const WorkGroup*>(item.group)->worker().run();
}

template <class Axis>
std::string Point(const Axis (&axes)[3], int dimensions) {
  std::string text = "(";
  for (int axis = dimensions - 1; axis > 0; --axis) {
    text += std::to_string(static_cast<size_t>(axes[axis])) + ", ";
  }
  return text + std::to_string(static_cast<size_t>(axes[0])) + ")";
}

}  // namespace

std::string ItemName(const ItemState& item) {
  const KernelRun& run = RunOf(item);
  const intrinsics::host::GroupState& group = *item.group;
  if (group.origin[0] == intrinsics::host::kUnknownPosition) {
    return "a work-item (compile with -O0 to see which)";
  }
  const int dimensions = run.launch().dimensions;
  size_t local[3] = {static_cast<size_t>(item.x), static_cast<size_t>(item.y),
                     static_cast<size_t>(item.z)};
  size_t global[3];
  for (int axis = 0; axis < 3; ++axis) {
    global[axis] = static_cast<size_t>(group.origin[axis]) + local[axis];
  }
  std::string name = "work-item " + Point(global, dimensions);
  if (run.flat()) return name;
  return name + " [local " + Point(local, dimensions) + ", group " + Point(group.id, dimensions) +
         "]";
}

void ReportInKernel(std::string_view kind, Severity severity, const Place& place,
                    const std::string& message, const std::vector<std::string>& notes,
                    const ItemState* item) {
  Report(kind, severity, place, [&] {
    Finding finding = {message, notes};
    if (item == nullptr) return finding;
    const KernelRun& run = RunOf(*item);
    finding.notes.insert(finding.notes.begin(), {"in kernel " + backend::KernelName(run.kernel()),
                                                 "by " + ItemName(*item)});
    if (!run.forward()) {
      finding.notes.push_back("under SYCLEMU_SCHEDULE=" + run.machine().schedule.ToString());
    }
    return finding;
  });
}

void FailInKernel(std::string_view kind, Place place, std::string message,
                  std::vector<std::string> notes, const ItemState* item) {
  ReportInKernel(kind, Severity::kFatal, place, message, notes, item);
  const auto error = [&](backend::Error::Code code) {
    return backend::Error(code, std::string(kind) + ": " + message);
  };
  if (item == nullptr) throw error(backend::Error::Code::kInvalid);

  // Abort unwinds nothing, so nothing may be left to free.
  std::exception_ptr failure = std::make_exception_ptr(error(backend::Error::Code::kKernel));
  std::string().swap(message);
  std::vector<std::string>().swap(notes);
  Worker::Current().Abort(std::move(failure));
}

void FailOutsideKernel(intrinsics::CallSite site) {
  throw backend::Error(backend::Error::Code::kInvalid,
                       Place::Of(site).ToString() + ": only a kernel may call this");
}

}  // namespace syclemu::emulator
