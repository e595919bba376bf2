#include "emulator/task.h"

#include <utility>
#include <variant>

#include "emulator/checks/checks.h"
#include "emulator/executor/support/float_mode.h"
#include "emulator/library_call.h"
#include "emulator/poisoning.h"
#include "emulator/transfer.h"
#include "runtime/backend/libraries.h"

namespace syclemu::emulator {

Task::Task(backend::Command command, const Machine& machine, Dispatcher& dispatcher,
           const backend::QueueOptions& options, std::span<const backend::EventPtr> dependencies)
    : Job(dispatcher, options.errors),
      command_(std::move(command)),
      machine_(machine),
      profiling_(options.profiling) {
  if (const auto* launch = std::get_if<backend::Launch>(&command_)) kernel_ = launch->kernel;
  if (profiling_) times_.submitted = backend::Now();
  if (std::holds_alternative<backend::LibraryCall>(command_)) submitted_at_ = Place::Of({});
  if (checks::Enabled()) observer_id_ = checks::Submit(command_, options.context, dependencies);
}

// Any other command may use the library's variables.
bool Task::MayUse(const backend::Library& library) const {
  return kernel_ == nullptr || library.Contains(kernel_);
}

void Task::Run() {
  MarkRunning();
  if (profiling_) times_.started = backend::Now();
  std::exception_ptr error;
  if (observer_id_ == 0) {
    error = Execute(nullptr);
  } else {
    checks::Run(observer_id_, command_, machine_,
                [&](LaunchObserver* observer) { error = Execute(observer); });
  }
  if (profiling_) times_.ended = backend::Now();
  command_ = backend::Marker{};  // The event may be kept for long, and the closure should not be.
  Complete(error);
}

std::exception_ptr Task::Execute(LaunchObserver* observer) try {
  const GpuFloatMode float_mode;
  const PoisonSettled poison(command_);
  if (const auto* launch = std::get_if<backend::Launch>(&command_)) {
    return KernelRun(*launch, machine_, serial(), observer).Run();
  }
  if (const auto* copy = std::get_if<backend::Copy>(&command_)) Transfer(*copy, machine_.threads);
  if (const auto* fill = std::get_if<backend::Fill>(&command_)) Transfer(*fill, machine_.threads);
  if (const auto* call = std::get_if<backend::LibraryCall>(&command_)) {
    RunLibraryCall(*call, *submitted_at_, machine_.threads);
  }
  return nullptr;
} catch (...) {
  return std::current_exception();
}

}  // namespace syclemu::emulator
