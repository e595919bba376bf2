// A command on an emulated device.
#pragma once

#include <cstdint>
#include <exception>
#include <optional>
#include <span>

#include "emulator/dispatcher.h"
#include "emulator/executor/launch/kernel_run.h"
#include "emulator/report/reporter.h"
#include "runtime/backend/backend.h"

namespace syclemu::emulator {

class Task final : public Dispatcher::Job {
 public:
  Task(backend::Command command, const Machine& machine, Dispatcher& dispatcher,
       const backend::QueueOptions& options, std::span<const backend::EventPtr> dependencies);

 private:
  void Run() override;
  bool MayUse(const backend::Library& library) const override;
  std::exception_ptr Execute(LaunchObserver* observer);

  backend::Command command_;
  const Machine& machine_;
  const bool profiling_;
  std::optional<Place> submitted_at_;  // Of a library call, whose operands show only as it runs.
  const backend::Kernel* kernel_ = nullptr;  // Of a launch. Unlike command_, it never changes.
};

}  // namespace syclemu::emulator
