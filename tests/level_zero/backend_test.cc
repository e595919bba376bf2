// The Level Zero backend at the backend interface, on the test driver.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <future>
#include <random>
#include <thread>

#include "runtime/backend/device_image.h"
#include "runtime/level_zero/api.h"
#include "runtime/level_zero/level_zero.h"
#include "tests/level_zero/driver/controls.h"

namespace syclemu::level_zero {
namespace {

using backend::EventPtr;
using backend::MemoryKind;
using test_driver::DriverControls;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;
using Bytes = std::vector<std::byte>;

backend::Device& TheDevice(size_t index = 0) {
  static backend::Backend* const backend = Open().release();
  return *backend->devices().at(index);
}

void Fail(const char* function, ze::Result result, size_t successes = 0) {
  DriverControls().Fail(function, static_cast<uint32_t>(result), successes);
}

struct Messages : backend::Event::ErrorSink {
  void Report(std::exception_ptr error) override {
    try {
      std::rethrow_exception(error);
    } catch (const backend::Error& caught) {
      texts.emplace_back(caught.what());
    }
  }

  std::vector<std::string> texts;
};

// Stands for a host task.
struct Gate : backend::Event {
  Gate() : Event(nullptr, false) {}
  void OnReady() override {}
  using Event::Complete;
};

class Backend : public ::testing::Test {
 protected:
  static std::byte* Allocate(MemoryKind kind, size_t bytes) {
    return static_cast<std::byte*>(TheDevice().Allocate({kind, bytes, 64}));
  }

  EventPtr Submit(backend::Command command, const std::vector<EventPtr>& after = {}) {
    return queue_->Submit(std::move(command), after);
  }

  EventPtr Copy(void* to, const void* from, size_t bytes, const std::vector<EventPtr>& after = {}) {
    return Submit(backend::Copy{to, from, {{bytes, 1, 1}}}, after);
  }

  // Passes `cells_[0]` along all cells, each copy depending on the one before.
  EventPtr Relay(EventPtr last) {
    for (size_t i = 1; i < kCells; ++i) last = Copy(&cells_[i], &cells_[i - 1], 1, {last});
    return last;
  }

  EventPtr SetFirstCell(const std::vector<EventPtr>& after = {}) {
    return Submit(backend::Fill{cells_, {std::byte{7}}, 1}, after);
  }

  static constexpr size_t kCells = 300;

  std::shared_ptr<Messages> errors_ = std::make_shared<Messages>();
  std::unique_ptr<backend::Queue> queue_ = TheDevice().CreateQueue({false, errors_});
  std::byte* cells_ = Allocate(MemoryKind::kShared, kCells);
};

TEST_F(Backend, DescribesItsDevices) {
  const backend::DeviceDescription& first = TheDevice().description();
  EXPECT_EQ(first.vendor, "Intel(R) Corporation");
  EXPECT_EQ(first.driver_version, "1.3.30000");
  EXPECT_EQ(first.architecture, "pvc");
  EXPECT_EQ(first.pci_address, "0000:3a:00.0");
  EXPECT_EQ(first.eu_count(), 16);
  EXPECT_THAT(first.sub_group_sizes, ElementsAre(16, 32));
  EXPECT_TRUE(first.fp64 && first.block_2d && !first.host_usm_atomics);
  const backend::DeviceDescription& second = TheDevice(1).description();
  EXPECT_EQ(second.architecture, "dg2");
  EXPECT_EQ(second.local_memory_bytes, 65536);
  EXPECT_TRUE(!second.fp64 && !second.block_2d && second.dpasw);
  EXPECT_EQ(second.default_sub_group_size, 16);
}

TEST_F(Backend, KnowsGpusByTheirIpVersions) {
  // The versions are those of the driver's platforms.h.
  const auto features = [](uint32_t ip_version) {
    const uint32_t usual = DriverControls().ExchangeIpVersion(ip_version);
    const backend::DeviceDescription gpu = Open()->devices().at(1)->description();
    DriverControls().ExchangeIpVersion(usual);
    EXPECT_FALSE(gpu.concurrent_host_atomics || gpu.dpasw);
    return std::tuple(gpu.architecture, gpu.lsc_messages, gpu.dpas_execution_size, gpu.block_2d,
                      gpu.host_usm_atomics);
  };
  EXPECT_EQ(features(0x03028000), std::tuple("dg1", false, 0U, false, false));
  EXPECT_EQ(features(0x030f4007), std::tuple("pvc-vg", true, 0U, true, false));
  EXPECT_EQ(features(0x0311c004), std::tuple("mtl-h", true, 0U, false, true));
  EXPECT_EQ(features(0x03128004), std::tuple("arl-h", true, 8U, false, true));
  EXPECT_EQ(features(0x07800004), std::tuple("ptl-h", true, 16U, true, true));
  EXPECT_EQ(features(0x3f000000), std::tuple("", false, 0U, false, true));
}

TEST_F(Backend, FillsAnyPatternInAnyMemory) {
  constexpr size_t kBytes = 1 << 18;
  Bytes ordinary(kBytes);
  const std::array targets = {ordinary.data(), Allocate(MemoryKind::kDevice, kBytes),
                              Allocate(MemoryKind::kHost, kBytes)};
  std::mt19937 random(1);
  for (size_t round = 0; round < 150; ++round) {
    Bytes pattern(random() % 2 == 0 ? size_t{1} << random() % 10 : 1 + random() % 50);
    for (std::byte& byte : pattern) byte = static_cast<std::byte>(random());
    const size_t width = pattern.size() * (1 + random() % (40000 / pattern.size()));
    const size_t height = 1 + random() % 5;
    const size_t pitch = width + random() % 3;
    const size_t offset = random() % 2 * (random() % 9);
    Bytes expected(kBytes);
    for (size_t i = 0; i < width * height; ++i) {
      expected[offset + i / width * pitch + i % width] = pattern[i % pattern.size()];
    }
    std::byte* const target = targets[round % targets.size()];
    Bytes actual(kBytes);
    const EventPtr cleared = Copy(target, actual.data(), kBytes);
    const EventPtr filled =
        Submit(backend::Fill{target + offset, pattern, width, height, pitch}, {cleared});
    Copy(actual.data(), target, kBytes, {filled})->Wait();
    ASSERT_TRUE(actual == expected) << "round " << round;
  }
  EXPECT_THAT(errors_->texts, IsEmpty());
}

TEST_F(Backend, CopiesBoxesThroughDeviceMemory) {
  std::byte* const device = Allocate(MemoryKind::kDevice, 64);
  std::string result(8, '.');
  const backend::Extent box = {{2, 2, 2}};
  const EventPtr sent = Submit(backend::Copy{device, "ab-cd--ef-gh", box, {5, 20}, {3, 7}});
  Submit(backend::Copy{result.data(), device, box, {2, 4}, {5, 20}}, {sent})->Wait();
  EXPECT_EQ(result, "abcdefgh");
}

TEST_F(Backend, DependenciesGoToTheDevice) {
  const size_t before = DriverControls().Calls("zeCommandListAppendMemoryCopy");
  DriverControls().Hold(true);
  const EventPtr marker = Submit(backend::Marker{}, {SetFirstCell()});
  const EventPtr last = Relay(Submit(backend::Prefetch{cells_, kCells}, {marker}));
  EXPECT_EQ(DriverControls().Calls("zeCommandListAppendMemoryCopy") - before, kCells - 1);
  EXPECT_FALSE(marker->complete());
  DriverControls().Hold(false);
  last->Wait();
  EXPECT_EQ(cells_[kCells - 1], std::byte{7});
}

TEST_F(Backend, CopiesOfOrdinaryMemoryNeverBlockSubmission) {
  for (const MemoryKind kind : {MemoryKind::kDevice, MemoryKind::kShared}) {
    for (const size_t bytes : {3, 1 << 20, (11 << 20) + 7}) {
      std::byte* const first = Allocate(kind, bytes);
      std::byte* const second = Allocate(kind, bytes);
      Bytes middle(bytes);
      Bytes result(bytes);
      DriverControls().Hold(true);
      std::future<EventPtr> submitted = std::async([&] {
        Copy(cells_, "x", 1);
        EventPtr last = Submit(backend::Fill{first, Bytes(3, std::byte{7}), bytes / 3 * 3});
        last = Copy(middle.data(), first, bytes, {last});
        last = Copy(second, middle.data(), bytes, {last});
        return Copy(result.data(), second, bytes, {last});
      });
      const std::future_status status = submitted.wait_for(std::chrono::seconds(10));
      DriverControls().Hold(false);
      submitted.get()->Wait();
      backend::WaitUntilIdle();
      ASSERT_EQ(status, std::future_status::ready) << bytes;
      EXPECT_EQ(std::ranges::count(result, std::byte{7}), bytes / 3 * 3);
    }
  }
}

TEST_F(Backend, LetsTheDriverReleaseFillPatterns) {
  const size_t before = DriverControls().KeptPatterns();
  for (int round = 0; round < 20; ++round) Copy(cells_ + 1, cells_, 1, {SetFirstCell()})->Wait();
  EXPECT_LE(DriverControls().KeptPatterns(), before);
}

TEST_F(Backend, WorkBehindTheHostStallsNothingElse) {
  const auto gate = std::make_shared<Gate>();
  backend::Event::Schedule(gate, {});
  const EventPtr last = Relay(SetFirstCell({gate}));
  std::byte first{};
  Copy(&first, cells_, 1)->Wait();
  EXPECT_NE(first, std::byte{7});
  gate->Complete();
  while (!last->complete()) std::this_thread::yield();  // Polling alone must be enough.
  EXPECT_EQ(cells_[kCells - 1], std::byte{7});
}

TEST_F(Backend, OrdersCommandsAcrossQueuesDevicesAndThreads) {
  std::vector<std::jthread> threads(4);
  for (size_t seed = 0; seed < threads.size(); ++seed) {
    threads[seed] = std::jthread([this, seed] {
      std::byte* const cells = Allocate(MemoryKind::kHost, kCells);
      std::mt19937 random(seed);
      EventPtr last = Copy(cells, "x", 1);
      for (size_t i = 1; i < kCells; ++i) {
        const auto queue = TheDevice(random() % 8 / 7).CreateQueue({false, errors_});
        last = queue->Submit(backend::Copy{cells + i, cells + i - 1, {{1, 1, 1}}}, {&last, 1});
      }
      last->Wait();
      EXPECT_EQ(cells[kCells - 1], std::byte{'x'});
    });
  }
}

TEST_F(Backend, ReusesEventsAndCommandLists) {
  const auto created = [] {
    return DriverControls().Calls("zeEventCreate") +
           DriverControls().Calls("zeCommandListCreateImmediate");
  };
  const size_t before = created();
  for (int round = 0; round < 2000; ++round) {
    queue_ = TheDevice().CreateQueue({false, errors_});
    SetFirstCell()->Wait();
  }
  EXPECT_LT(created() - before, 10);
}

TEST_F(Backend, ProfilesInOrderOnTheHostClock) {
  queue_ = TheDevice().CreateQueue({true, errors_});
  constexpr size_t kBytes = size_t{3} << 20;
  std::byte* const memory = Allocate(MemoryKind::kDevice, kBytes);
  const uint64_t before = backend::Now();
  std::vector<EventPtr> events = {Submit(backend::Marker{})};
  for (size_t pattern : {1, 3, 2, 96}) {
    events.push_back(Submit(backend::Fill{memory, Bytes(pattern), kBytes}, {events.back()}));
  }
  events.back()->Wait();
  for (size_t i = 1; i < events.size(); ++i) {
    const backend::Event::Times& times = events[i]->times();
    EXPECT_LE(before, times.submitted);
    EXPECT_LE(std::max(times.submitted, events[i - 1]->times().ended), times.started);
    EXPECT_LT(times.started, times.ended);
    EXPECT_LE(times.ended, backend::Now());
  }
}

TEST_F(Backend, AllocationGivesNullWhenMemoryRunsOut) {
  Fail("zeMemAllocDevice", ze::Result::ERROR_OUT_OF_DEVICE_MEMORY);
  EXPECT_EQ(Allocate(MemoryKind::kDevice, 1), nullptr);
  Fail("zeMemAllocHost", ze::Result::ERROR_OUT_OF_HOST_MEMORY);
  EXPECT_EQ(Allocate(MemoryKind::kHost, 1), nullptr);
  EXPECT_EQ(TheDevice().Allocate({MemoryKind::kShared, 1, size_t{1} << 30}), nullptr);
  Fail("zeMemAllocShared", static_cast<ze::Result>(0x7ff00001));
  EXPECT_THAT(
      [] { Allocate(MemoryKind::kShared, 1); },
      ThrowsMessage<backend::Error>("Level Zero: zeMemAllocShared gave ze_result_t 0x7ff00001"));
  EXPECT_NE(Allocate(MemoryKind::kDevice, 1), nullptr);
}

TEST_F(Backend, AFailedAppendIsAnAsynchronousErrorAndTheQueueGoesOn) {
  const backend::Allocation request = {MemoryKind::kDevice, 3 << 20, 64};
  void* const memory = TheDevice().Allocate(request);
  Fail("zeCommandListAppendMemoryCopy", ze::Result::ERROR_OUT_OF_DEVICE_MEMORY, 2);
  Submit(backend::Fill{memory, Bytes(3), request.bytes})->Wait();
  TheDevice().Free(memory, request);  // The driver aborts if the first three steps still run.

  Fail("zeCommandListAppendMemoryCopy", ze::Result::ERROR_OUT_OF_HOST_MEMORY);
  Relay(SetFirstCell({Copy(cells_, cells_ + 1, 1)}))->Wait();
  EXPECT_EQ(cells_[kCells - 1], std::byte{7});
  EXPECT_THAT(errors_->texts,
              ElementsAre(HasSubstr("AppendMemoryCopy gave ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY"),
                          HasSubstr("ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY")));
}

TEST_F(Backend, ExplainsKernelsThatItCannotBuild) {
  backend::Kernel kernel{};
  kernel.signature = "";
  const auto launch = [&] { Submit(backend::Launch{&kernel, nullptr, 1, {{1, 1, 1}}}); };
  EXPECT_THAT(launch, ThrowsMessage<backend::Error>(HasSubstr("--level-zero")));

  static constexpr std::array<unsigned char, 32> kZeros{};
  const backend::DeviceImage image = {"broken.cpp", kZeros.data(), kZeros.size(), "", ""};
  kernel.image = &image;
  EXPECT_THAT(launch, ThrowsMessage<backend::Error>(
                          AllOf(HasSubstr("ZE_RESULT_ERROR_MODULE_BUILD_FAILURE"),
                                HasSubstr("broken.cpp"), HasSubstr("not take this for SPIR-V"))));
}

// Each of these ruins its process, so it runs in a new one.
class BackendDeathTest : public Backend {
 protected:
  BackendDeathTest() { GTEST_FLAG_SET(death_test_style, "threadsafe"); }

  [[noreturn]] void LoseTheDevice() {
    DriverControls().Hold(true);
    const EventPtr last = Relay(SetFirstCell());
    DriverControls().LoseDevice();
    last->Wait();
    SetFirstCell()->Wait();
    std::cerr << errors_->texts.size() << " errors: " << errors_->texts.back();
    std::exit(0);
  }
};

TEST_F(BackendDeathTest, ALostDeviceFailsEveryCommand) {
  EXPECT_EXIT(LoseTheDevice(), ::testing::ExitedWithCode(0),
              "301 errors: Level Zero: .* gave ZE_RESULT_ERROR_DEVICE_LOST");
}

[[noreturn]] void ExitWithTheErrorOfOpen() {
  try {
    Open();
  } catch (const backend::Error& error) {
    std::cerr << error.what();
  }
  std::exit(0);
}

TEST(OpenDeathTest, NamesWhatIsAbsent) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto exits = ::testing::ExitedWithCode(0);
  EXPECT_EXIT((setenv("ZE_ENABLE_ALT_DRIVERS", "/dev/null", 1), ExitWithTheErrorOfOpen()), exits,
              "Level Zero: zeInit gave ZE_RESULT_ERROR_UNINITIALIZED: no driver");

  // The dynamic linker reads its path at start-up, and gives up at the first file of that name.
  const std::string path = std::getenv("LD_LIBRARY_PATH");
  std::ofstream(::testing::TempDir() + "libze_loader.so.1") << "no library";
  setenv("LD_LIBRARY_PATH", (::testing::TempDir() + ":" + path).c_str(), 1);
  EXPECT_EXIT(ExitWithTheErrorOfOpen(), exits, "Level Zero: cannot use its loader: .*libze_loader");
  setenv("LD_LIBRARY_PATH", path.c_str(), 1);
}

}  // namespace
}  // namespace syclemu::level_zero
