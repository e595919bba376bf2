#include "runtime/graph/command.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>
#include <utility>
#include <variant>

#include "runtime/core/kernels/launch_limits.h"
#include "runtime/graph/executable.h"
#include "runtime/graph/plan.h"

namespace syclemu::graph {
namespace {

bool IsTwoDimensional(const backend::Command& step) {
  if (const auto* fill = std::get_if<backend::Fill>(&step)) return fill->height > 1;
  const auto* const copy = std::get_if<backend::Copy>(&step);
  return copy != nullptr && copy->size[1] > 1 && copy->to_storage == backend::Storage::kPointer &&
         copy->from_storage == backend::Storage::kPointer;
}

// The items of a kernel without work-groups take their range from the closure.
void ResizeFlat(backend::Launch& launch, const runtime::ClosureType& type,
                const sycl::detail::LaunchShape& shape) {
  const backend::Extent& offset = shape.global_offset;
  if (type.range_offset < 0 || (offset[0] | offset[1] | offset[2]) != 0) {
    Refuse("a single_task takes no new range, and a kernel over a range no offset");
  }
  const std::shared_ptr<void> closure =
      type.Copy(launch.closure.get(), launch.kernel->closure_size);
  for (int dimension = 0; dimension < shape.dimensions; ++dimension) {
    const size_t size = shape.global_size[shape.dimensions - 1 - dimension];
    std::memcpy(
        static_cast<std::byte*>(closure.get()) + type.range_offset + dimension * sizeof(size),
        &size, sizeof(size));
  }
  launch.closure = closure;
}

}  // namespace

void Refuse(const std::string& reason) {
  throw sycl::exception(sycl::errc::invalid, "command_graph: " + reason);
}

const char* NameOf(NodeType type) {
  static constexpr std::array kNames = {"empty",     "subgraph",  "kernel",         "memcpy",
                                        "memset",    "memfill",   "prefetch",       "memadvise",
                                        "barrier",   "host_task", "native_command", "async_malloc",
                                        "async_free"};
  static_assert(kNames.size() == static_cast<size_t>(NodeType::async_free) + 1);
  return kNames.at(static_cast<size_t>(type));
}

std::shared_ptr<const Command> Command::From(runtime::CommandGroup& group) {
  if (group.action != NodeType::kernel &&
      std::ranges::any_of(group.work().steps, IsTwoDimensional)) {
    Refuse("the copies and fills of sycl_ext_oneapi_memcpy2d cannot be nodes");
  }
  auto command = std::make_shared<Command>();
  command->type = group.action;
  command->work = std::move(group.work());
  command->closure_type = group.closure_type;
  command->allocation = group.allocation;
  if (!command->work.scratch.empty()) command->scratch_use = std::make_shared<ScratchUse>();
  if (group.graph != nullptr) {
    command->subgraph = static_cast<Executable&>(*group.graph).plan();
    if (command->subgraph->AllocatedBytes() != 0) {
      Refuse("a graph that has async_malloc nodes cannot be a sub-graph");
    }
  }
  return command;
}

std::shared_ptr<const Command> Command::Resized(const sycl::detail::LaunchShape& shape,
                                                bool has_local_size,
                                                const runtime::Device& device) const {
  if (type != NodeType::kernel || work.steps.size() != 1 || Kernels().size() != 1) {
    Refuse("only a kernel node without reductions or use_root_sync takes a new range");
  }
  auto resized = std::make_shared<Command>(*this);
  auto& launch = std::get<backend::Launch>(resized->work.steps.front());
  if (shape.dimensions != launch.dimensions) {
    Refuse("the new range has " + std::to_string(shape.dimensions) +
           " dimensions, and the kernel " + std::to_string(launch.dimensions));
  }
  launch.global_size = shape.global_size;
  if (launch.kernel->run_grouped == nullptr) {
    ResizeFlat(launch, closure_type, shape);
  } else {
    launch.global_offset = shape.global_offset;
    for (int axis = 0; axis < 3; ++axis) {
      launch.local_size[axis] = has_local_size
                                    ? shape.local_size[axis]
                                    : std::gcd(launch.local_size[axis], shape.global_size[axis]);
    }
  }
  runtime::CheckLaunch(launch, device);
  return resized;
}

backend::EventPtr Command::Submit(runtime::Queue& queue,
                                  std::vector<backend::EventPtr> after) const {
  if (scratch_use == nullptr) {
    const backend::EventPtr event = runtime::GroupWork(work).Enqueue(queue, after);
    return subgraph != nullptr ? subgraph->Submit(queue, {event}) : event;
  }
  const std::lock_guard lock(scratch_use->mutex);
  if (scratch_use->last != nullptr) after.push_back(scratch_use->last);
  return scratch_use->last = runtime::GroupWork(work).Enqueue(queue, after);
}

std::vector<const backend::Kernel*> Command::Kernels() const {
  std::vector<const backend::Kernel*> kernels;
  for (const backend::Command& step : work.steps) {
    if (const auto* launch = std::get_if<backend::Launch>(&step)) kernels.push_back(launch->kernel);
  }
  return kernels;
}

void Command::AppendAccessors(std::vector<const runtime::Requirement*>& accessors) const {
  for (const runtime::Requirement& accessor : work.requirements) accessors.push_back(&accessor);
  if (subgraph == nullptr) return;
  for (const auto& command : subgraph->commands) command->AppendAccessors(accessors);
}

}  // namespace syclemu::graph
