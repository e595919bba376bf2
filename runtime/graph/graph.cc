#include "runtime/graph/graph.h"

#include <algorithm>
#include <string>
#include <sycl/ext/oneapi/experimental/graph.hpp>
#include <utility>

#include "runtime/graph/executable.h"

namespace syclemu::graph {

namespace property = sycl::ext::oneapi::experimental::property::graph;

std::shared_ptr<Graph> Graph::Create(std::shared_ptr<runtime::Context> context,
                                     const runtime::Device& device,
                                     const sycl::property_list& properties) {
  context->CheckContains(device);
  auto graph = std::make_shared<Graph>(std::move(context), device, properties);
  std::shared_ptr<Graph> handle(
      graph.get(), [graph](Graph*) mutable { std::exchange(graph, nullptr)->EndRecording(); });
  graph->handle_ = handle;
  return handle;
}

Graph::Graph(std::shared_ptr<runtime::Context> context, const runtime::Device& device,
             const sycl::property_list& properties)
    : context_(std::move(context)),
      device_(device),
      checks_cycles_(!properties.has_property<property::no_cycle_check>()),
      takes_buffers_(properties.has_property<property::assume_buffer_outlives_graph>()),
      event_source_(runtime::EventSource::ForRecording(device.platform->kind)) {}

std::shared_ptr<const Command> Graph::Describe(
    sycl::detail::FunctionRef<void(sycl::handler&)> function, std::vector<NodePtr>& dependencies) {
  std::call_once(own_queue_made_, [this] {
    own_queue_ = std::make_shared<runtime::Queue>(context_, device_, sycl::async_handler(),
                                                  sycl::property_list());
  });
  runtime::CommandGroup group(*own_queue_);
  group.recorder = shared_from_this();
  auto cgh = sycl::detail::Internal::Make<sycl::handler>(&group);
  function(cgh);
  if (group.action == NodeType::ext_oneapi_barrier) {
    Refuse("a barrier can only be recorded; add an empty node with depends_on_all_leaves");
  }
  group.Close();
  std::ranges::move(DependenciesOf(group), std::back_inserter(dependencies));
  return Command::From(group);
}

std::shared_ptr<Alternatives> Graph::Choice(
    std::vector<std::shared_ptr<const Command>> commands) const {
  auto choice = std::make_shared<Alternatives>();
  choice->graph = weak_from_this();
  choice->commands = std::move(commands);
  return choice;
}

NodePtr Graph::Add(const std::shared_ptr<Alternatives>& choice,
                   const std::vector<NodePtr>& dependencies, bool after_all_leaves) {
  if (choice->graph.lock().get() != this) Refuse("the dynamic_command_group is another graph's");
  const std::lock_guard lock(mutex_);
  CheckNotRecording("add");
  std::set<size_t> predecessors = NumbersOf(dependencies);
  if (after_all_leaves) predecessors.insert(leaves_.begin(), leaves_.end());
  return Pointer(Append(choice, std::move(predecessors)));
}

std::set<size_t> Graph::NumbersOf(const std::vector<NodePtr>& nodes) const {
  std::set<size_t> numbers;
  for (const NodePtr& node : nodes) {
    if (&node->graph != this) Refuse("a node cannot depend on a node of another graph");
    numbers.insert(node->number);
  }
  return numbers;
}

size_t Graph::Append(const std::shared_ptr<Alternatives>& choice, std::set<size_t> predecessors) {
  const std::lock_guard lock(choice->mutex);
  std::vector<const runtime::Requirement*> accessors;
  for (const auto& command : choice->commands) command->AppendAccessors(accessors);
  CheckBuffers(accessors);
  TrackAllocation(*choice->commands.front());

  const size_t number = nodes_.size();
  for (const runtime::Requirement* accessor : accessors) {
    buffer_order_.Add(number, *accessor, predecessors);
    if (!recording_.empty() && recorded_buffers_.insert(accessor->buffer).second) {
      ++accessor->buffer->storage().recordings;
    }
  }
  for (const size_t earlier : predecessors) {
    nodes_[earlier].successors.insert(number);
    leaves_.erase(earlier);
  }
  leaves_.insert(number);
  nodes_.push_back({*this, number, choice, std::move(predecessors)});
  return number;
}

void Graph::CheckBuffers(const std::vector<const runtime::Requirement*>& accessors) const {
  for (const runtime::Requirement* accessor : accessors) {
    if (!takes_buffers_) {
      Refuse("a command uses a buffer, which needs property::graph::assume_buffer_outlives_graph");
    }
    if (accessor->buffer->WritesBack()) {
      Refuse("a command uses a buffer that would write back; call set_write_back(false) first");
    }
  }
}

void Graph::TrackAllocation(const Command& command) {
  const void* const address = command.allocation.data();
  if (address == nullptr) return;
  if (command.type == NodeType::async_malloc) {
    allocations_.insert(address);
  } else if (allocations_.erase(address) == 0) {
    Refuse("async_free takes only what an async_malloc of the same graph gave, and only once");
  }
}

void Graph::MakeEdge(const Node& from, const Node& to) {
  const std::lock_guard lock(mutex_);
  CheckNotRecording("make_edge");
  if (&from.graph != this || &to.graph != this) Refuse("make_edge got a node of another graph");
  if (&from == &to) Refuse("make_edge got the same node twice");
  if (checks_cycles_ && Reaches(to.number, from.number)) Refuse("the edge would form a cycle");
  nodes_[from.number].successors.insert(to.number);
  nodes_[to.number].predecessors.insert(from.number);
  leaves_.erase(from.number);
}

bool Graph::Reaches(size_t from, size_t to) const {
  if (nodes_[to].predecessors.empty()) return false;
  std::vector<size_t> pending = {from};
  std::set<size_t> seen;
  while (!pending.empty()) {
    const Node& node = nodes_[pending.back()];
    pending.pop_back();
    for (const size_t next : node.successors) {
      if (next == to) return true;
      if (seen.insert(next).second) pending.push_back(next);
    }
  }
  return false;
}

std::vector<NodePtr> Graph::Nodes(bool only_roots) {
  const std::lock_guard lock(mutex_);
  std::vector<NodePtr> chosen;
  for (const Node& node : nodes_) {
    if (!only_roots || node.predecessors.empty()) chosen.push_back(Pointer(node.number));
  }
  return chosen;
}

std::vector<NodePtr> Graph::Neighbours(const Node& node, std::set<size_t> Node::* side) {
  const std::lock_guard lock(mutex_);
  std::vector<NodePtr> neighbours;
  for (const size_t number : node.*side) neighbours.push_back(Pointer(number));
  return neighbours;
}

Plan Graph::Snapshot() {
  std::vector<std::shared_ptr<const Command>> commands;
  std::vector<std::vector<size_t>> predecessors;
  const std::lock_guard lock(mutex_);
  for (const Node& node : nodes_) {
    commands.push_back(node.Active());
    predecessors.emplace_back(node.predecessors.begin(), node.predecessors.end());
  }
  return {std::move(commands), std::move(predecessors)};
}

std::shared_ptr<Executable> Graph::Finalize(bool updatable) {
  auto executable = std::make_shared<Executable>(*this, updatable);
  const std::lock_guard lock(mutex_);
  if (executable->plan()->AllocatedBytes() != 0 && !executable_.expired()) {
    Refuse("a graph that has async_malloc nodes can have only one executable graph at a time");
  }
  executable_ = executable;
  return executable;
}

}  // namespace syclemu::graph
