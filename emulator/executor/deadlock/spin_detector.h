#pragma once

#include <cstdint>

namespace syclemu::emulator {

// Tells when a stream of observations repeats, by Brent's method: it keeps one, and replaces it
// after ever longer waits. So it also finds a loop that polls several addresses.
class SpinDetector {
 public:
  void Reset() { *this = {}; }

  bool Repeats(uint64_t observation) {
    if (observation == kept_) {
      Reset();
      return true;
    }
    if (++since_kept_ >= wait_) {
      kept_ = observation;
      since_kept_ = 0;
      if (wait_ < kLongestWait) wait_ *= 2;
    }
    return false;
  }

 private:
  static constexpr uint32_t kLongestWait = 4096;

  uint64_t kept_ = 0;
  uint32_t since_kept_ = 0;
  uint32_t wait_ = 1;
};

}  // namespace syclemu::emulator
