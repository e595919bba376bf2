#include "runtime/graph/plan.h"

#include <functional>
#include <queue>
#include <utility>

namespace syclemu::graph {

Plan::Plan(std::vector<std::shared_ptr<const Command>> all_commands,
           std::vector<std::vector<size_t>> all_predecessors)
    : commands(std::move(all_commands)), predecessors(std::move(all_predecessors)) {
  std::vector<std::vector<size_t>> successors(commands.size());
  std::vector<size_t> waits_for(commands.size());
  std::priority_queue<size_t, std::vector<size_t>, std::greater<>> ready;
  for (size_t node = 0; node < commands.size(); ++node) {
    for (const size_t earlier : predecessors[node]) successors[earlier].push_back(node);
    waits_for[node] = predecessors[node].size();
    if (waits_for[node] == 0) ready.push(node);
  }
  while (!ready.empty()) {
    const size_t node = order_.emplace_back(ready.top());
    ready.pop();
    if (successors[node].empty()) leaves_.push_back(node);
    for (const size_t later : successors[node]) {
      if (--waits_for[later] == 0) ready.push(later);
    }
  }
  if (order_.size() != commands.size()) Refuse("the edges form a cycle");
}

backend::EventPtr Plan::Submit(runtime::Queue& queue,
                               const std::vector<backend::EventPtr>& after) const {
  std::vector<backend::EventPtr> events(commands.size());
  const auto events_of = [&](const std::vector<size_t>& nodes) {
    if (nodes.empty()) return after;
    std::vector<backend::EventPtr> chosen;
    chosen.reserve(nodes.size());
    for (const size_t node : nodes) chosen.push_back(events[node]);
    return chosen;
  };
  for (const size_t node : order_) {
    events[node] = commands[node]->Submit(queue, events_of(predecessors[node]));
  }
  return Command().Submit(queue, events_of(leaves_));
}

size_t Plan::AllocatedBytes() const {
  size_t bytes = 0;
  for (const auto& command : commands) bytes += command->allocation.size();
  return bytes;
}

}  // namespace syclemu::graph
