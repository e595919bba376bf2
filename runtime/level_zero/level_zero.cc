#include "runtime/level_zero/level_zero.h"

#include <cstdio>
#include <string>
#include <utility>
#include <vector>

#include "runtime/level_zero/api.h"
#include "runtime/level_zero/engine.h"
#include "runtime/level_zero/migration.h"

namespace syclemu::level_zero {
namespace {

class Queue : public backend::Queue {
 public:
  Queue(Engine& engine, backend::QueueOptions options)
      : engine_(engine), list_(engine.BorrowCommandList()), options_(std::move(options)) {}

  backend::EventPtr Submit(backend::Command command,
                           std::span<const backend::EventPtr> dependencies) override {
    return engine_.Submit(std::move(command), dependencies, list_, options_);
  }

  void* NativeHandle() override { return list_.get(); }

 private:
  Engine& engine_;
  const CommandList list_;
  const backend::QueueOptions options_;
};

class Device : public backend::Device {
 public:
  explicit Device(Gpu gpu) : engine_(std::move(gpu)) {}

  const backend::DeviceDescription& description() const override { return gpu().description; }
  bool SharesHostMemory() const override { return false; }
  void* NativeHandle() override { return gpu().device; }

  void* Allocate(const backend::Allocation& request) override {
    try {
      return AllocateOrThrow(request);
    } catch (const ResultError& error) {
      if (error.code() == backend::Error::Code::kMemoryAllocation ||
          error.result() == ze::Result::ERROR_UNSUPPORTED_SIZE ||
          error.result() == ze::Result::ERROR_UNSUPPORTED_ALIGNMENT) {
        return nullptr;
      }
      throw;
    }
  }

  void Free(void* address, const backend::Allocation& request) override {
    if (Migrates(request)) MigratingMemory::NoteFreed();
    try {
      Api().zeMemFree(gpu().context, address);
    } catch (const ResultError& error) {
      // Destructors call this, so nobody could catch an error. A driver that has shut down or lost
      // its device has no memory to take back.
      if (error.device_lost() || error.result() == ze::Result::ERROR_UNINITIALIZED) return;
      std::fprintf(stderr, "syclemu: %s\n", error.what());
    }
  }

  std::unique_ptr<backend::Queue> CreateQueue(backend::QueueOptions options) override {
    return std::make_unique<Queue>(engine_, std::move(options));
  }

  std::optional<backend::CompiledLimits> LimitsOf(const backend::Kernel& kernel) override {
    return engine_.kernels().Find(kernel).limits;
  }

 private:
  const Gpu& gpu() const { return engine_.gpu(); }

  bool Migrates(const backend::Allocation& request) const {
    return request.kind == backend::MemoryKind::kShared && gpu().migrates_shared_memory;
  }

  void* AllocateOrThrow(const backend::Allocation& request) const {
    const ze::HostMemoryDesc host{};
    const ze::DeviceMemoryDesc device{};
    void* address = nullptr;
    switch (request.kind) {
      case backend::MemoryKind::kHost:
        Api().zeMemAllocHost(gpu().context, &host, request.bytes, request.alignment, &address);
        break;
      case backend::MemoryKind::kDevice:
        Api().zeMemAllocDevice(gpu().context, &device, request.bytes, request.alignment,
                               gpu().device, &address);
        break;
      case backend::MemoryKind::kShared:
        Api().zeMemAllocShared(gpu().context, &device, &host, request.bytes, request.alignment,
                               gpu().device, &address);
        break;
    }
    if (Migrates(request)) MigratingMemory::NoteAllocated();
    return address;
  }

  Engine engine_;
};

// All SYCL contexts of the platform share one Level Zero context.
class Backend : public backend::Backend {
 public:
  Backend(ze::Driver driver, const std::vector<ze::Device>& gpus) : driver_(driver) {
    const ze::ContextDesc description{};
    Api().zeContextCreate(driver, &description, &context_);
    for (ze::Device gpu : gpus) {
      devices_.push_back(std::make_unique<Device>(DescribeGpu(driver, context_, gpu)));
    }
  }

  std::string name() const override { return "Intel(R) oneAPI Level-Zero"; }

  std::string version() const override {
    const uint32_t version = Query(Api().zeDriverGetApiVersion, driver_);
    return std::to_string(version >> 16) + "." + std::to_string(version & 0xffff);
  }

  std::vector<backend::Device*> devices() override {
    std::vector<backend::Device*> devices;
    devices.reserve(devices_.size());
    for (const auto& device : devices_) devices.push_back(device.get());
    return devices;
  }

  void* NativeHandle() override { return driver_; }
  void* NativeContext() override { return context_; }

 private:
  ze::Driver driver_;
  ze::Context context_ = nullptr;
  std::vector<std::unique_ptr<Device>> devices_;
};

}  // namespace

std::unique_ptr<backend::Backend> Open() {
  const auto& init = Api().zeInit;
  if (const ze::Result result = init.unchecked(ze::kInitGpuOnly); result != ze::Result::SUCCESS) {
    throw ResultError(init.name, result,
                      ": no driver found a GPU. Is Intel's compute runtime installed, and may this "
                      "user open /dev/dri/renderD*?");
  }
  for (ze::Driver driver : Enumerate<ze::Driver>(Api().zeDriverGet)) {
    std::vector<ze::Device> gpus = Enumerate<ze::Device>(Api().zeDeviceGet, driver);
    std::erase_if(gpus, [](ze::Device device) {
      return Query(Api().zeDeviceGetProperties, device).type != ze::kDeviceTypeGpu;
    });
    if (!gpus.empty()) return std::make_unique<Backend>(driver, gpus);
  }
  throw backend::Error(backend::Error::Code::kRuntime, "Level Zero: no driver offers a GPU");
}

}  // namespace syclemu::level_zero
