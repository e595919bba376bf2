// Code that the vectorizer made of a kernel, once it is in this process.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "compiler/vectorizer/protocol.h"
#include "runtime/backend/kernel.h"
#include "runtime/intrinsics/host/state.h"

namespace syclemu::emulator {

using compiler::protocol::Form;

struct CompiledCode {
  // Runs the work-groups [begin, end), or those items of a kernel that has no groups.
  using VectorEntry = void (*)(const void* closure, const intrinsics::host::GroupState* launch,
                               size_t begin, size_t end);

  // Gives nothing for a damaged image. The code is never unmapped, since reports and streams keep
  // addresses of its strings.
  static std::optional<CompiledCode> Load(std::string_view image,
                                          const backend::DeviceModule& module);

  static CompiledCode Refusal(std::string reason) { return {.reason = std::move(reason)}; }

  Form form = Form::kItem;
  void (*entry)() = nullptr;  // A VectorEntry, or what takes the place of ItemForm::loop.
  size_t stack_bytes = 0;     // Of the vector form's variables.
  std::string reason;         // Why this is not the form that was asked for.
};

}  // namespace syclemu::emulator
