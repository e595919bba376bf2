#include "runtime/graph/executable.h"

#include <algorithm>
#include <string>
#include <utility>

namespace syclemu::graph {
namespace {

void CheckTakesUpdates(const Command& command) {
  using enum NodeType;
  const NodeType type = command.type;
  if (type == kernel || type == host_task || type == empty || type == ext_oneapi_barrier) return;
  Refuse(std::string("update takes only kernel, host task, barrier and empty nodes, not ") +
         NameOf(type));
}

// The number of a reduction's own launches depends on its range.
std::vector<const backend::Kernel*> DistinctKernels(const Command& command) {
  std::vector<const backend::Kernel*> kernels = command.Kernels();
  kernels.erase(std::unique(kernels.begin(), kernels.end()), kernels.end());
  return kernels;
}

void CheckSameTopology(const Plan& old, const Plan& next) {
  if (old.commands.size() != next.commands.size()) {
    Refuse("update got a graph of " + std::to_string(next.commands.size()) + " nodes in place of " +
           std::to_string(old.commands.size()));
  }
  for (size_t node = 0; node < old.commands.size(); ++node) {
    const Command& before = *old.commands[node];
    const Command& after = *next.commands[node];
    const auto refuse = [node](const char* difference) {
      Refuse("update got a graph whose node " + std::to_string(node) + " has " + difference);
    };
    if (before.type != after.type) refuse("another type");
    if (old.predecessors[node] != next.predecessors[node]) refuse("other edges");
    if (DistinctKernels(before) != DistinctKernels(after)) refuse("another kernel");
    CheckTakesUpdates(after);
  }
}

}  // namespace

Executable::Executable(Graph& graph, bool updatable)
    : context_(graph.context()),
      device_(graph.device()),
      updatable_(updatable),
      plan_(std::make_shared<Plan>(graph.Snapshot())),
      sources_{graph.weak_from_this()} {}

void Executable::CheckTarget(const runtime::Context& context, const runtime::Device& device) const {
  if (&context == context_.get() && &device == &device_) return;
  Refuse("the executable graph was made for another context or device");
}

std::shared_ptr<const Plan> Executable::plan() const {
  const std::lock_guard lock(mutex_);
  return plan_;
}

backend::EventPtr Executable::Replay(runtime::Queue& queue, const backend::EventPtr& start) {
  const std::lock_guard lock(mutex_);
  std::vector<backend::EventPtr> after = {start};
  if (last_run_ != nullptr) after.push_back(last_run_);
  return last_run_ = plan_->Submit(queue, after);
}

void Executable::CheckUpdatable() const {
  if (!updatable_) Refuse("update needs a graph finalized with property::graph::updatable");
}

void Executable::Update(Graph& graph) {
  CheckUpdatable();
  CheckTarget(*graph.context(), graph.device());
  std::shared_ptr<const Plan> plan = std::make_shared<Plan>(graph.Snapshot());
  const std::lock_guard lock(mutex_);
  CheckSameTopology(*plan_, *plan);
  plan_.swap(plan);
  std::erase_if(sources_, [&graph](const std::weak_ptr<Graph>& source) {
    return source.expired() || source.lock().get() == &graph;
  });
  sources_.push_back(graph.weak_from_this());
}

void Executable::Update(const std::vector<NodePtr>& nodes) {
  CheckUpdatable();
  const std::lock_guard lock(mutex_);
  auto plan = std::make_shared<Plan>(*plan_);
  for (const NodePtr& node : nodes) {
    const auto has_node = [&node](const std::weak_ptr<Graph>& source) {
      return source.lock().get() == &node->graph;
    };
    if (node->number >= plan->commands.size() || std::ranges::none_of(sources_, has_node)) {
      Refuse("update got a node that is not part of the executable graph");
    }
    plan->commands[node->number] = node->Active();
    CheckTakesUpdates(*plan->commands[node->number]);
  }
  plan_ = std::move(plan);
}

}  // namespace syclemu::graph
