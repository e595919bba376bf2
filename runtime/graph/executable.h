// An executable graph. Thread-safe.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "runtime/core/commands/recorder.h"
#include "runtime/graph/graph.h"
#include "runtime/graph/plan.h"

namespace syclemu::graph {

class Executable final : public runtime::Replayable {
 public:
  Executable(Graph& graph, bool updatable);

  // Throws errc::invalid unless these are the graph's own.
  void CheckTarget(const runtime::Context& context, const runtime::Device& device) const;

  // An update makes a new plan, so a sub-graph node keeps the one that it was given.
  std::shared_ptr<const Plan> plan() const;

  // Each run starts after the one before it.
  backend::EventPtr Replay(runtime::Queue& queue, const backend::EventPtr& start) override;

  // An update that throws changes nothing.
  void Update(Graph& graph);
  void Update(const std::vector<NodePtr>& nodes);

 private:
  void CheckUpdatable() const;

  const std::shared_ptr<runtime::Context> context_;
  const runtime::Device& device_;
  const bool updatable_;

  mutable std::mutex mutex_;
  std::shared_ptr<const Plan> plan_;
  // The graphs whose nodes stand for those of the plan: the first, and those of later updates.
  std::vector<std::weak_ptr<Graph>> sources_;
  backend::EventPtr last_run_;
};

}  // namespace syclemu::graph
