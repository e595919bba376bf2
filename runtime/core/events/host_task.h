// Runs host code in the graph of events, on threads that run nothing else.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "runtime/backend/event.h"
#include "runtime/core/events/event_source.h"

namespace syclemu::runtime {

struct HostWork {
  std::function<void()> run;  // Destroyed before the event completes.
  // Destroyed after it, for whatever waits for this very task as it dies, as a buffer does.
  std::shared_ptr<const void> keep_until_complete = nullptr;
};

// A task that blocks never keeps another from starting.
backend::EventPtr ScheduleHostTask(HostWork work, std::shared_ptr<EventSource> source,
                                   std::span<const backend::EventPtr> dependencies);

}  // namespace syclemu::runtime
