// A modifiable graph. Thread-safe.
#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <sycl/detail/function_ref.hpp>
#include <sycl/property_list.hpp>
#include <vector>

#include "runtime/core/commands/queue.h"
#include "runtime/core/commands/recorder.h"
#include "runtime/graph/buffer_order.h"
#include "runtime/graph/command.h"
#include "runtime/graph/plan.h"

namespace syclemu::graph {

class Executable;
class Graph;
struct Node;

// The commands of which a node runs one. Only a dynamic_command_group has several.
struct Alternatives {
  std::weak_ptr<const Graph> graph;
  std::vector<std::weak_ptr<Node>> dependencies;  // From the handlers of a dynamic_command_group.
  std::mutex mutex;
  std::vector<std::shared_ptr<const Command>> commands;
  size_t active = 0;
};

// A pointer to a node keeps its whole graph alive.
struct Node {
  std::shared_ptr<const Command> Active() const {
    const std::lock_guard lock(choice->mutex);
    return choice->commands[choice->active];
  }

  Graph& graph;
  size_t number;
  std::shared_ptr<Alternatives> choice;
  // Guarded by the graph's mutex.
  std::set<size_t> predecessors = {};
  std::set<size_t> successors = {};
};
using NodePtr = std::shared_ptr<Node>;

class Graph final : public runtime::Recorder, public std::enable_shared_from_this<Graph> {
 public:
  // Gives the pointer that command_graph objects share. Recording ends with its last copy, though
  // nodes may keep the graph for longer.
  static std::shared_ptr<Graph> Create(std::shared_ptr<runtime::Context> context,
                                       const runtime::Device& device,
                                       const sycl::property_list& properties);
  Graph(std::shared_ptr<runtime::Context> context, const runtime::Device& device,
        const sycl::property_list& properties);
  // That pointer, or null once it is gone.
  std::shared_ptr<Graph> handle() const { return handle_.lock(); }

  const std::shared_ptr<runtime::Context>& context() const { return context_; }
  const runtime::Device& device() const { return device_; }

  // The explicit interface, in graph.cc.

  // Runs a command group function, and gives its command and the nodes that it depends on.
  std::shared_ptr<const Command> Describe(sycl::detail::FunctionRef<void(sycl::handler&)> function,
                                          std::vector<NodePtr>& dependencies);
  NodePtr Add(const std::shared_ptr<Alternatives>& choice, const std::vector<NodePtr>& dependencies,
              bool after_all_leaves);
  std::shared_ptr<Alternatives> Choice(std::vector<std::shared_ptr<const Command>> commands) const;
  void MakeEdge(const Node& from, const Node& to);

  std::vector<NodePtr> Nodes(bool only_roots = false);
  std::vector<NodePtr> Neighbours(const Node& node, std::set<size_t> Node::* side);
  Plan Snapshot();
  std::shared_ptr<Executable> Finalize(bool updatable);

  // Recording, in recording.cc.

  void BeginRecording(const std::shared_ptr<runtime::Queue>& queue);
  void EndRecording(runtime::Queue& queue);
  void EndRecording();
  // For a group that depends on an event of this graph. Its queue starts to record, if it was not.
  void Capture(runtime::CommandGroup& group);
  backend::EventPtr Record(runtime::CommandGroup& group) override;
  backend::EventPtr LastEventOf(const runtime::Queue& queue) override;
  // Null for an event that was not recorded, or whose graph is gone.
  static NodePtr NodeOf(const backend::Event& event);

 private:
  // The order that one queue gives to its nodes. It outlasts the recording, which may be resumed.
  struct QueueOrder {
    std::set<size_t> barrier;    // The node, if any, that all later ones follow.
    std::set<size_t> unordered;  // Those that the barrier does not follow.
    backend::EventPtr last_event;
  };
  template <class Value>
  using ByQueue = std::map<std::weak_ptr<const runtime::Queue>, Value, std::owner_less<>>;

  std::vector<NodePtr> DependenciesOf(const runtime::CommandGroup& group) const;

  // These need `mutex_`.
  NodePtr Pointer(size_t number) { return {shared_from_this(), &nodes_[number]}; }
  std::set<size_t> NumbersOf(const std::vector<NodePtr>& nodes) const;
  size_t Append(const std::shared_ptr<Alternatives>& choice, std::set<size_t> predecessors);
  void CheckBuffers(const std::vector<const runtime::Requirement*>& accessors) const;
  void TrackAllocation(const Command& command);
  bool Reaches(size_t from, size_t to) const;
  void CheckNotRecording(const char* function) const;
  void Attach(const std::shared_ptr<runtime::Queue>& queue);
  void ReleaseBuffers();

  const std::shared_ptr<runtime::Context> context_;
  const runtime::Device& device_;
  const bool checks_cycles_;
  const bool takes_buffers_;
  const std::shared_ptr<runtime::EventSource> event_source_;
  std::weak_ptr<Graph> handle_;

  std::once_flag own_queue_made_;
  std::shared_ptr<runtime::Queue> own_queue_;  // For the handlers of explicit nodes.

  std::mutex mutex_;
  std::deque<Node> nodes_;
  std::set<size_t> leaves_;
  BufferOrder buffer_order_;
  std::set<const void*> allocations_;  // Those that no node frees.
  std::weak_ptr<Executable> executable_;
  std::vector<std::weak_ptr<runtime::Queue>> recording_;
  ByQueue<QueueOrder> queue_orders_;
  std::set<std::shared_ptr<runtime::Buffer>> recorded_buffers_;
};

}  // namespace syclemu::graph
