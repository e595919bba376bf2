// Checks what host code does to the ordinary memory of copies that it has not waited for.
#pragma once

#include <cstdint>

#include "emulator/checks/program/address_range.h"
#include "emulator/checks/program/sites.h"
#include "runtime/backend/command.h"

namespace syclemu::emulator::checks {

// Thread-safe.
class HostCopies {
 public:
  // Call when the copy is submitted, and when it starts. `after` is what Timeline::Start gave.
  static void Add(uint32_t id, const backend::Copy& copy);
  static void Start(uint32_t id, const backend::Copy& copy, uint32_t after);

  static bool MayInclude(const AccessRequest& request) {
    return destinations_.Overlaps(request.range()) ||
           (request.writes() && sources_.Overlaps(request.range()));
  }
  static void CheckAccess(const AccessRequest& request);
  // The host frees the bytes of this write, or leaves their scope.
  static void CheckRelease(const AccessRequest& request);

 private:
  class Side;
  static Side& Destinations();
  static Side& Sources();

  static inline BoundingRange destinations_;
  static inline BoundingRange sources_;
};

}  // namespace syclemu::emulator::checks
