#include "tests/level_zero/driver/driver.h"

#include <cstdio>
#include <cstdlib>
#include <map>
#include <utility>

#include "tests/level_zero/driver/controls.h"

namespace syclemu::test_driver {
namespace {

struct Calls {
  size_t count = 0;
  size_t failing = 0;  // The number of the call that fails, from one.
  ze_result_t failure = ZE_RESULT_SUCCESS;
};

Calls& CallsOf(const char* function) {
  static auto* const calls = new std::map<std::string, Calls>;
  return (*calls)[function];
}

class LockedControls final : public Controls {
  void Fail(const char* function, uint32_t result, size_t successes) override {
    const std::lock_guard lock(Mutex());
    auto& calls = CallsOf(function);
    calls.failing = calls.count + successes + 1;
    calls.failure = static_cast<ze_result_t>(result);
  }

  void LoseDevice() override {
    const std::lock_guard lock(Mutex());
    test_driver::LoseDevice();
  }

  void Hold(bool held) override {
    const std::lock_guard lock(Mutex());
    test_driver::Hold(held);
  }

  size_t Calls(const char* function) override {
    const std::lock_guard lock(Mutex());
    return CallsOf(function).count;
  }

  void MigrateSlowly(const void* allocation) override {
    const std::lock_guard lock(Mutex());
    FindAllocation(allocation)->migrates_slowly = true;
  }

  size_t KeptPatterns() override {
    const std::lock_guard lock(Mutex());
    return test_driver::KeptPatterns();
  }

  std::string BuildOptions() override {
    const std::lock_guard lock(Mutex());
    return LastBuildOptions();
  }

  uint32_t ExchangeIpVersion(uint32_t version) override {
    const std::lock_guard lock(Mutex());
    return std::exchange(SecondDevice().ip_version, version);
  }
};

}  // namespace

std::mutex& Mutex() {
  static std::mutex mutex;
  return mutex;
}

void Require(bool holds, const std::string& rule) {
  if (holds) return;
  std::fprintf(stderr, "Level Zero test driver: %s\n", rule.c_str());
  std::abort();
}

ze_result_t Intercept(const char* function) {
  Calls& calls = CallsOf(function);
  return ++calls.count == calls.failing ? calls.failure : ZE_RESULT_SUCCESS;
}

extern "C" Controls* SyclemuTestDriverControls() {
  static LockedControls controls;
  return &controls;
}

}  // namespace syclemu::test_driver
