#include "runtime/trace/ur_trace.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>

#include "runtime/trace/fake_backend.h"

namespace syclemu::trace {
namespace {

using backend::Storage;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;

std::unique_ptr<backend::Backend> Open(const char* value) {
  setenv("SYCL_UR_TRACE", value, 1);
  return Traced(std::make_unique<testing::FakeBackend>("fake"));
}

template <class Action>
std::string Output(const Action& action) {
  ::testing::internal::CaptureStdout();
  action();
  return ::testing::internal::GetCapturedStdout();
}

class UrTrace : public ::testing::Test {
 protected:
  std::string Submitted(const backend::Command& command) {
    return Output([&] { queue_->Submit(command, {}); });
  }

  std::unique_ptr<backend::Backend> backend_ = Open("2");
  backend::Device& device_ = *backend_->devices()[0];
  std::unique_ptr<backend::Queue> queue_ = device_.CreateQueue({});
  std::array<char, 64> memory_ = {};
};

TEST(UrTraceSetting, SelectsTopics) {
  for (const std::string value : {"", "0", "1", "2", "3", "-1"}) {
    const auto backend = Open(value.c_str());
    const bool both = value == "3" || value == "-1";
    EXPECT_EQ(dynamic_cast<testing::FakeBackend*>(backend.get()) == nullptr, both || value == "2");
    EXPECT_EQ(Output([] { DeviceSelected(500, "P%s", "D"); }),
              both || value == "1" ? "SYCL_UR_TRACE: Selected device: -> final score = 500\n"
                                     "SYCL_UR_TRACE:   platform: P%s\nSYCL_UR_TRACE:   device: D\n"
                                   : "");
  }
}

TEST(UrTraceSetting, RejectsOtherValues) {
  EXPECT_THAT([] { Open("yes"); },
              ::testing::ThrowsMessage<backend::Error>(HasSubstr("SYCL_UR_TRACE=\"yes\"")));
}

TEST_F(UrTrace, PrintsTwoLinesForACall) {
  EXPECT_THAT(Submitted(backend::Fill{memory_.data(), std::vector<std::byte>(4), 32, 1, 0,
                                      Storage::kBuffer}),
              MatchesRegex("   ---> urEnqueueMemBufferFill\n"
                           "   <--- urEnqueueMemBufferFill\\(.hQueue = 0x\\w+, .hBuffer = 0x\\w+, "
                           ".pPattern = 0x\\w+, .patternSize = 4, .offset = 0, .size = 32, "
                           ".numEventsInWaitList = 0, .phEventWaitList = nullptr, "
                           ".phEvent = 0x\\w+ \\(0x\\w+\\)\\) -> UR_RESULT_SUCCESS;\n"));
}

TEST_F(UrTrace, NamesCopiesByStorageAndShape) {
  const auto copy = [&](Storage to, Storage from, size_t rows) {
    return Submitted(backend::Copy{memory_.data(), "text", {{4, rows, 1}}, {}, {}, to, from});
  };
  EXPECT_THAT(copy(Storage::kPointer, Storage::kPointer, 1), HasSubstr("urEnqueueUSMMemcpy("));
  EXPECT_THAT(copy(Storage::kPointer, Storage::kPointer, 2), HasSubstr("urEnqueueUSMMemcpy2D("));
  EXPECT_THAT(copy(Storage::kBuffer, Storage::kPointer, 1), HasSubstr("MemBufferWrite("));
  EXPECT_THAT(copy(Storage::kPointer, Storage::kBuffer, 2), HasSubstr("MemBufferReadRect("));
  EXPECT_THAT(copy(Storage::kBuffer, Storage::kBuffer, 1), HasSubstr("MemBufferCopy("));
}

TEST_F(UrTrace, PrintsALaunchAndItsDependencies) {
  backend::Kernel kernel{};
  kernel.signature = "";
  kernel.run_grouped = [](const void*) {};
  const backend::Launch launch{&kernel, nullptr, 2, {{8, 6, 1}}, {{0, 0, 0}}, {{4, 3, 1}}};
  const std::vector<backend::EventPtr> events(2, std::make_shared<testing::FakeEvent>());
  EXPECT_THAT(Output([&] { queue_->Submit(launch, events); }),
              AllOf(HasSubstr("<--- urEnqueueKernelLaunch("), HasSubstr(".workDim = 2"),
                    HasSubstr("{8, 6}"), HasSubstr("{4, 3}"), HasSubstr("WaitList = 2")));
}

TEST_F(UrTrace, PrintsFailures) {
  EXPECT_THAT(Output([&] {
                EXPECT_THROW(queue_->Submit(backend::Prefetch{nullptr, 1}, {}), backend::Error);
              }),
              HasSubstr("-> UR_RESULT_ERROR_UNSUPPORTED_FEATURE;"));
  EXPECT_THAT(Output([&] { EXPECT_FALSE(device_.Allocate({backend::MemoryKind::kHost, 65, 64})); }),
              AllOf(HasSubstr("urUSMHostAlloc("), HasSubstr("ERROR_OUT_OF_DEVICE_MEMORY;")));
}

TEST_F(UrTrace, PrintsAllocations) {
  const backend::Allocation request{backend::MemoryKind::kShared, 8, 64};
  EXPECT_THAT(Output([&] { device_.Free(device_.Allocate(request), request); }),
              AllOf(HasSubstr("<--- urUSMSharedAlloc("), HasSubstr("<--- urUSMFree(")));
}

}  // namespace
}  // namespace syclemu::trace
