// What a test can ask of the test driver besides Level Zero.
#pragma once

#include <dlfcn.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>
#include <string>

namespace syclemu::test_driver {

class Controls {
 public:
  // Makes one call of `function` give `result`, after `successes` others.
  virtual void Fail(const char* function, uint32_t result, size_t successes = 0) = 0;
  // Abandons all commands, as a hung GPU does. Short waits still give NOT_READY.
  virtual void LoseDevice() = 0;
  // While held, the devices start nothing.
  virtual void Hold(bool held) = 0;
  virtual size_t Calls(const char* function) = 0;
  // From now on a launch migrates this shared allocation slowly, and loses what the host writes to
  // the allocation meanwhile. No command may write to it.
  virtual void MigrateSlowly(const void* allocation) = 0;
  // How many fills' patterns the command lists hold on to.
  virtual size_t KeptPatterns() = 0;
  // Those of the module that was built last.
  virtual std::string BuildOptions() = 0;
  // Changes the architecture that the second device reports, and gives the earlier version.
  virtual uint32_t ExchangeIpVersion(uint32_t version) = 0;

 protected:
  ~Controls() = default;
};

inline Controls& DriverControls() {
  const char* path = std::getenv("ZE_ENABLE_ALT_DRIVERS");
  void* driver = path != nullptr ? dlopen(path, RTLD_NOW) : nullptr;
  if (driver == nullptr) throw std::runtime_error("this test needs --config=level_zero");
  return *reinterpret_cast<Controls* (*)()>(dlsym(driver, "SyclemuTestDriverControls"))();
}

}  // namespace syclemu::test_driver
