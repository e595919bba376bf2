#include "emulator/emulator.h"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <string>
#include <utility>
#include <vector>

#include "emulator/checks/checks.h"
#include "emulator/cpu_quota.h"
#include "emulator/dispatcher.h"
#include "emulator/executor/launch/kernel_run.h"
#include "emulator/executor/launch/local_memory.h"
#include "emulator/executor/support/threads.h"
#include "emulator/host_deadlock.h"
#include "emulator/memory.h"
#include "emulator/profile.h"
#include "emulator/report/reporter.h"
#include "emulator/task.h"
#include "emulator/virtual_memory.h"
#include "runtime/backend/error.h"

namespace syclemu::emulator {
namespace {

void NoteUncheckedDoubles(const backend::Command& command) {
  static std::atomic<bool> noted = false;
  const auto* const launch = std::get_if<backend::Launch>(&command);
  if (launch == nullptr || launch->kernel->needs != nullptr || noted.exchange(true)) return;
  std::fputs(
      "syclemu: note: this device has no fp64, but a kernel from the library route is not "
      "checked for double\n",
      stderr);
}

class Queue final : public backend::Queue {
 public:
  Queue(const Machine& machine, Dispatcher& dispatcher, backend::QueueOptions options)
      : machine_(machine), dispatcher_(dispatcher), options_(std::move(options)) {}

  backend::EventPtr Submit(backend::Command command,
                           std::span<const backend::EventPtr> dependencies) override {
    CheckBounds(command);
    if (!machine_.description.fp64) NoteUncheckedDoubles(command);
    backend::EventPtr task =
        std::make_shared<Task>(std::move(command), machine_, dispatcher_, options_, dependencies);
    backend::Event::Schedule(task, dependencies);
    return task;
  }

 private:
  const Machine& machine_;
  Dispatcher& dispatcher_;
  const backend::QueueOptions options_;
};

class Device final : public backend::Device {
 public:
  Device(Machine machine, Dispatcher& dispatcher)
      : machine_(std::move(machine)), memory_(machine_.description), dispatcher_(dispatcher) {}

  const backend::DeviceDescription& description() const override { return machine_.description; }
  bool SharesHostMemory() const override { return !checks::Enabled(); }
  bool RunsLibraryCalls() const override { return true; }
  size_t PlaceLocalAccessor(size_t index, size_t packed) const override {
    return packed + LocalMemory::GapsBefore(index);
  }

  void* Allocate(const backend::Allocation& request) override { return memory_.Allocate(request); }
  void NoteFreedByProgram(const void* address) override { MarkFreed(address); }
  void NoteBufferHostData(const backend::BufferHostData& data) override {
    checks::NoteBufferHostData(data);
  }
  void Free(void* address, const backend::Allocation& request) override {
    memory_.Free(address, request);
  }

  backend::VirtualMemory* virtual_memory() override { return &virtual_memory_; }

  std::unique_ptr<backend::Queue> CreateQueue(backend::QueueOptions options) override {
    return std::make_unique<Queue>(machine_, dispatcher_, std::move(options));
  }

 private:
  const Machine machine_;
  Memory memory_;
  VirtualMemory virtual_memory_{memory_};
  Dispatcher& dispatcher_;
};

void ChooseSubGroupSize(uint32_t size, backend::DeviceDescription& device) {
  if (std::ranges::count(device.sub_group_sizes, size) != 0) {
    device.default_sub_group_size = size;
    return;
  }
  std::string sizes;
  for (const uint32_t offered : device.sub_group_sizes) {
    sizes += (sizes.empty() ? "" : ", ") + std::to_string(offered);
  }
  throw backend::Error(backend::Error::Code::kInvalid,
                       "SYCLEMU_SUB_GROUP_SIZE=" + std::to_string(size) + ": the sizes of " +
                           device.name + " are " + sizes + ".");
}

class Backend final : public backend::Backend {
 public:
  explicit Backend(const Settings& settings)
      : threads_(settings.threads != 0 ? settings.threads : std::min(CoreCount(), CpuQuota())),
        dispatcher_(threads_, settings.schedule) {
    PrepareThreads(threads_);
    for (const std::string& profile : settings.devices) {
      for (backend::DeviceDescription& device : LoadProfiles(profile)) {
        if (settings.sub_group_size != 0) ChooseSubGroupSize(settings.sub_group_size, device);
        PlaceInSlot(devices_.size(), device);
        devices_.push_back(
            std::make_unique<Device>(Machine{std::move(device), threads_, settings.stack_bytes,
                                             settings.schedule, settings.executor},
                                     dispatcher_));
      }
    }
  }

  // Programs look for "Level-Zero" to learn what kind of GPU they have.
  std::string name() const override { return "syclemu, emulating Level-Zero"; }
  std::string version() const override { return "1.0"; }

  std::vector<backend::Device*> devices() override {
    std::vector<backend::Device*> devices(devices_.size());
    std::ranges::transform(devices_, devices.begin(), &std::unique_ptr<Device>::get);
    return devices;
  }

 private:
  const uint32_t threads_;
  Dispatcher dispatcher_;
  std::vector<std::unique_ptr<Device>> devices_;
};

}  // namespace

std::unique_ptr<backend::Backend> Open() { return OpenWith(ProcessSettings()); }

std::unique_ptr<backend::Backend> OpenWith(const Settings& settings) {
  OpenReportFiles();
  checks::StartIfCompiledIn();
  backend::Event::SetBlockedWaitHandler(OnBlockedWait);
  return std::make_unique<Backend>(settings);
}

}  // namespace syclemu::emulator
