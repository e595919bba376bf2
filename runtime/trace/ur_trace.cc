#include "runtime/trace/ur_trace.h"

#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/backend/error.h"
#include "runtime/trace/call.h"

namespace syclemu::trace {
namespace {

using backend::Allocation;
using backend::Error;

enum Topic { kSelections = 1, kCalls = 2 };

bool IsTraced(Topic topic) {
  const char* variable = std::getenv("SYCL_UR_TRACE");
  const std::string value = variable != nullptr ? variable : "";
  if (value.empty() || value == "0") return false;
  if (value == "-1" || value == "3") return true;
  if (value == "1" || value == "2") return value == std::to_string(topic);
  throw Error(Error::Code::kInvalid,
              "SYCL_UR_TRACE=\"" + value +
                  "\": it must be 0 (off), 1 (device selections), 2 (calls) or -1 (both)");
}

// One write, so that the lines of several threads do not mix.
void Print(const std::string& lines) {
  std::fputs(lines.c_str(), stdout);
  std::fflush(stdout);
}

std::string_view ResultName(Error::Code code) {
  switch (code) {
    case Error::Code::kNdRange:
      return "ERROR_INVALID_WORK_GROUP_SIZE";
    case Error::Code::kKernelArgument:
      return "ERROR_INVALID_KERNEL_ARGS";
    case Error::Code::kBuild:
      return "ERROR_PROGRAM_BUILD_FAILURE";
    case Error::Code::kInvalid:
      return "ERROR_INVALID_VALUE";
    case Error::Code::kMemoryAllocation:
      return "ERROR_OUT_OF_RESOURCES";
    case Error::Code::kFeatureNotSupported:
      return "ERROR_UNSUPPORTED_FEATURE";
    case Error::Code::kKernel:
    case Error::Code::kKernelNotSupported:
      return "ERROR_INVALID_KERNEL";
    case Error::Code::kRuntime:
      break;
  }
  return "ERROR_UNKNOWN";
}

// Prints `call` around `action`, which gives a pointer that is null when memory has run out.
template <class Action>
auto Trace(Call call, std::string_view output, const Action& action) {
  Print(call.EntryLine());
  try {
    auto result = action();
    call.AddOutput(output, std::to_address(result));
    Print(call.ExitLine(result != nullptr ? "SUCCESS" : "ERROR_OUT_OF_DEVICE_MEMORY"));
    return result;
  } catch (const Error& error) {
    Print(call.ExitLine(ResultName(error.code())));
    throw;
  }
}

class TracedQueue : public backend::Queue {
 public:
  explicit TracedQueue(std::unique_ptr<Queue> inner) : inner_(std::move(inner)) {}

  backend::EventPtr Submit(backend::Command command,
                           std::span<const backend::EventPtr> dependencies) override {
    return Trace(CommandCall(this, command).AddWaitList(dependencies), "phEvent",
                 [&] { return inner_->Submit(std::move(command), dependencies); });
  }

  void* NativeHandle() override { return inner_->NativeHandle(); }

 private:
  std::unique_ptr<Queue> inner_;
};

class TracedDevice : public backend::Device {
 public:
  explicit TracedDevice(Device& inner) : inner_(inner) {}

  const backend::DeviceDescription& description() const override { return inner_.description(); }
  bool RunsLibraryCalls() const override { return inner_.RunsLibraryCalls(); }
  bool SharesHostMemory() const override { return inner_.SharesHostMemory(); }
  size_t PlaceLocalAccessor(size_t index, size_t packed) const override {
    return inner_.PlaceLocalAccessor(index, packed);
  }
  void* NativeHandle() override { return inner_.NativeHandle(); }

  std::optional<backend::CompiledLimits> LimitsOf(const backend::Kernel& kernel) override {
    return inner_.LimitsOf(kernel);
  }

  void* Allocate(const Allocation& request) override {
    return Trace(AllocationCall(this, request), IsBuffer(request) ? "phBuffer" : "ppMem",
                 [&] { return inner_.Allocate(request); });
  }

  void NoteFreedByProgram(const void* address) override { inner_.NoteFreedByProgram(address); }
  void NoteBufferHostData(const backend::BufferHostData& data) override {
    inner_.NoteBufferHostData(data);
  }

  void Free(void* address, const Allocation& request) override {
    const Call call = IsBuffer(request) ? Call("urMemRelease").Add("hMem", address)
                                        : Call("urUSMFree").Add("pMem", address);
    Print(call.EntryLine());
    inner_.Free(address, request);
    Print(call.ExitLine("SUCCESS"));
  }

  std::unique_ptr<backend::Queue> CreateQueue(backend::QueueOptions options) override {
    return Trace(Call("urQueueCreate").Add("hDevice", this), "phQueue",
                 [&] { return std::make_unique<TracedQueue>(inner_.CreateQueue(options)); });
  }

 private:
  static bool IsBuffer(const Allocation& request) {
    return request.storage == backend::Storage::kBuffer;
  }

  Device& inner_;
};

class TracedBackend : public backend::Backend {
 public:
  explicit TracedBackend(std::unique_ptr<Backend> inner) : inner_(std::move(inner)) {
    for (backend::Device* device : inner_->devices()) devices_.emplace_back(*device);
  }

  std::string name() const override { return inner_->name(); }
  std::string version() const override { return inner_->version(); }
  void* NativeHandle() override { return inner_->NativeHandle(); }
  void* NativeContext() override { return inner_->NativeContext(); }

  std::vector<backend::Device*> devices() override {
    std::vector<backend::Device*> devices;
    devices.reserve(devices_.size());
    for (TracedDevice& device : devices_) devices.push_back(&device);
    return devices;
  }

 private:
  std::unique_ptr<Backend> inner_;
  std::vector<TracedDevice> devices_;
};

}  // namespace

std::unique_ptr<backend::Backend> Traced(std::unique_ptr<backend::Backend> backend) {
  if (!IsTraced(kCalls)) return backend;
  return std::make_unique<TracedBackend>(std::move(backend));
}

void DeviceSelected(int score, const std::string& platform, const std::string& device) {
  if (!IsTraced(kSelections)) return;
  Print("SYCL_UR_TRACE: Selected device: -> final score = " + std::to_string(score) +
        "\nSYCL_UR_TRACE:   platform: " + platform + "\nSYCL_UR_TRACE:   device: " + device + "\n");
}

}  // namespace syclemu::trace
