#pragma once

#include <memory>

#include "runtime/backend/event.h"

namespace syclemu::runtime {

// An event that host code completes. What depends on it waits until it is opened.
class Gate : public backend::Event {
 public:
  Gate() : Event(nullptr, /*work=*/false) {}

  static std::shared_ptr<Gate> Closed() {
    auto gate = std::make_shared<Gate>();
    Schedule(gate, {});
    return gate;
  }

  // Call exactly once.
  void Open() { Complete(); }

 private:
  void OnReady() override {}
};

}  // namespace syclemu::runtime
