// Subscripts outside an accessor's range. One is a fault only once its element is touched, since
// `&a[n]` is a fine end pointer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "emulator/checks/program/sites.h"
#include "emulator/report/reporter.h"
#include "runtime/intrinsics/host/check.h"

namespace syclemu::emulator::checks {

struct BadSubscript {
  // Such as "a read of 4 bytes at index (1, 8) of an accessor whose range is (4, 8)".
  Finding Describe(const AccessRequest& request) const;
  // It is tolerated if it runs on into another row of the same accessor.
  Severity severity() const;

  intrinsics::host::Subscripts subscripts;
  uint64_t owner;  // Tells work-items apart.
};

// The calling thread's last few.
class BadSubscripts {
 public:
  static bool Any() { return accesses_left_ != 0; }

  static void Add(const BadSubscript& subscript);
  // Call for every access while there are any.
  static std::optional<BadSubscript> TouchedBy(const AccessRequest& request, uint64_t owner);

 private:
  // For how many more accesses they are kept.
  static inline __thread uint32_t accesses_left_ __attribute__((tls_model("initial-exec"))) = 0;
};

}  // namespace syclemu::emulator::checks
