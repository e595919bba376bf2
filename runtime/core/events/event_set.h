#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "runtime/backend/event.h"

namespace syclemu::runtime {

// Events from oldest to newest. It forgets complete ones in amortised constant time.
class EventSet {
 public:
  void Add(backend::EventPtr event) {
    if (events_.size() >= prune_at_) Prune();
    events_.push_back(std::move(event));
  }

  void Prune() {
    std::erase_if(events_, [](const backend::EventPtr& event) { return event->complete(); });
    prune_at_ = 2 * events_.size() + kSlack;
    if (events_.capacity() > 4 * prune_at_) events_.shrink_to_fit();
  }

  void Clear() {
    events_.clear();
    Prune();
  }

  void AppendTo(std::vector<backend::EventPtr>& list) const {
    list.insert(list.end(), events_.begin(), events_.end());
  }

 private:
  static constexpr size_t kSlack = 8;

  std::vector<backend::EventPtr> events_;
  size_t prune_at_ = kSlack;
};

// Newest first: waiting for that one usually runs the rest.
inline void WaitForAll(const std::vector<backend::EventPtr>& events) {
  for (auto event = events.rbegin(); event != events.rend(); ++event) (*event)->Wait();
}

}  // namespace syclemu::runtime
