#include "runtime/settings/settings.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <random>

#include "runtime/backend/error.h"

namespace syclemu {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Settings Parse(std::vector<std::string_view> environment) { return ParseSettings(environment); }

TEST(SettingsTest, ReadsEachVariable) {
  const Settings settings =
      Parse({"SYCLEMU_DEVICE=dg2, my gpu.json", "SYCLEMU_THREADS= 3\r", "SYCLEMU_STACK_SIZE=2m",
             "SYCLEMU_SUB_GROUP_SIZE=16", "SYCLEMU_SCHEDULE=random:18446744073709551615",
             "SYCLEMU_CHECKS=all=warning, data-race = off", "SYCLEMU_BACKEND=level_zero"});
  EXPECT_TRUE(settings.poses_as_level_zero);
  EXPECT_THAT(settings.devices, ElementsAre("dg2", "my gpu.json"));
  EXPECT_EQ(settings.threads, 3);
  EXPECT_EQ(settings.stack_bytes, 2 << 20);
  EXPECT_EQ(settings.sub_group_size, 16);
  EXPECT_EQ(settings.schedule.ToString(), "random:18446744073709551615");
  EXPECT_EQ(settings.check_levels.at(ReportKind::kBlock2d), CheckLevel::kWarning);
  EXPECT_EQ(settings.check_levels.at(ReportKind::kDataRace), CheckLevel::kOff);
}

TEST(SettingsDeathTest, ARandomScheduleGivesItsSeedBeforeAnythingFails) {
  const auto crash = [] {
    setenv("SYCLEMU_SCHEDULE", "random", 1);
    ProcessSettings();
    std::abort();
  };
  EXPECT_DEATH(crash(), "SYCLEMU_SCHEDULE=random:[0-9]+");
}

TEST(SettingsTest, PassesOverWhatIsEmptyOrNotItsOwn) {
  const Settings settings =
      Parse({"SYCLEMU_DEVICE=", "SYCLEMU_CXX=clang++", "THREADS=x", "SYCLEMU_COLOUR=1"});
  EXPECT_THAT(settings.devices, ElementsAre("pvc"));
  EXPECT_THAT(settings.ignored, ElementsAre("SYCLEMU_COLOUR"));
}

TEST(SettingsTest, ErrorsNameTheVariableAndTheFix) {
  const std::pair<std::string_view, std::string> cases[] = {
      {"SYCLEMU_THREADS=0", "SYCLEMU_THREADS=0: expected a whole number from 1 to 1024"},
      {"SYCLEMU_THREADS=-1", "from 1 to 1024"},
      {"SYCLEMU_THREADS=2x", "from 1 to 1024"},
      {"SYCLEMU_STACK_SIZE=512", "from 64K to 1G"},
      {"SYCLEMU_STACK_SIZE=17179869185G", "from 64K to 1G"},
      {"SYCLEMU_SCHEDULE=Reversed",
       "forward, reverse or random, not \"Reversed\". Did you mean reverse?"},
      {"SYCLEMU_SCHEDULE=forward:1", "only random takes a seed"},
      {"SYCLEMU_SCHEDULE=random:", "as the seed"},
      {"SYCLEMU_DEVICE=pvc,,dg2", "before each comma"},
      {"SYCLEMU_CHECKS=off", "KIND=LEVEL"},
      {"SYCLEMU_CHECKS=uninitialised=off", "Did you mean uninitialized?"},
      {"SYCLEMU_CHECKS=data-race=warn", "Did you mean warning?"},
      {"SYCLEMU_THREAD=1", "Did you mean SYCLEMU_THREADS?"},
      {"SYCLEMU_NUM_THREADS=1", "Did you mean SYCLEMU_THREADS?"},
      {"SYCLEMU_SUBGROUP_SIZE=16", "Did you mean SYCLEMU_SUB_GROUP_SIZE?"},
      {"SYCLEMU_device=dg2", "Did you mean SYCLEMU_DEVICE?"},
  };
  for (const auto& [entry, message] : cases) {
    EXPECT_THAT([entry] { Parse({entry}); }, ThrowsMessage<backend::Error>(HasSubstr(message)));
  }
}

TEST(SettingsTest, AnyValueIsReadWithinBoundsOrRefusedByName) {
  const std::string names[] = {"DEVICE", "THREADS", "STACK_SIZE", "SCHEDULE", "CHECKS"};
  const std::string pieces[] = {",", ":", "=", " ",      "0",   "7",   "99999999999",
                                "-", "K", "G", "random", "all", "off", "\xff"};
  std::mt19937 random(1);
  for (int round = 0; round < 5000; ++round) {
    const std::string name = "SYCLEMU_" + names[random() % std::size(names)];
    std::string entry = name + "=";
    for (int i = random() % 5; i > 0; --i) entry += pieces[random() % std::size(pieces)];
    try {
      const Settings settings = Parse({entry});
      EXPECT_TRUE(settings.threads <= 1024 && settings.stack_bytes <= 1 << 30 &&
                  !settings.devices.empty())
          << entry;
    } catch (const backend::Error& error) {
      EXPECT_THAT(error.what(), HasSubstr(name));
    }
  }
}

}  // namespace
}  // namespace syclemu
