// Checks what host code does to the memory over which a live buffer was made.
#pragma once

#include "emulator/checks/program/address_range.h"
#include "emulator/checks/program/sites.h"
#include "runtime/backend/backend.h"

namespace syclemu::emulator::checks {

// Thread-safe.
class LiveBuffers {
 public:
  static void Note(const backend::BufferHostData& data);

  static bool MayInclude(const AccessRequest& request) {
    return (request.writes() ? on_device_ : out_of_date_).Overlaps(request.range());
  }
  static void CheckAccess(const AccessRequest& request);

 private:
  static inline BoundingRange on_device_;
  static inline BoundingRange out_of_date_;
};

}  // namespace syclemu::emulator::checks
