// Shows that the test driver catches what it claims to, and that the validation layer is on.
#include <gtest/gtest.h>

#include <array>
#include <limits>

#include "runtime/level_zero/api.h"
#include "runtime/level_zero/level_zero.h"

namespace syclemu::level_zero {
namespace {

class StrictnessDeathTest : public ::testing::Test {
 protected:
  StrictnessDeathTest() {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const ze::EventPoolDesc pool_description = {{}, ze::kPoolHostVisible, 1};
    ze::EventPool pool = nullptr;
    Api().zeEventPoolCreate(context_, &pool_description, 0, nullptr, &pool);
    const ze::EventDesc description = {{}, 0, ze::kScopeHost, 0};
    Api().zeEventCreate(pool, &description, &event_);
  }

  char* Allocate(backend::MemoryKind kind) {
    return static_cast<char*>(device_.Allocate({kind, 64, 64}));
  }

  void Fill(void* to, const char* pattern, size_t bytes, ze::Event signal = nullptr) {
    Api().zeCommandListAppendMemoryFill(list_, to, pattern, bytes, bytes, signal, 0, nullptr);
  }

  std::unique_ptr<backend::Backend> backend_ = Open();
  backend::Device& device_ = *backend_->devices()[0];
  ze::Context context_ = static_cast<ze::Context>(backend_->NativeContext());
  ze::CommandList list_ = static_cast<ze::CommandList>(device_.CreateQueue({})->NativeHandle());
  ze::Event event_ = nullptr;
  char* memory_ = Allocate(backend::MemoryKind::kShared);
};

TEST_F(StrictnessDeathTest, TheValidationLayerIsOn) {
  EXPECT_EQ(Api().zeDeviceGetStatus.unchecked(nullptr), ze::Result::ERROR_INVALID_NULL_HANDLE);
}

TEST_F(StrictnessDeathTest, CommandsWithoutEventsRunLateAndBackwards) {
  Fill(memory_, "a", 1, event_);
  Fill(memory_, "bb", 2);
  EXPECT_NE(memory_[1], 'b');
  Api().zeEventHostSynchronize(event_, std::numeric_limits<uint64_t>::max());
  EXPECT_EQ(std::string(memory_, 2), "ab");
}

TEST_F(StrictnessDeathTest, Fills) {
  std::array<char, 4> ordinary{};
  EXPECT_DEATH(Fill(memory_, "abc", 3), "power of two");
  EXPECT_DEATH(Fill(memory_ + 1, "ab", 2), "multiples of its pattern");
  EXPECT_DEATH(Fill(ordinary.data(), "a", 1), "ordinary host memory");
}

TEST_F(StrictnessDeathTest, Lifetimes) {
  EXPECT_DEATH((Fill(memory_, "a", 1), Api().zeMemFree(context_, memory_)), "while a command uses");
  EXPECT_DEATH((Api().zeMemFree(context_, memory_), Fill(memory_, "a", 1)), "freed memory");
  EXPECT_DEATH((Fill(memory_, "a", 1, event_), Api().zeEventHostReset(event_)), "not be reset");
  EXPECT_DEATH((Api().zeEventHostSignal(event_), Fill(memory_, "a", 1, event_)), "must be reset");
}

TEST_F(StrictnessDeathTest, TheHostCannotTouchDeviceMemory) {
  volatile char* memory = Allocate(backend::MemoryKind::kDevice);
  EXPECT_DEATH(*memory = 1, "");
}

}  // namespace
}  // namespace syclemu::level_zero
