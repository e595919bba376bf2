#include "emulator/checks/order/timeline.h"

#include <algorithm>
#include <utility>

#include "emulator/executor/launch/kernel_report.h"
#include "runtime/backend/immortal.h"
#include "runtime/backend/kernel_name.h"

namespace syclemu::emulator::checks {

std::string CommandInfo::Name() const {
  return noun != nullptr ? noun : "kernel " + backend::KernelName(*launch.kernel);
}

std::string CommandInfo::NameWithItem(uint32_t item) const {
  return noun != nullptr ? noun : ItemName(launch, item) + " of " + Name();
}

Timeline& Timeline::Get() { return backend::Immortal<Timeline>(); }

Timeline::Node* Timeline::Find(uint32_t id) {
  const auto found = nodes_.find(id);
  return found == nodes_.end() ? nullptr : &found->second;
}

uint32_t Timeline::Add(std::optional<CommandInfo> command,
                       std::span<const backend::EventPtr> dependencies) {
  const uint32_t id = ++clock_;
  Node& node = nodes_[id];
  node.command = std::move(command);
  node.after = node.chain = id;
  for (const backend::EventPtr& event : dependencies) {
    Node* const dependency = Find(event->observer_id());
    if (dependency == nullptr) continue;
    node.dependencies.push_back(event->observer_id());
    if (node.chain == id && std::exchange(dependency->ends_chain, false)) {
      node.chain = dependency->chain;
    }
  }
  return id;
}

uint32_t Timeline::AddCommand(CommandInfo info, std::span<const backend::EventPtr> dependencies) {
  const std::lock_guard lock(mutex_);
  const uint32_t id = Add(std::move(info), dependencies);
  unfinished_.insert(id);
  ++unfinished_count_;
  ++unseen_count_;
  return id;
}

uint32_t Timeline::Start(uint32_t id) {
  const std::lock_guard lock(mutex_);
  Node& node = nodes_.at(id);
  for (const uint32_t dependency : node.dependencies) {
    if (const Node* earlier = Find(dependency)) node.after = std::max(node.after, earlier->after);
  }
  return node.after;
}

void Timeline::Finish(uint32_t id) {
  const std::lock_guard lock(mutex_);
  unfinished_.erase(id);
  --unfinished_count_;
}

bool Timeline::Precedes(uint32_t earlier, uint32_t later) {
  const std::lock_guard lock(mutex_);
  const Node* const wanted = Find(earlier);
  Node& start = nodes_.at(later);
  if (wanted == nullptr || wanted->seen_at < start.after) return true;

  std::set<uint32_t> visited;
  for (std::vector<uint32_t> pending = {later}; !pending.empty();) {
    const uint32_t id = pending.back();
    pending.pop_back();
    const Node* const node = Find(id);
    if (id < earlier || node == nullptr || !visited.insert(id).second) continue;
    if (node->chain == wanted->chain || std::ranges::count(node->known_ancestors, earlier) != 0) {
      if (start.known_ancestors.size() < 16) start.known_ancestors.push_back(earlier);
      return true;
    }
    pending.insert(pending.end(), node->dependencies.begin(), node->dependencies.end());
  }
  return false;
}

bool Timeline::IsSeen(uint32_t id) {
  const std::lock_guard lock(mutex_);
  const Node* const node = Find(id);
  return node == nullptr || node->seen_at != kNever;
}

std::optional<CommandInfo> Timeline::Describe(uint32_t id) {
  const std::lock_guard lock(mutex_);
  const Node* const node = Find(id);
  return node == nullptr ? std::nullopt : node->command;
}

void Timeline::MarkReleased(uint32_t id) {
  const std::lock_guard lock(mutex_);
  nodes_.at(id).released = true;
}

bool Timeline::HasReleased(uint32_t id) {
  const std::lock_guard lock(mutex_);
  const Node* const node = Find(id);
  return node == nullptr || node->released;
}

// To know that an event is complete is to know it of all that it depends on.
void Timeline::MarkSeen(std::vector<uint32_t> ids) {
  while (!ids.empty()) {
    const uint32_t id = ids.back();
    ids.pop_back();
    Node* const node = Find(id);
    if (node == nullptr || node->seen_at != kNever) continue;
    node->seen_at = Now();
    seen_.emplace(node->seen_at, id);
    if (node->command) --unseen_count_;
    ids.insert(ids.end(), node->dependencies.begin(), node->dependencies.end());
  }
  Forget();
}

void Timeline::Forget() {
  const uint32_t oldest = unfinished_.empty() ? kNever : *unfinished_.begin();
  for (; !seen_.empty() && seen_.begin()->first < oldest; seen_.erase(seen_.begin())) {
    nodes_.erase(seen_.begin()->second);
  }
}

void Timeline::ForgetKernelsOf(const backend::Library& library) {
  const std::lock_guard lock(mutex_);
  for (auto& [id, node] : nodes_) {
    if (node.command && library.Contains(node.command->launch.kernel)) {
      node.command->noun = "a kernel of an unloaded library";
    }
  }
}

uint32_t Timeline::OnScheduled(std::span<const backend::EventPtr> dependencies) {
  const std::lock_guard lock(mutex_);
  return Add(std::nullopt, dependencies);
}

// A host task is the host, and it knows that its dependencies are complete.
void Timeline::OnRunning(uint32_t id) {
  const std::lock_guard lock(mutex_);
  const Node* const node = Find(id);
  if (node != nullptr && !node->command) MarkSeen(node->dependencies);
}

// What the host did before it completed an event happens before that event's dependents.
void Timeline::OnCompleting(uint32_t id) {
  const std::lock_guard lock(mutex_);
  Node* const node = Find(id);
  if (node == nullptr || node->command) return;
  node->after = ++clock_;
  MarkSeen({id});
}

void Timeline::OnSeenComplete(uint32_t id) {
  const std::lock_guard lock(mutex_);
  MarkSeen({id});
}

}  // namespace syclemu::emulator::checks
