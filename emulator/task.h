// A command on an emulated device.
#pragma once

#include <cstdint>
#include <exception>
#include <span>

#include "emulator/dispatcher.h"
#include "emulator/executor/kernel_run.h"
#include "runtime/backend/backend.h"

namespace syclemu::emulator {

class Task final : public Dispatcher::Job {
 public:
  Task(backend::Command command, const Machine& machine, Dispatcher& dispatcher,
       const backend::QueueOptions& options, std::span<const backend::EventPtr> dependencies);

 private:
  void Run() override;
  std::exception_ptr Execute(LaunchObserver* observer);

  backend::Command command_;
  const Machine& machine_;
  const bool profiling_;
};

}  // namespace syclemu::emulator
