#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <vector>

#include "runtime/core/commands/group_work.h"

namespace syclemu::graph {

// Finds the edges that accessors imply between the nodes of one graph.
class BufferOrder {
 public:
  // Adds to `predecessors` the earlier nodes that `accessor` conflicts with.
  void Add(size_t node, const runtime::Requirement& accessor, std::set<size_t>& predecessors) {
    const runtime::BufferUse& use = accessor.use;
    Uses& uses = uses_[&accessor.buffer->storage()];
    const auto follow = [&](std::vector<Use>& earlier) {
      std::erase_if(earlier, [&](const Use& other) {
        if (other.end <= use.begin || use.end <= other.begin) return false;
        if (other.node != node) predecessors.insert(other.node);
        // Whatever conflicts with the covered use will follow this node.
        return use.writes && use.begin <= other.begin && other.end <= use.end;
      });
    };
    follow(uses.writes);
    if (use.writes) follow(uses.reads);
    (use.writes ? uses.writes : uses.reads).push_back({node, use.begin, use.end});
  }

 private:
  struct Use {
    size_t node;
    size_t begin;
    size_t end;
  };
  struct Uses {
    std::vector<Use> reads;
    std::vector<Use> writes;
  };

  std::map<const runtime::BufferStorage*, Uses> uses_;
};

}  // namespace syclemu::graph
