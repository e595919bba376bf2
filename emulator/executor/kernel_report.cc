#include "emulator/executor/kernel_report.h"

#include <exception>
#include <utility>

#include "emulator/executor/worker.h"
#include "runtime/backend/error.h"
#include "runtime/backend/kernel_name.h"
#include "runtime/intrinsics/work_item.h"

namespace syclemu::emulator {
namespace {

using intrinsics::host::Bound;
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
  const auto flatten = [](const Bound(&position)[3], const Bound(&extent)[3]) {
    const size_t row = static_cast<size_t>(position[2]) * static_cast<size_t>(extent[1]) +
                       static_cast<size_t>(position[1]);
    return row * static_cast<size_t>(extent[0]) + intrinsics::host::AlongRow(position[0]);
  };
  if (RunOf(item).flat()) return flatten(group.origin, group.count);
  return flatten(group.id, group.count) * static_cast<size_t>(group.item_count) +
         flatten({Bound{static_cast<size_t>(item.x)}, item.y, item.z}, group.size);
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
  const auto stored =
      RunOf(item).flat() ? static_cast<size_t>(item.group->origin[0]) : static_cast<size_t>(item.x);
  if (stored == intrinsics::host::kAskTheLoop && item.group->ask_the_loop == nullptr) {
    return "a work-item (compile with -O0 or --check to see which)";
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

void ReportInKernel(std::string_view kind, Severity severity, const Place& place,
                    const std::string& message, const std::vector<std::string>& notes,
                    const ItemState* item) {
  Report(kind, severity, place, [&] { return InKernel({message, notes}, item); });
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
