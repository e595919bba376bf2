// Checks what host code does to USM, and to the ordinary memory that commands copy into.
#pragma once

#include <atomic>
#include <cstdint>

#include "emulator/checks/heap.h"
#include "emulator/checks/sites.h"
#include "emulator/checks/strays.h"
#include "runtime/backend/command.h"

namespace syclemu::emulator::checks {

void CheckHostAccess(Plot& plot, const Request& request);
void ReportHostStray(const Request& request, const Stray& stray);

// The destinations in ordinary memory of copies that the host has not waited for. Thread-safe.
class Downloads {
 public:
  static void Add(uint32_t id, const backend::Copy& copy);
  // `after` is what Timeline::Start gave.
  static void Start(uint32_t id, const backend::Copy& copy, uint32_t after);

  static bool MayInclude(const Request& request) {
    return request.address < highest_.load(std::memory_order_relaxed) &&
           request.address + request.bytes > lowest_.load(std::memory_order_relaxed);
  }
  static void CheckHostAccess(const Request& request);

 private:
  static inline std::atomic<uintptr_t> lowest_ = UINTPTR_MAX;
  static inline std::atomic<uintptr_t> highest_ = 0;
};

}  // namespace syclemu::emulator::checks
