#include "emulator/executor/launch/kernel_report.h"

#include <exception>
#include <utility>

#include "emulator/executor/launch/worker.h"
#include "runtime/backend/error.h"
#include "runtime/backend/kernel_name.h"
#include "runtime/intrinsics/work_item.h"

namespace syclemu::emulator {
namespace {

using intrinsics::host::ItemState;

const KernelRun& RunOf(const ItemState& item) {
  return static_cast<const WorkGroup*>(item.group)->worker().run();
}

std::string Point(const backend::Extent& point, int dimensions) {
  std::string text = "(";
  for (int axis = dimensions - 1; axis > 0; --axis) text += std::to_string(point[axis]) + ", ";
  return text + std::to_string(point[0]) + ")";
}

}  // namespace

size_t LinearId(const ItemState& item) {
  const intrinsics::host::GroupState& group = *item.group;
  const auto flatten = [](const size_t (&position)[3], const size_t (&extent)[3]) {
    const size_t row = position[2] * extent[1] + position[1];
    return row * extent[0] + position[0];
  };
  if (RunOf(item).flat()) return flatten(group.origin, group.count);
  return flatten(group.id, group.count) * group.item_count +
         flatten({item.x, item.y, item.z}, group.size);
}

std::string ItemName(const backend::Launch& launch, size_t linear_id) {
  size_t local_id = linear_id % launch.local_size.Product();
  size_t group_id = linear_id / launch.local_size.Product();
  backend::Extent local = {};
  backend::Extent group = {};
  backend::Extent global = {};
  for (int axis = 0; axis < 3; ++axis) {
    const size_t size = launch.local_size[axis];
    const size_t groups = launch.global_size[axis] / size;
    local[axis] = std::exchange(local_id, local_id / size) % size;
    group[axis] = std::exchange(group_id, group_id / groups) % groups;
    global[axis] = launch.global_offset[axis] + group[axis] * size + local[axis];
  }
  std::string name = "work-item " + Point(global, launch.dimensions);
  if (launch.kernel->run_flat != nullptr) return name;
  return name + " [local " + Point(local, launch.dimensions) + ", group " +
         Point(group, launch.dimensions) + "]";
}

std::string ItemName(const ItemState& item) {
  if (!static_cast<const WorkGroup*>(item.group)->knows_its_item()) {
    return "a work-item (set SYCLEMU_EXECUTOR=fibers to see which)";
  }
  return ItemName(RunOf(item).launch(), LinearId(item));
}

Finding InKernel(Finding finding, const backend::Launch& launch, const std::string& item,
                 const Schedule& schedule) {
  finding.notes.insert(finding.notes.begin(),
                       {"in kernel " + backend::KernelName(*launch.kernel), "by " + item});
  if (schedule.order != Schedule::Order::kForward) {
    finding.notes.push_back("under SYCLEMU_SCHEDULE=" + schedule.ToString());
  }
  return finding;
}

Finding InKernel(Finding finding, const ItemState* item) {
  if (item == nullptr) return finding;
  const KernelRun& run = RunOf(*item);
  return InKernel(std::move(finding), run.launch(), ItemName(*item), run.machine().schedule);
}

void ReportInKernel(ReportKind kind, Severity severity, const Place& place,
                    const std::string& message, const std::vector<std::string>& notes,
                    const ItemState* item) {
  Report(kind, severity, place, [&] { return InKernel({message, notes}, item); });
}

void FailInKernel(ReportKind kind, Place place, std::string message, std::vector<std::string> notes,
                  const ItemState* item) {
  ReportInKernel(kind, Severity::kFatal, place, message, notes, item);
  const auto error = [&](backend::Error::Code code) {
    return backend::Error(code, std::string(NameOf(kind)) + ": " + message);
  };
  if (item == nullptr) throw error(backend::Error::Code::kInvalid);

  // Abort unwinds nothing, so nothing may be left to free.
  std::exception_ptr failure = std::make_exception_ptr(error(backend::Error::Code::kKernel));
  std::string().swap(message);
  std::vector<std::string>().swap(notes);
  Worker::Current().Abort(std::move(failure));
}

void ReportDivisionByZero(const Place& place) {
  constexpr ReportKind kKind = ReportKind::kDivisionByZero;
  constexpr char kMessage[] = "an integer is divided by zero, or the lowest integer by -1";
  if (MayBeAccepted(kKind)) return ReportInKernel(kKind, Severity::kError, place, kMessage);
  FailInKernel(kKind, place, kMessage,
               {"if the result goes unused, set SYCLEMU_CHECKS=division-by-zero=warning"});
}

void FailOutsideKernel(intrinsics::CallSite site) {
  throw backend::Error(backend::Error::Code::kInvalid,
                       Place::Of(site).ToString() + ": only a kernel may call this");
}

}  // namespace syclemu::emulator
