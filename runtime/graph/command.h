// What one node of a graph runs.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "runtime/core/commands/command_group.h"

namespace syclemu::graph {

using NodeType = runtime::CommandGroup::Action;

struct Plan;

// Throws errc::invalid.
[[noreturn]] void Refuse(const std::string& reason);

// Immutable once shared, so graphs and submissions that are under way hold the same object.
struct Command {
  // Takes the work of a closed group.
  static std::shared_ptr<const Command> From(runtime::CommandGroup& group);

  // Throws unless this is one kernel launch that the device can run with the new range.
  std::shared_ptr<const Command> Resized(const sycl::detail::LaunchShape& shape,
                                         bool has_local_size, const runtime::Device& device) const;

  backend::EventPtr Submit(runtime::Queue& queue, std::vector<backend::EventPtr> after) const;

  // In the order of their launches.
  std::vector<const backend::Kernel*> Kernels() const;
  // Those of a sub-graph's commands too.
  void AppendAccessors(std::vector<const runtime::Requirement*>& accessors) const;

  // Two runs that overlapped would share the work's scratch memory, so each waits for the last.
  struct ScratchUse {
    std::mutex mutex;
    backend::EventPtr last;
  };

  NodeType type = NodeType::empty;
  runtime::GroupWork work;
  runtime::ClosureType closure_type;
  std::span<std::byte> allocation;  // Of async_malloc, or just the address of async_free.
  std::shared_ptr<const Plan> subgraph;
  std::shared_ptr<ScratchUse> scratch_use;
};

const char* NameOf(NodeType type);

}  // namespace syclemu::graph
