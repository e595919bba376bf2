#include "runtime/selector/selector.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <random>

#include "runtime/trace/fake_backend.h"

namespace syclemu::selector {
namespace {

using ::testing::HasSubstr;

bool has_hardware = true;
bool second_is_cpu = false;
int hardware_opens = 0;

std::unique_ptr<backend::Backend> OpenEmulator() {
  auto emulator = std::make_unique<testing::FakeBackend>("e");
  const_cast<bool&>(emulator->devices()[1]->description().cpu) = second_is_cpu;
  return emulator;
}

std::unique_ptr<backend::Backend> OpenHardware() {
  ++hardware_opens;
  if (!has_hardware) throw backend::Error(backend::Error::Code::kRuntime, "Level Zero: no driver");
  return std::make_unique<testing::FakeBackend>("z");
}

// The names of the selected devices, or the error.
std::string Select(const char* value) {
  static constexpr std::array<backend::BackendFactory, 2> kFactories = {
      {{"emulator", true, OpenEmulator}, {"level_zero", false, OpenHardware}}};
  try {
    std::string names;
    for (const SelectedBackend& selected : OpenSelected(value, kFactories)) {
      for (const backend::Device* device : selected.devices) names += device->description().name;
    }
    return names;
  } catch (const backend::Error& error) {
    return error.what();
  }
}

class Selector : public ::testing::Test {
  void SetUp() override {
    has_hardware = true;
    second_is_cpu = false;
    hardware_opens = 0;
  }
};

TEST_F(Selector, PicksDevices) {
  EXPECT_EQ(Select("level_zero:gpu"), "z0z1");
  EXPECT_EQ(Select("LEVEL_ZERO:GPU,cpu;"), "z0z1");
  EXPECT_EQ(Select("*:gpu"), "e0e1z0z1");
  EXPECT_EQ(Select("*:1"), "e1z1");
  EXPECT_EQ(Select("level_zero:1;emulator:0,0"), "e0z1");
  EXPECT_EQ(Select("opencl:*;level_zero:*;!*:0"), "z1");
  EXPECT_EQ(Select("!emulator:1;!level_zero:0.1"), "e0z0z1");
}

TEST_F(Selector, LeavesHardwareClosedUnlessAsked) {
  for (const char* value : {static_cast<const char*>(nullptr), "emulator:*", "!level_zero:*"}) {
    EXPECT_EQ(Select(value), "e0e1");
  }
  for (const char* value : {"*:cpu", "opencl:gpu", "*:*;!*:gpu"}) EXPECT_EQ(Select(value), "");
  EXPECT_EQ(hardware_opens, 0);
}

TEST_F(Selector, TellsCpusFromGpus) {
  EXPECT_THAT(Select("emulator:cpu"), HasSubstr("2 GPU(s) and 0 CPU(s)"));
  second_is_cpu = true;
  for (const char* value : {"*:cpu", "emulator:cpu", "emulator:1", "*:*;!*:gpu"}) {
    EXPECT_EQ(Select(value), "e1") << value;
  }
  EXPECT_EQ(hardware_opens, 0);
  EXPECT_EQ(Select("*:gpu"), "e0z0z1");
  EXPECT_EQ(Select("!*:cpu"), "e0z0z1");
  EXPECT_EQ(Select("emulator:cpu,gpu"), "e0e1");
}

TEST_F(Selector, NeverFallsBack) {
  has_hardware = false;
  for (const char* value : {"level_zero:gpu", "emulator:*;level_zero:*", "!emulator:*"}) {
    EXPECT_EQ(Select(value), "Level Zero: no driver") << value;
  }
  EXPECT_EQ(Select("*:gpu"), "e0e1");
}

TEST_F(Selector, ReportsAbsentDevices) {
  EXPECT_THAT(Select("level_zero:0,2"), HasSubstr("z has only 2 GPU(s)"));
  EXPECT_THAT(Select("level_zero:cpu"), HasSubstr("absent"));
  EXPECT_THAT(Select("level_zero:0.*.*"), HasSubstr("sub-devices"));
}

TEST_F(Selector, RejectsMalformedValues) {
  for (const std::string value :
       {"", ";", "gpu", "*", "foo:gpu", " level_zero:gpu", "level_zero:gpu:0", "!opencl:gpu;*:cpu",
        "opencl:", "opencl:foo", "opencl:-1", "opencl:*.0", "opencl:0.0.0.0", "opencl:gpu.0",
        "opencl:99999999999999999999"}) {
    EXPECT_THAT(Select(value.c_str()), HasSubstr("ONEAPI_DEVICE_SELECTOR=\"" + value + "\": "));
  }
}

TEST_F(Selector, RandomFiltersAgreeWithBitMasks) {
  // A bit for each of e0, e1, z0 and z1.
  const std::vector<std::pair<std::string, int>> backends = {
      {"*", 15}, {"emulator", 3}, {"Level_Zero", 12}, {"cuda", 0}};
  const std::vector<std::pair<std::string, int>> devices = {{"*", 15}, {"gpu", 15},   {"0", 5},
                                                            {"1", 10}, {"cpu,1", 10}, {"1,0", 15}};
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    const size_t terms = 1 + random() % 4;
    const size_t accepting = random() % (terms + 1);
    std::string value;
    int mask = accepting == 0 ? 15 : 0;
    for (size_t term = 0; term < terms; ++term) {
      const auto& [backend, backend_mask] = backends[random() % backends.size()];
      const auto& [device, device_mask] = devices[random() % devices.size()];
      value.append(term < accepting ? "" : "!").append(backend + ":").append(device + ";");
      const int matched = backend_mask & device_mask;
      mask = term < accepting ? mask | matched : mask & ~matched;
    }
    std::string expected;
    for (size_t bit = 0; bit < 4; ++bit) {
      if ((mask >> bit & 1) != 0) expected += std::string("e0e1z0z1").substr(2 * bit, 2);
    }
    ASSERT_EQ(Select(value.c_str()), expected) << value;
  }
}

TEST_F(Selector, RandomTextGivesDevicesOrQuotesTheValue) {
  const std::vector<std::string> pieces = {"*:", "level_zero:", "*", "gpu", "0", "7",  ":",
                                           ";",  ",",           ".", "!",   " ", "%n", "\xff"};
  std::mt19937 random(2);
  for (int round = 0; round < 5000; ++round) {
    std::string value;
    for (size_t count = random() % 7; count > 0; --count) value += pieces[random() % pieces.size()];
    const std::string result = Select(value.c_str());
    ASSERT_TRUE(result.find_first_not_of("ez01") == std::string::npos ||
                result.starts_with("ONEAPI_DEVICE_SELECTOR=\"" + value + "\": "))
        << value;
  }
}

}  // namespace
}  // namespace syclemu::selector
