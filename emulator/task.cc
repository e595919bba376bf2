#include "emulator/task.h"

#include <utility>
#include <variant>

#include "emulator/transfer.h"

namespace syclemu::emulator {

Task::Task(backend::Command command, const Machine& machine, Dispatcher& dispatcher,
           const backend::QueueOptions& options)
    : Job(dispatcher, options.errors),
      command_(std::move(command)),
      machine_(machine),
      profiling_(options.profiling) {
  if (profiling_) times_.submitted = backend::Now();
}

void Task::Run() {
  MarkRunning();
  if (profiling_) times_.started = backend::Now();
  const std::exception_ptr error = Execute();
  if (profiling_) times_.ended = backend::Now();
  command_ = backend::Marker{};  // The event may be kept for long, and the closure should not be.
  Complete(error);
}

std::exception_ptr Task::Execute() try {
  if (const auto* launch = std::get_if<backend::Launch>(&command_)) {
    return KernelRun(*launch, machine_, ordinal()).Run();
  }
  if (const auto* copy = std::get_if<backend::Copy>(&command_)) Transfer(*copy, machine_.threads);
  if (const auto* fill = std::get_if<backend::Fill>(&command_)) Transfer(*fill, machine_.threads);
  return nullptr;
} catch (...) {
  return std::current_exception();
}

}  // namespace syclemu::emulator
