// How a queue's command groups become nodes.
#include <algorithm>
#include <string>
#include <utility>

#include "runtime/graph/graph.h"

namespace syclemu::graph {
namespace {

constexpr const char* kOutsideRecording = "an event of a graph was used after its recording ended";

class NodeEvent final : public runtime::RecordedEvent {
 public:
  NodeEvent(std::shared_ptr<runtime::EventSource> source, const NodePtr& node)
      : RecordedEvent(std::move(source), /*work=*/false), node_(node) {}

  NodePtr node() const { return node_.lock(); }

  void Capture(runtime::CommandGroup& group) const override {
    const NodePtr recorded = node();
    if (recorded == nullptr) Refuse(kOutsideRecording);
    recorded->graph.Capture(group);
  }

 private:
  const std::weak_ptr<Node> node_;
};

}  // namespace

NodePtr Graph::NodeOf(const backend::Event& event) {
  const auto* const recorded = dynamic_cast<const NodeEvent*>(&event);
  return recorded != nullptr ? recorded->node() : nullptr;
}

void Graph::CheckNotRecording(const char* function) const {
  if (std::ranges::all_of(recording_, [](const auto& queue) { return queue.expired(); })) return;
  Refuse(std::string(function) + " cannot be called while a queue records to the graph");
}

void Graph::Attach(const std::shared_ptr<runtime::Queue>& queue) {
  if (queue->context() != context_ || &queue->device() != &device_) {
    Refuse("a queue can record only to a graph of its own context and device");
  }
  if (!queue->BeginRecording(shared_from_this())) Refuse("the queue is already recording");
  recording_.push_back(queue);
}

void Graph::BeginRecording(const std::shared_ptr<runtime::Queue>& queue) {
  const std::lock_guard lock(mutex_);
  Attach(queue);
}

void Graph::EndRecording(runtime::Queue& queue) {
  const std::lock_guard lock(mutex_);
  const std::shared_ptr<Recorder> current = queue.recorder();
  if (current == nullptr) return;
  if (current.get() != this) Refuse("end_recording got a queue that records to another graph");
  queue.EndRecording();
  std::erase_if(recording_, [&queue](const std::weak_ptr<runtime::Queue>& other) {
    return other.expired() || other.lock().get() == &queue;
  });
  if (recording_.empty()) ReleaseBuffers();
}

void Graph::EndRecording() {
  const std::lock_guard lock(mutex_);
  for (const auto& weak : std::exchange(recording_, {})) {
    if (const std::shared_ptr<runtime::Queue> queue = weak.lock()) queue->EndRecording();
  }
  ReleaseBuffers();
}

void Graph::ReleaseBuffers() {
  for (const auto& buffer : std::exchange(recorded_buffers_, {})) --buffer->storage().recordings;
}

void Graph::Capture(runtime::CommandGroup& group) {
  if (group.recorder.get() == this) return;
  if (group.recorder != nullptr) Refuse("a node cannot depend on an event of another graph");
  const std::lock_guard lock(mutex_);
  if (recording_.empty()) Refuse(kOutsideRecording);
  if (group.queue().recorder().get() != this) Attach(group.queue().shared_from_this());
  group.recorder = shared_from_this();
}

std::vector<NodePtr> Graph::DependenciesOf(const runtime::CommandGroup& group) const {
  std::vector<NodePtr> nodes;
  for (const backend::EventPtr& event : group.dependencies) {
    if (NodePtr node = NodeOf(*event)) {
      nodes.push_back(std::move(node));
    } else if (runtime::EventSource::Of(*event) != nullptr) {  // Not a default-constructed event.
      Refuse("a node cannot depend on an event from outside the graph");
    }
  }
  return nodes;
}

backend::EventPtr Graph::Record(runtime::CommandGroup& group) {
  using Barrier = runtime::CommandGroup::Barrier;
  const std::vector<NodePtr> dependencies = DependenciesOf(group);
  const std::shared_ptr<Alternatives> choice = Choice({Command::From(group)});

  const std::lock_guard lock(mutex_);
  QueueOrder& order = queue_orders_[group.queue().weak_from_this()];
  std::set<size_t> predecessors = NumbersOf(dependencies);
  predecessors.insert(order.barrier.begin(), order.barrier.end());
  if (group.barrier == Barrier::kAfterAll) {
    predecessors.insert(order.unordered.begin(), order.unordered.end());
  }
  const size_t number = Append(choice, std::move(predecessors));

  if (group.barrier == Barrier::kAfterAll) order.unordered.clear();
  if (group.queue().in_order() || group.barrier != Barrier::kNone) {
    order.barrier = {number};
  } else {
    order.unordered.insert(number);
  }
  return order.last_event = std::make_shared<NodeEvent>(event_source_, Pointer(number));
}

backend::EventPtr Graph::LastEventOf(const runtime::Queue& queue) {
  const std::lock_guard lock(mutex_);
  return queue_orders_[queue.weak_from_this()].last_event;
}

}  // namespace syclemu::graph
