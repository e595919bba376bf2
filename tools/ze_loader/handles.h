// Level Zero's handles for the emulator's platforms, devices and contexts.
#pragma once

#include <variant>

#include "runtime/core/devices/backend_kind.h"
#include "runtime/level_zero/ze_types.h"

namespace syclemu::ze_loader {

namespace ze = level_zero::ze;

// Thrown to end a Level Zero call with this result.
struct Refusal {
  ze::Result result;
};

inline void Require(bool condition, ze::Result otherwise) {
  if (!condition) throw Refusal{otherwise};
}

// The same handle each time. It keeps its owner alive until the process ends.
void* HandleOf(const runtime::HandleOwner& owner);

// Refuses a handle that HandleOf did not give.
const runtime::HandleOwner& OwnerOf(const void* handle);

// Also refuses the handle of another kind of object.
template <class SyclType>
const SyclType& From(const void* handle) {
  const auto* const object = std::get_if<SyclType>(&OwnerOf(handle));
  if (object == nullptr) throw Refusal{ze::Result::ERROR_INVALID_ARGUMENT};
  return *object;
}

}  // namespace syclemu::ze_loader
