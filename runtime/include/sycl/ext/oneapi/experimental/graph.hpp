// sycl_ext_oneapi_graph: commands that are recorded once and submitted many times.
// Every misuse throws errc::invalid.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <sycl/detail/function_ref.hpp>
#include <sycl/ext/oneapi/experimental/graph/common.hpp>
#include <sycl/ext/oneapi/experimental/graph/node.hpp>
#include <sycl/queue.hpp>
#include <type_traits>
#include <vector>

namespace syclemu::graph {
struct Alternatives;
class Executable;
class Graph;
}  // namespace syclemu::graph

namespace sycl {

#define SYCLEMU_GRAPH_PROPERTY(name, key)                                  \
  namespace ext::oneapi::experimental::property::graph {                   \
  struct name : sycl::detail::Property<sycl::detail::PropertyKey::key> {}; \
  }                                                                        \
  template <ext::oneapi::experimental::graph_state State>                  \
  struct is_property_of<ext::oneapi::experimental::property::graph::name,  \
                        ext::oneapi::experimental::command_graph<State>> : std::true_type {};
SYCLEMU_GRAPH_PROPERTY(no_cycle_check, kNoCycleCheck)
SYCLEMU_GRAPH_PROPERTY(assume_buffer_outlives_graph, kAssumeBufferOutlivesGraph)
SYCLEMU_GRAPH_PROPERTY(updatable, kUpdatable)
SYCLEMU_GRAPH_PROPERTY(enable_profiling, kEnableGraphProfiling)
#undef SYCLEMU_GRAPH_PROPERTY

namespace ext::oneapi::experimental {

// Command groups of which a node runs one.
class dynamic_command_group
    : public sycl::detail::Handle<dynamic_command_group,
                                  std::shared_ptr<syclemu::graph::Alternatives>> {
 public:
  dynamic_command_group(const command_graph<>& graph,
                        const std::vector<std::function<void(handler&)>>& functions);

  size_t get_active_index() const;
  // An executable graph sees the choice once it is updated with the node.
  void set_active_index(size_t index);
};

template <>
class command_graph<graph_state::executable>
    : public sycl::detail::Handle<command_graph<graph_state::executable>,
                                  std::shared_ptr<syclemu::graph::Executable>> {
 public:
  // These need property::graph::updatable, and leave earlier submissions as they were.
  void update(const command_graph<>& graph);
  void update(const node& changed);
  void update(const std::vector<node>& changed);

  // The bytes of the graph's async_malloc nodes.
  size_t get_required_mem_size() const;

 private:
  friend struct sycl::detail::Internal;
  command_graph(sycl::detail::FromImpl, std::shared_ptr<syclemu::graph::Executable> impl)
      : Handle(std::move(impl)) {}
};

// Recording ends when the last copy is destroyed. Only State = modifiable gets here: this is the
// primary template so that the constructors deduce it.
template <graph_state State>
class command_graph
    : public sycl::detail::Handle<command_graph<State>, std::shared_ptr<syclemu::graph::Graph>> {
 public:
  command_graph(const context& ctx, const device& dev, const property_list& properties = {});
  explicit command_graph(const queue& q, const property_list& properties = {});

  node add(const property_list& properties = {});
  node add(const dynamic_command_group& group, const property_list& properties = {});
  template <class CommandGroupFunction,
            std::enable_if_t<std::is_invocable_v<CommandGroupFunction&, handler&>, int> = 0>
  node add(CommandGroupFunction cgf, const property_list& properties = {}) {
    return Add([&cgf](handler& cgh) { cgf(cgh); }, properties);
  }
  void make_edge(const node& from, const node& to);

  void begin_recording(const queue& q, const property_list& properties = {});
  void begin_recording(const std::vector<queue>& queues, const property_list& properties = {});
  void end_recording();
  void end_recording(const queue& q);
  void end_recording(const std::vector<queue>& queues);

  command_graph<graph_state::executable> finalize(const property_list& properties = {}) const;

  std::vector<node> get_nodes() const;
  std::vector<node> get_root_nodes() const;
  // Writes Graphviz's DOT format. The path must end in ".dot".
  void print_graph(const std::string& path, bool verbose = false) const;

 private:
  friend struct sycl::detail::Internal;
  command_graph(sycl::detail::FromImpl, std::shared_ptr<syclemu::graph::Graph> impl);

  node Add(sycl::detail::FunctionRef<void(handler&)> record, const property_list& properties);
};

extern template class command_graph<graph_state::modifiable>;

inline void execute_graph(handler& cgh, const command_graph<graph_state::executable>& graph) {
  cgh.ext_oneapi_graph(graph);
}
inline void execute_graph(queue q, const command_graph<graph_state::executable>& graph) {
  q.ext_oneapi_graph(graph);
}

}  // namespace ext::oneapi::experimental
}  // namespace sycl

template <sycl::ext::oneapi::experimental::graph_state State>
struct std::hash<sycl::ext::oneapi::experimental::command_graph<State>> : sycl::detail::HandleHash {
};
template <>
struct std::hash<sycl::ext::oneapi::experimental::dynamic_command_group>
    : sycl::detail::HandleHash {};
