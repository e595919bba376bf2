#include "emulator/profile.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstring>
#include <fstream>
#include <tuple>

#include "emulator/profile_file.h"
#include "runtime/backend/error.h"

namespace syclemu::emulator {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(ProfileTest, BuiltInProfilesHaveTheHardwaresLimits) {
  const auto limits = [](const char* name) {
    const backend::DeviceDescription gpu = LoadProfiles(name).at(0);
    return std::tuple(gpu.sub_group_sizes.front(), gpu.max_work_group_size,
                      gpu.local_memory_bytes >> 10, gpu.fp64, gpu.block_2d, gpu.dpas_execution_size,
                      gpu.named_barriers, gpu.host_usm_atomics);
  };
  EXPECT_EQ(limits("tgllp"), std::tuple(8U, 512U, 64U, false, false, 0U, 0U, true));
  EXPECT_EQ(limits("dg2"), std::tuple(8U, 1024U, 64U, false, false, 8U, 0U, false));
  EXPECT_EQ(limits("pvc"), std::tuple(16U, 1024U, 128U, true, true, 16U, 32U, false));
  EXPECT_EQ(limits("bmg"), std::tuple(16U, 1024U, 128U, true, true, 16U, 32U, true));
  EXPECT_EQ(limits("lnl"), limits("bmg"));
  EXPECT_EQ(limits("mtl"), std::tuple(8U, 1024U, 64U, true, false, 0U, 0U, true));
  EXPECT_EQ(limits("arl_h"), std::tuple(8U, 1024U, 64U, true, false, 8U, 0U, true));
  EXPECT_EQ(limits("ptl"), limits("bmg"));
}

TEST(ProfileTest, EachBuiltInProfileSurvivesItsFile) {
  for (const std::string_view name : BuiltInProfileNames()) {
    const auto devices = LoadProfiles(std::string(name));
    EXPECT_EQ(ProfileRows(ProfilesFromJson(ProfilesToJson(devices), "f.json").at(0)),
              ProfileRows(devices.at(0)));
    EXPECT_EQ(devices[0].concurrent_shared_atomics, name == "cpu");
  }
}

TEST(ProfileTest, AFileOfFormatOneOpensWhole) {
  const char* const path = "emulator/profile_format_1.json";
  const auto devices = LoadProfiles(path);
  ASSERT_EQ(devices.size(), 2);
  // The file has one key a line, and so has what is written now.
  std::string written = ProfilesToJson(devices);
  std::ifstream file(path);
  size_t at = 0;
  for (std::string line; std::getline(file, line);) {
    if (line == R"(    "format": 1,)") line = R"("format": 2)";
    if (const size_t key = line.find("shared_usm_atomics"); key != std::string::npos) {
      line.replace(key, std::strlen("shared_usm_atomics"), "concurrent_shared_atomics");
    }
    at = written.find(line, at);
    ASSERT_NE(at, std::string::npos) << line;
  }
  EXPECT_TRUE(!devices[0].concurrent_host_atomics && devices[0].large_grf && !devices[0].cpu);
  EXPECT_TRUE(devices[1].concurrent_host_atomics && devices[1].concurrent_shared_atomics);
}

TEST(ProfileTest, AnArchitectureMayHaveAnyUsualSpelling) {
  const auto read = [](const std::string& name) {
    const std::string text = R"({"format": 1, "base": "dg2", "architecture": ")" + name + "\"}";
    return ProfilesFromJson(text, "f.json").at(0).architecture;
  };
  EXPECT_EQ(read("PVC"), "pvc");
  EXPECT_EQ(read("Dg2_G11"), "acm-g11");
  EXPECT_EQ(read("mtl_h"), "mtl-h");
  ::testing::internal::CaptureStderr();
  EXPECT_EQ(read("mine"), "mine");
  EXPECT_THAT(::testing::internal::GetCapturedStderr(), HasSubstr("\"mine\" is unknown"));
}

TEST(ProfileTest, AFileChangesItsBase) {
  const auto devices = ProfilesFromJson(
      "\xef\xbb\xbf"
      R"([
    {"format": 1, "base": "pvc", "sub_group_sizes": [16, 8], "global_memory_bytes": 1e6},
    {"format": 1, "base": "dg2", "fp64": true}  // Emulated by its driver.
  ])",
      "f.json");
  ASSERT_EQ(devices.size(), 2);
  EXPECT_THAT(devices[0].sub_group_sizes, ElementsAre(8, 16));
  EXPECT_EQ(devices[0].default_sub_group_size, 16);
  EXPECT_EQ(devices[0].max_allocation_bytes, 1000000);
  EXPECT_TRUE(devices[1].fp64 && devices[1].dpasw);
}

TEST(ProfileTest, ErrorsNameTheFileTheKeyAndWhatIsAllowed) {
  const auto with = [](const std::string& more) {
    return R"({"format": 1, "base": "pvc", )" + more + "}";
  };
  std::string many_keys;
  std::string many_objects;
  for (int i = 0; i < 1025; ++i) {
    many_keys += "\"k" + std::to_string(i) + "\": {},";
    many_objects += "{},";
  }
  const std::pair<std::string, std::string> cases[] = {
      {"", "f.json: expected JSON in UTF-8: parse error at line 1"},
      {"[]", "f.json: the array holds no profile"},
      {"[7]", "f.json, device 0: expected an object"},
      {"{}", R"(f.json: "format" is missing)"},
      {R"({"format": 3, "future": 1})", R"("format" must be 1 or 2)"},
      {R"({"format": 2, "base": "pvc", "architecture": "xe9"})", R"(or wcl, not "xe9")"},
      {with(R"("cpu": true)"), "The keys of format 1 are"},
      {with(R"("name": )" + std::string(100000, '[')), "f.json: the limit is 8 levels"},
      {with(many_keys), "f.json: the limit is 128 keys"},
      {"[" + many_objects, "f.json: the limit is 1024 objects"},
      {with(R"("fp64": ")" + std::string(999, 'x') + '"'), "xxx...."},
      {R"({"format": 1})", R"("name" is missing)"},
      {R"({"format": 1, "base": "xe"})",
       R"("base" must be pvc, dg2, bmg, lnl, tgllp, mtl, arl_h, ptl or cpu, not "xe")"},
      {with(R"("fp_64": true)"), R"("fp_64" is not a key of a profile. Did you mean fp64?)"},
      {with(R"("fp64": true, "fp64": false)"), R"("fp64" is given twice)"},
      {with(R"("fp64": "no")"), R"("fp64" must be true or false, not "no")"},
      {with(R"("name": null)"), R"("name" must be a string)"},
      {with(R"("max_work_group_size": 0)"), "a whole number from 1 to 4096, not 0"},
      {with(R"("local_memory_bytes": -1)"), "from 0 to 1048576, not -1"},
      {with(R"("local_memory_bytes": 65.536)"), "from 0 to 1048576, not 65.536"},
      {with(R"("sub_group_sizes": [16, 24])"), "powers of two up to 32, not [16,24]"},
      {with(R"("default_sub_group_size": 8)"), R"(one of "sub_group_sizes", not 8)"},
      {with(R"("dpas_execution_size": 4)"), "0, 8 or 16, not 4"},
  };
  for (const auto& [text, message] : cases) {
    EXPECT_THAT([text] { ProfilesFromJson(text, "f.json"); },
                ThrowsMessage<backend::Error>(HasSubstr(message)));
  }
  EXPECT_THAT([] { LoadProfiles("absent.json"); },
              ThrowsMessage<backend::Error>(HasSubstr("\"absent.json\" (No such file")));
  EXPECT_THAT([] { LoadProfiles("."); }, ThrowsMessage<backend::Error>(HasSubstr("directory")));
}

}  // namespace
}  // namespace syclemu::emulator
