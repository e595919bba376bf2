// A node of a command_graph, and the properties that give a new node its edges.
#pragma once

#include <memory>
#include <sycl/detail/command_group.hpp>
#include <sycl/detail/handle.hpp>
#include <sycl/event.hpp>
#include <sycl/ext/oneapi/experimental/graph/common.hpp>
#include <sycl/nd_range.hpp>
#include <sycl/property_list.hpp>
#include <type_traits>
#include <vector>

namespace syclemu::graph {
struct Node;
}  // namespace syclemu::graph

namespace sycl {
namespace ext::oneapi::experimental {

class node : public sycl::detail::Handle<node, std::shared_ptr<syclemu::graph::Node>> {
 public:
  node_type get_type() const;
  std::vector<node> get_predecessors() const;
  std::vector<node> get_successors() const;

  // Throws errc::invalid unless a recording queue gave the event.
  static node get_node_from_event(event recorded);

  // An executable graph sees the new range once it is updated with this node.
  template <int Dimensions>
  void update_nd_range(nd_range<Dimensions> size) {
    using sycl::detail::ToExtent;
    Resize({Dimensions, ToExtent(size.get_global_range()), ToExtent(size.get_local_range()),
            ToExtent(size.get_offset(), 0)},
           /*has_local_size=*/true);
  }
  template <int Dimensions>
  void update_range(range<Dimensions> size) {
    Resize({Dimensions, sycl::detail::ToExtent(size)}, /*has_local_size=*/false);
  }

 private:
  friend struct sycl::detail::Internal;
  node(sycl::detail::FromImpl, std::shared_ptr<syclemu::graph::Node> impl)
      : Handle(std::move(impl)) {}

  void Resize(const sycl::detail::LaunchShape& shape, bool has_local_size);
};

namespace property::node {

class depends_on : public sycl::detail::Property<sycl::detail::PropertyKey::kDependsOn> {
 public:
  template <class... Nodes>
  depends_on(Nodes... nodes) : nodes_{nodes...} {}
  const std::vector<experimental::node>& get_dependencies() const { return nodes_; }

 private:
  std::vector<experimental::node> nodes_;
};

struct depends_on_all_leaves
    : sycl::detail::Property<sycl::detail::PropertyKey::kDependsOnAllLeaves> {};

}  // namespace property::node
}  // namespace ext::oneapi::experimental

template <>
struct is_property_of<ext::oneapi::experimental::property::node::depends_on,
                      ext::oneapi::experimental::node> : std::true_type {};
template <>
struct is_property_of<ext::oneapi::experimental::property::node::depends_on_all_leaves,
                      ext::oneapi::experimental::node> : std::true_type {};

}  // namespace sycl

template <>
struct std::hash<sycl::ext::oneapi::experimental::node> : sycl::detail::HandleHash {};
