#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <chrono>
#include <fstream>
#include <iterator>
#include <numeric>
#include <optional>
#include <string>
#include <sycl/sycl.hpp>
#include <thread>
#include <vector>

#include "tests/sycl/shared_array.h"
#include "tests/sycl/sycl_errors.h"

namespace syclemu::tests {
namespace {

namespace experimental = sycl::ext::oneapi::experimental;
namespace property = experimental::property;
using experimental::command_graph;
using experimental::node;
using experimental::node_type;
using experimental::queue_state;
using testing::Each;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr size_t kCount = 4;

auto Invalid(const char* text) { return ThrowsSycl(sycl::errc::invalid, text); }

// A command group function that appends a decimal digit to each element, which shows their order.
auto Append(int* data, int digit, size_t count = kCount) {
  return [=](sycl::handler& cgh) {
    cgh.parallel_for(sycl::range<1>(count), [=](sycl::id<1> i) { data[i] = 10 * data[i] + digit; });
  };
}

class Graph : public testing::Test {
 protected:
  sycl::queue queue_;
  SharedArray<int> data_{queue_, kCount};
  int* const p_ = data_.data();
  command_graph<> graph_{queue_, {property::graph::assume_buffer_outlives_graph()}};
};

TEST_F(Graph, RecordsAnInOrderQueueAndRunsNothingUntilItIsSubmitted) {
  sycl::queue ordered(sycl::property::queue::in_order{});
  std::vector<int> seen;
  graph_.begin_recording(ordered);
  EXPECT_EQ(ordered.ext_oneapi_get_state(), queue_state::recording);
  EXPECT_TRUE(ordered.ext_oneapi_get_graph() == graph_);
  ordered.submit(Append(p_, 1));
  ordered.submit([&](sycl::handler& cgh) { cgh.host_task([&] { seen.push_back(p_[0]); }); });
  const sycl::event last = ordered.submit(Append(p_, 2));
  EXPECT_EQ(ordered.ext_oneapi_get_last_event(), last);
  graph_.end_recording();
  ordered.wait();
  EXPECT_THAT(data_.Read(), Each(0));

  // The queue is out of order, but the runs of one graph are not.
  const auto executable = graph_.finalize();
  for (int run = 0; run < 3; ++run) queue_.ext_oneapi_graph(executable);
  EXPECT_THAT(data_.Read(), Each(121212));
  EXPECT_THAT(seen, ElementsAre(1, 121, 12121));
}

TEST_F(Graph, FollowsEdgesAgainstTheOrderOfAdding) {
  const node third = graph_.add(Append(p_, 3));
  const node first = graph_.add(Append(p_, 1));
  const node second = graph_.add(Append(p_, 2), {property::node::depends_on(first)});
  graph_.make_edge(second, third);
  const node join = graph_.add({property::node::depends_on_all_leaves()});
  EXPECT_THAT(graph_.get_root_nodes(), ElementsAre(first));
  EXPECT_THAT(join.get_predecessors(), ElementsAre(third));
  EXPECT_THAT(first.get_successors(), ElementsAre(second));
  experimental::execute_graph(queue_, graph_.finalize());
  EXPECT_THAT(data_.Read(), Each(123));

  const std::string path = testing::TempDir() + "graph.dot";
  graph_.print_graph(path, true);
  std::ifstream file(path);
  EXPECT_THAT(std::string(std::istreambuf_iterator<char>(file), {}), testing::HasSubstr("2 -> 0"));
  EXPECT_THAT([&] { graph_.print_graph("graph.png"); }, Invalid(".dot"));
}

TEST_F(Graph, EventsAndBarriersGiveEdgesAndDrawInOtherQueues) {
  sycl::queue other;
  std::vector<int> copy(kCount);
  graph_.begin_recording(queue_);
  const sycl::event filled = queue_.fill(p_, 7, 2);
  queue_.memset(p_ + 2, 0, 2 * sizeof(int));
  const sycl::event barrier = queue_.ext_oneapi_submit_barrier();
  const sycl::event appended = queue_.submit(Append(p_, 1));
  other.copy(p_, copy.data(), kCount, appended);
  EXPECT_EQ(other.ext_oneapi_get_state(), queue_state::recording);
  graph_.end_recording();
  EXPECT_EQ(other.ext_oneapi_get_state(), queue_state::executing);

  std::vector<node_type> types;
  for (const node& each : graph_.get_nodes()) types.push_back(each.get_type());
  EXPECT_THAT(types,
              ElementsAre(node_type::memfill, node_type::memset, node_type::ext_oneapi_barrier,
                          node_type::kernel, node_type::memcpy));
  EXPECT_EQ(node::get_node_from_event(barrier).get_predecessors().size(), 2);
  EXPECT_THAT(node::get_node_from_event(filled).get_predecessors(), IsEmpty());
  queue_.ext_oneapi_graph(graph_.finalize()).wait();
  EXPECT_THAT(copy, ElementsAre(71, 71, 1, 1));
}

TEST_F(Graph, AccessorsGiveEdgesAndReductionsStartAfreshEachRun) {
  constexpr int kItems = 1000;
  sycl::buffer<int> values(kItems);
  graph_.begin_recording(queue_);
  queue_.submit([&](sycl::handler& cgh) {
    const sycl::accessor all(values, cgh);
    cgh.parallel_for(kItems, [=](sycl::id<1> i) { all[i] *= 2; });
  });
  for (int* total : {p_, p_ + 1}) {
    queue_.submit([&](sycl::handler& cgh) {
      const sycl::accessor all(values, cgh, sycl::read_only);
      cgh.parallel_for(kItems, sycl::reduction(total, sycl::plus<>()),
                       [=](sycl::id<1> i, auto& sum) { sum += all[i]; });
    });
  }
  EXPECT_THAT([&] { values.get_host_access(); }, Invalid("recording"));
  graph_.end_recording();
  const std::vector<node> nodes = graph_.get_nodes();
  EXPECT_THAT(nodes[0].get_successors(), ElementsAre(nodes[1], nodes[2]));
  EXPECT_THAT(nodes[1].get_successors(), IsEmpty());

  const auto executable = graph_.finalize();
  int expected = 0;
  for (const int first : {1, 50}) {
    {
      const sycl::host_accessor host(values);
      std::iota(host.begin(), host.end(), first);
      expected += 2 * std::accumulate(host.begin(), host.end(), 0);
    }
    queue_.ext_oneapi_graph(executable);
    EXPECT_EQ(values.get_host_access()[1], 2 * (first + 1));
  }
  EXPECT_THAT(data_.Read(), ElementsAre(expected, expected, 0, 0));
}

TEST_F(Graph, ASubGraphKeepsWhatItWasWhenAdded) {
  command_graph child(queue_.get_context(), queue_.get_device());
  node inner = child.add(Append(p_, 2));
  auto part = child.finalize({property::graph::updatable()});
  const auto run_part = [&](sycl::handler& cgh) { cgh.ext_oneapi_graph(part); };
  graph_.add(run_part);
  graph_.add(Append(p_, 1), {property::node::depends_on_all_leaves()});
  EXPECT_EQ(graph_.add(run_part, {property::node::depends_on_all_leaves()}).get_type(),
            node_type::subgraph);
  inner.update_range(sycl::range<1>(1));
  part.update(inner);
  queue_.ext_oneapi_graph(part, queue_.ext_oneapi_graph(graph_.finalize()));
  EXPECT_THAT(data_.Read(), ElementsAre(2122, 212, 212, 212));
}

TEST_F(Graph, AWholeUpdateReplacesTheArgumentsOfLaterRuns) {
  const auto record = [&](int digit, size_t nodes) {
    command_graph graph(queue_);
    while (nodes-- != 0) graph.add(Append(p_, digit), {property::node::depends_on_all_leaves()});
    return graph;
  };
  auto executable = record(1, 2).finalize(property::graph::updatable{});
  queue_.ext_oneapi_graph(executable);
  executable.update(record(2, 2));
  EXPECT_THAT([&] { executable.update(record(3, 1)); }, Invalid("nodes"));
  graph_.add(Append(p_, 4));
  graph_.add(Append(p_, 4));
  EXPECT_THAT([&] { executable.update(graph_); }, Invalid("edges"));
  EXPECT_THAT([&] { executable.update(graph_.get_nodes()); }, Invalid("not part"));
  EXPECT_THAT([&] { graph_.finalize().update(graph_); }, Invalid("updatable"));
  queue_.ext_oneapi_graph(executable);
  EXPECT_THAT(data_.Read(), Each(1122));
}

TEST_F(Graph, NodeUpdatesChangeRangesAndChooseAmongCommandGroups) {
  const auto flat = [p = p_](sycl::handler& cgh) {
    cgh.parallel_for(sycl::range<2>(0, 1), [=](sycl::item<2> item) {
      p[item.get_linear_id()] = static_cast<int>(10 * item.get_range(0) + item.get_range(1));
    });
  };
  const auto grouped = [p = p_](sycl::handler& cgh) {
    cgh.parallel_for(sycl::nd_range<1>(1, 1), [=](sycl::nd_item<1> item) {
      p[item.get_global_id(0)] = static_cast<int>(item.get_local_id(0));
    });
  };
  experimental::dynamic_command_group choice(graph_, {flat, grouped});
  node changing = graph_.add(choice);
  auto executable = graph_.finalize({property::graph::updatable()});
  const auto run = [&] {
    queue_.ext_oneapi_graph(executable);
    return data_.Read();
  };
  changing.update_range(sycl::range<2>(1, 3));
  EXPECT_THAT(run(), Each(0));
  executable.update(changing);
  EXPECT_THAT(run(), ElementsAre(13, 13, 13, 0));

  choice.set_active_index(1);
  changing.update_nd_range(sycl::nd_range<1>(4, 2));
  executable.update(changing);
  EXPECT_THAT(run(), ElementsAre(0, 1, 0, 1));
  EXPECT_THAT([&] { changing.update_range(sycl::range<2>(1, 1)); }, Invalid("dimensions"));
  EXPECT_THAT([&] { changing.update_nd_range(sycl::nd_range<1>(4, 3)); },
              ThrowsSycl(sycl::errc::nd_range, "multiple"));
  EXPECT_THAT([&] { choice.set_active_index(2); }, Invalid("set_active_index"));
}

TEST_F(Graph, OwnsWhatItAllocates) {
  sycl::queue ordered(sycl::property::queue::in_order{});
  graph_.begin_recording(ordered);
  auto* const temporary = static_cast<int*>(
      experimental::async_malloc(ordered, sycl::usm::alloc::device, kCount * sizeof(int)));
  ordered.copy(p_, temporary, kCount);
  ordered.submit(Append(temporary, 5));
  ordered.copy(temporary, p_, kCount);
  experimental::async_free(ordered, temporary);
  EXPECT_THAT([&] { experimental::async_free(ordered, temporary); }, Invalid("only once"));
  graph_.end_recording(ordered);

  auto executable = graph_.finalize({property::graph::updatable()});
  EXPECT_EQ(executable.get_required_mem_size(), kCount * sizeof(int));
  EXPECT_THAT([&] { graph_.finalize(); }, Invalid("only one"));
  EXPECT_THAT([&] { executable.update(graph_); }, Invalid("not async_malloc"));
  queue_.ext_oneapi_graph(executable);
  queue_.ext_oneapi_graph(executable);
  EXPECT_THAT(data_.Read(), Each(55));
}

TEST_F(Graph, ItsEventSpansAllItsNodes) {
  using namespace sycl::info::event_profiling;  // NOLINT(google-build-using-namespace)
  constexpr std::chrono::nanoseconds kPause = std::chrono::milliseconds(5);
  graph_.add(
      [&](sycl::handler& cgh) { cgh.host_task([=] { std::this_thread::sleep_for(kPause); }); });
  sycl::queue timed(sycl::property::queue::enable_profiling{});
  const sycl::event run =
      timed.ext_oneapi_graph(graph_.finalize({property::graph::enable_profiling()}));
  EXPECT_GE(run.get_profiling_info<command_end>() - run.get_profiling_info<command_start>(),
            kPause.count());
}

TEST_F(Graph, RefusesWhatRecordingCannotDo) {
  const sycl::event outside = queue_.submit(Append(p_, 1));
  command_graph other(queue_);
  graph_.begin_recording(queue_);
  sycl::event recorded = queue_.submit(Append(p_, 2));
  EXPECT_THAT([&] { queue_.wait(); }, Invalid("wait"));
  EXPECT_THAT([&] { recorded.wait(); }, Invalid("waited"));
  EXPECT_THAT([&] { recorded.get_info<sycl::info::event::command_execution_status>(); },
              Invalid("status"));
  EXPECT_THAT([&] { queue_.fill(p_, 0, 1, outside); }, Invalid("outside"));
  EXPECT_THAT([&] { queue_.ext_oneapi_fill2d(p_, 2, 0, 1, 2); }, Invalid("memcpy2d"));
  EXPECT_THAT([&] { graph_.add(); }, Invalid("records"));
  EXPECT_THAT([&] { other.begin_recording(queue_); }, Invalid("already"));
  EXPECT_THAT([&] { other.end_recording(queue_); }, Invalid("another graph"));
  EXPECT_THAT([&] { other.add([&](sycl::handler& cgh) { cgh.depends_on(recorded); }); },
              Invalid("another graph"));
  graph_.end_recording();
  EXPECT_THAT([&] { queue_.fill(p_, 0, 1, recorded); }, Invalid("ended"));
  EXPECT_THAT([&] { queue_.ext_oneapi_get_graph(); }, Invalid("recording"));
  EXPECT_EQ(graph_.get_nodes().size(), 1);

  std::optional<node> survivor;
  {
    command_graph brief(queue_);
    survivor = brief.add();
    brief.begin_recording(queue_);
  }
  EXPECT_EQ(queue_.ext_oneapi_get_state(), queue_state::executing);
  EXPECT_THAT(data_.Read(), Each(1));
}

TEST_F(Graph, RefusesBadEdgesBuffersAndQueues) {
  command_graph other(queue_, {property::graph::no_cycle_check()});
  const node a = graph_.add();
  const node b = graph_.add({property::node::depends_on(a)});
  const node foreign = other.add();
  EXPECT_THAT([&] { graph_.make_edge(b, a); }, Invalid("cycle"));
  EXPECT_THAT([&] { graph_.make_edge(a, a); }, Invalid("same node"));
  EXPECT_THAT([&] { graph_.make_edge(a, foreign); }, Invalid("another graph"));
  other.make_edge(other.add({property::node::depends_on(foreign)}), foreign);
  EXPECT_THAT([&] { other.finalize(); }, Invalid("cycle"));
  EXPECT_THAT([&] { graph_.add([](sycl::handler& cgh) { cgh.ext_oneapi_barrier(); }); },
              Invalid("barrier"));

  int host = 0;
  sycl::buffer<int> buffer(&host, 1);
  const auto clear = [&](sycl::handler& cgh) { cgh.fill(sycl::accessor(buffer, cgh), 0); };
  EXPECT_THAT([&] { other.add(clear); }, Invalid("assume_buffer_outlives_graph"));
  EXPECT_THAT([&] { graph_.add(clear); }, Invalid("write back"));

  sycl::queue apart(sycl::context(queue_.get_device()), queue_.get_device());
  EXPECT_THAT([&] { graph_.begin_recording(apart); }, Invalid("context"));
  EXPECT_THAT([&] { apart.ext_oneapi_graph(graph_.finalize()); }, Invalid("context"));
}

}  // namespace
}  // namespace syclemu::tests
