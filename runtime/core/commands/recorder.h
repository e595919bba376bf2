// What queues and command groups know of graphs, which runtime/graph implements.
#pragma once

#include "runtime/backend/event.h"

namespace syclemu::runtime {

class CommandGroup;
class Queue;

// Takes a queue's command groups in place of the device.
class Recorder {
 public:
  virtual ~Recorder() = default;

  // The group is closed. Gives a RecordedEvent.
  virtual backend::EventPtr Record(CommandGroup& group) = 0;
  // The RecordedEvent of the queue's last command, or null.
  virtual backend::EventPtr LastEventOf(const Queue& queue) = 0;
};

// Stands for a node of a graph. It is never scheduled, and its EventSource says `recorded()`.
class RecordedEvent : public backend::Event {
 public:
  using Event::Event;

  // Makes a group that depends on this event a part of the same graph, or throws errc::invalid.
  virtual void Capture(CommandGroup& group) const = 0;

 private:
  void OnReady() override {}
};

// An executable graph, as the action of a command group.
class Replayable {
 public:
  virtual ~Replayable() = default;

  // Submits every node after `start`, and gives an event that completes after all of them.
  virtual backend::EventPtr Replay(Queue& queue, const backend::EventPtr& start) = 0;
};

}  // namespace syclemu::runtime
