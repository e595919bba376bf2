// Turns the signals that a faulty kernel raises into reports.
#pragma once

#include <cstddef>
#include <memory>

namespace syclemu::emulator {

// The first one installs the process's handlers, which pass on every signal from outside a kernel.
// Each gives the calling thread a stack to handle an overflow on, unless it has one.
class FaultHandlers {
 public:
  FaultHandlers();
  FaultHandlers(const FaultHandlers&) = delete;
  FaultHandlers& operator=(const FaultHandlers&) = delete;
  ~FaultHandlers();

 private:
  std::unique_ptr<std::byte[]> signal_stack_;
};

}  // namespace syclemu::emulator
