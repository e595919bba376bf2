// The nodes and edges of a graph at one moment, ready to submit.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "runtime/graph/command.h"

namespace syclemu::graph {

struct Plan {
  // Throws errc::invalid if the edges form a cycle.
  Plan(std::vector<std::shared_ptr<const Command>> commands,
       std::vector<std::vector<size_t>> predecessors);

  // Gives an event that completes after every command.
  backend::EventPtr Submit(runtime::Queue& queue,
                           const std::vector<backend::EventPtr>& after) const;

  size_t AllocatedBytes() const;

  // Both are indexed by the nodes' numbers. Each list of predecessors is sorted.
  std::vector<std::shared_ptr<const Command>> commands;
  std::vector<std::vector<size_t>> predecessors;

 private:
  std::vector<size_t> order_;  // Topological, and otherwise that in which the nodes were added.
  std::vector<size_t> leaves_;
};

}  // namespace syclemu::graph
