// A backend that runs nothing, for testing the layers that wrap and select backends.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "runtime/backend/backend.h"
#include "runtime/backend/error.h"

namespace syclemu::testing {

class FakeEvent : public backend::Event {
 public:
  FakeEvent() : Event(nullptr) {}

 private:
  void OnReady() override {}
};

// Refuses prefetches.
class FakeQueue : public backend::Queue {
 public:
  backend::EventPtr Submit(backend::Command command,
                           std::span<const backend::EventPtr> /*dependencies*/) override {
    if (std::holds_alternative<backend::Prefetch>(command)) {
      throw backend::Error(backend::Error::Code::kFeatureNotSupported, "no prefetch");
    }
    return std::make_shared<FakeEvent>();
  }
};

// Has 64 bytes of memory.
class FakeDevice : public backend::Device {
 public:
  explicit FakeDevice(std::string name) { description_.name = std::move(name); }

  const backend::DeviceDescription& description() const override { return description_; }
  bool SharesHostMemory() const override { return true; }
  void* Allocate(const backend::Allocation& request) override {
    return request.bytes <= memory_.size() ? memory_.data() : nullptr;
  }
  void Free(void* /*address*/, const backend::Allocation& /*request*/) override {}
  std::unique_ptr<backend::Queue> CreateQueue(backend::QueueOptions /*options*/) override {
    return std::make_unique<FakeQueue>();
  }

 private:
  backend::DeviceDescription description_;
  std::array<std::byte, 64> memory_ = {};
};

// Its two devices are called NAME0 and NAME1.
class FakeBackend : public backend::Backend {
 public:
  explicit FakeBackend(const std::string& name)
      : name_(name), first_(name + "0"), second_(name + "1") {}

  std::string name() const override { return name_; }
  std::string version() const override { return "1"; }
  std::vector<backend::Device*> devices() override { return {&first_, &second_}; }

 private:
  std::string name_;
  FakeDevice first_;
  FakeDevice second_;
};

}  // namespace syclemu::testing
