// One call of the Unified Runtime, as the trace spells it.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "runtime/backend/backend.h"

namespace syclemu::trace {

class Call {
 public:
  explicit Call(std::string_view name) : name_(name) {}

  Call& Add(std::string_view argument, std::string_view text);
  Call& Add(std::string_view argument, const char* text) {
    return Add(argument, std::string_view(text));
  }
  Call& Add(std::string_view argument, const void* address);
  Call& Add(std::string_view argument, size_t number);
  // An argument that the call wrote `value` through.
  Call& AddOutput(std::string_view argument, const void* value);
  Call& AddWaitList(std::span<const backend::EventPtr> events);

  std::string EntryLine() const;
  std::string ExitLine(std::string_view result) const;

 private:
  std::string name_;
  std::string arguments_;
};

Call CommandCall(const backend::Queue* queue, const backend::Command& command);
Call AllocationCall(const backend::Device* device, const backend::Allocation& request);

}  // namespace syclemu::trace
