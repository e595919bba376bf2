// The classes of <sycl/ext/oneapi/experimental/graph.hpp>, and the graph functions of queues and
// handlers.
#include <fstream>
#include <sycl/ext/oneapi/experimental/graph.hpp>
#include <utility>

#include "runtime/graph/dot.h"
#include "runtime/graph/executable.h"
#include "runtime/graph/graph.h"

namespace sycl {

using syclemu::graph::Command;
using syclemu::graph::Graph;
using syclemu::graph::Node;
using syclemu::graph::NodePtr;
using syclemu::graph::Refuse;
using syclemu::runtime::Impl;
using syclemu::runtime::Wrap;

void handler::ext_oneapi_graph(const detail::ExecutableGraph& graph) {
  impl_->BeginAction(ext::oneapi::experimental::node_type::subgraph);
  Impl(graph)->CheckTarget(*impl_->queue().context(), impl_->queue().device());
  impl_->graph = Impl(graph);
}

event queue::ext_oneapi_graph(const detail::ExecutableGraph& graph, Events after) {
  return Submit(after, [&](handler& cgh) { cgh.ext_oneapi_graph(graph); });
}

detail::ModifiableGraph queue::ext_oneapi_get_graph() const {
  const auto graph = std::static_pointer_cast<Graph>(impl_->recorder());
  std::shared_ptr<Graph> handle = graph != nullptr ? graph->handle() : nullptr;
  if (handle == nullptr) Refuse("ext_oneapi_get_graph needs a queue that is recording");
  return Wrap<detail::ModifiableGraph>(std::move(handle));
}

namespace ext::oneapi::experimental {
namespace {

std::vector<node> WrapAll(const std::vector<NodePtr>& nodes) {
  std::vector<node> wrapped;
  wrapped.reserve(nodes.size());
  for (const NodePtr& one : nodes) wrapped.push_back(Wrap<node>(one));
  return wrapped;
}

void AppendImpls(const std::vector<node>& nodes, std::vector<NodePtr>& to) {
  for (const node& one : nodes) to.push_back(Impl(one));
}

node AddNode(Graph& graph, const std::shared_ptr<syclemu::graph::Alternatives>& choice,
             std::vector<NodePtr> dependencies, const property_list& properties) {
  if (properties.has_property<property::node::depends_on>()) {
    AppendImpls(properties.get_property<property::node::depends_on>().get_dependencies(),
                dependencies);
  }
  return Wrap<node>(graph.Add(choice, dependencies,
                              properties.has_property<property::node::depends_on_all_leaves>()));
}

}  // namespace

node_type node::get_type() const { return impl_->Active()->type; }

std::vector<node> node::get_predecessors() const {
  return WrapAll(impl_->graph.Neighbours(*impl_, &Node::predecessors));
}

std::vector<node> node::get_successors() const {
  return WrapAll(impl_->graph.Neighbours(*impl_, &Node::successors));
}

node node::get_node_from_event(event recorded) {
  NodePtr found = Graph::NodeOf(*Impl(recorded));
  if (found == nullptr) Refuse("get_node_from_event got an event that no living graph recorded");
  return Wrap<node>(std::move(found));
}

void node::Resize(const sycl::detail::LaunchShape& shape, bool has_local_size) {
  const std::lock_guard lock(impl_->choice->mutex);
  std::shared_ptr<const Command>& command = impl_->choice->commands[impl_->choice->active];
  command = command->Resized(shape, has_local_size, impl_->graph.device());
}

dynamic_command_group::dynamic_command_group(
    const command_graph<>& graph, const std::vector<std::function<void(handler&)>>& functions)
    : Handle(nullptr) {
  if (functions.empty()) Refuse("a dynamic_command_group needs a command group function");
  std::vector<std::shared_ptr<const Command>> commands;
  std::vector<NodePtr> dependencies;
  for (const auto& function : functions) {
    commands.push_back(Impl(graph)->Describe([&](handler& cgh) { function(cgh); }, dependencies));
    const node_type type = commands.back()->type;
    if (type != commands.front()->type ||
        (type != node_type::kernel && type != node_type::host_task)) {
      Refuse("a dynamic_command_group holds only kernels, or only host tasks");
    }
  }
  impl_ = Impl(graph)->Choice(std::move(commands));
  impl_->dependencies.assign(dependencies.begin(), dependencies.end());
}

size_t dynamic_command_group::get_active_index() const {
  const std::lock_guard lock(impl_->mutex);
  return impl_->active;
}

void dynamic_command_group::set_active_index(size_t index) {
  const std::lock_guard lock(impl_->mutex);
  if (index >= impl_->commands.size()) {
    Refuse("set_active_index got " + std::to_string(index) + ", but there are " +
           std::to_string(impl_->commands.size()) + " command groups");
  }
  impl_->active = index;
}

void command_graph<graph_state::executable>::update(const command_graph<>& graph) {
  impl_->Update(*Impl(graph));
}

void command_graph<graph_state::executable>::update(const node& changed) {
  impl_->Update({Impl(changed)});
}

void command_graph<graph_state::executable>::update(const std::vector<node>& changed) {
  std::vector<NodePtr> nodes;
  AppendImpls(changed, nodes);
  impl_->Update(nodes);
}

size_t command_graph<graph_state::executable>::get_required_mem_size() const {
  return impl_->plan()->AllocatedBytes();
}

template <graph_state State>
command_graph<State>::command_graph(sycl::detail::FromImpl, std::shared_ptr<Graph> impl)
    : sycl::detail::Handle<command_graph, std::shared_ptr<Graph>>(std::move(impl)) {}

template <graph_state State>
command_graph<State>::command_graph(const context& ctx, const device& dev,
                                    const property_list& properties)
    : command_graph(sycl::detail::FromImpl(), Graph::Create(Impl(ctx), *Impl(dev), properties)) {}

template <graph_state State>
command_graph<State>::command_graph(const queue& q, const property_list& properties)
    : command_graph(q.get_context(), q.get_device(), properties) {}

template <graph_state State>
node command_graph<State>::add(const property_list& properties) {
  Graph& graph = *this->impl_;
  return AddNode(graph, graph.Choice({std::make_shared<Command>()}), {}, properties);
}

template <graph_state State>
node command_graph<State>::add(const dynamic_command_group& group,
                               const property_list& properties) {
  std::vector<NodePtr> dependencies;
  for (const std::weak_ptr<Node>& weak : Impl(group)->dependencies) {
    if (NodePtr dependency = weak.lock()) dependencies.push_back(std::move(dependency));
  }
  return AddNode(*this->impl_, Impl(group), std::move(dependencies), properties);
}

template <graph_state State>
node command_graph<State>::Add(sycl::detail::FunctionRef<void(handler&)> record,
                               const property_list& properties) {
  Graph& graph = *this->impl_;
  std::vector<NodePtr> dependencies;
  const auto choice = graph.Choice({graph.Describe(record, dependencies)});
  return AddNode(graph, choice, std::move(dependencies), properties);
}

template <graph_state State>
void command_graph<State>::make_edge(const node& from, const node& to) {
  this->impl_->MakeEdge(*Impl(from), *Impl(to));
}

template <graph_state State>
void command_graph<State>::begin_recording(const queue& q, const property_list& /*properties*/) {
  this->impl_->BeginRecording(Impl(q));
}

template <graph_state State>
void command_graph<State>::begin_recording(const std::vector<queue>& queues,
                                           const property_list& properties) {
  for (const queue& q : queues) begin_recording(q, properties);
}

template <graph_state State>
void command_graph<State>::end_recording() {
  this->impl_->EndRecording();
}

template <graph_state State>
void command_graph<State>::end_recording(const queue& q) {
  this->impl_->EndRecording(*Impl(q));
}

template <graph_state State>
void command_graph<State>::end_recording(const std::vector<queue>& queues) {
  for (const queue& q : queues) end_recording(q);
}

template <graph_state State>
command_graph<graph_state::executable> command_graph<State>::finalize(
    const property_list& properties) const {
  return Wrap<command_graph<graph_state::executable>>(
      this->impl_->Finalize(properties.has_property<property::graph::updatable>()));
}

template <graph_state State>
std::vector<node> command_graph<State>::get_nodes() const {
  return WrapAll(this->impl_->Nodes());
}

template <graph_state State>
std::vector<node> command_graph<State>::get_root_nodes() const {
  return WrapAll(this->impl_->Nodes(/*only_roots=*/true));
}

template <graph_state State>
void command_graph<State>::print_graph(const std::string& path, bool verbose) const {
  if (!path.ends_with(".dot")) Refuse("print_graph needs a path that ends in .dot, not " + path);
  std::ofstream file(path);
  WriteDot(this->impl_->Snapshot(), verbose, file);
  if (!file.flush()) Refuse("print_graph cannot write " + path);
}

template class command_graph<graph_state::modifiable>;

}  // namespace ext::oneapi::experimental
}  // namespace sycl
