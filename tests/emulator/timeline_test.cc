#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sycl/ext/intel/esimd.hpp>
#include <sycl/sycl.hpp>

#include <cstdlib>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <string>

class Meets;
class Doubles;

namespace {

namespace esimd = sycl::ext::intel::esimd;
using nlohmann::json;

void RunTraced(const std::string& path) {
  setenv("SYCLEMU_TRACE", path.c_str(), 1);
  sycl::queue first(sycl::property::queue::in_order{});
  sycl::queue second;
  auto* const data = sycl::malloc_device<float>(256, first);
  first.fill(data, 1.0F, 256);
  const sycl::event met =
      first.parallel_for<Meets>(sycl::nd_range<2>({4, 64}, {1, 64}),
                                [](sycl::nd_item<2> item) [[sycl::reqd_sub_group_size(16)]] {
                                  for (int i = 0; i < 3; ++i) sycl::group_barrier(item.get_group());
                                  sycl::group_barrier(item.get_sub_group());
                                });
  const sycl::event doubled =
      second.parallel_for<Doubles>(8, met, [=](sycl::id<1> i) SYCL_ESIMD_KERNEL {
        const esimd::simd<float, 32> all(data + i * 32);
        esimd::simd<float, 16>(all[0] * 2).copy_to(data + i * 32);
      });
  second.submit([&](sycl::handler& cgh) {
    cgh.depends_on(doubled);
    cgh.host_task([] {});
  });
  std::exit(0);
}

TEST(TimelineDeathTest, ShowsQueuesCommandsDependenciesAndActivity) {
  const std::string path = testing::TempDir() + "a \"timeline\".json";
  ASSERT_EXIT(RunTraced(path), testing::ExitedWithCode(0), "");

  const json timeline = json::parse(std::ifstream(path));
  std::map<std::string, json> slices;
  std::map<std::string, int> phases;
  for (const json& event : timeline.at("traceEvents")) {
    ++phases[event.at("ph")];
    if (event.at("ph") == "X") slices[event.at("name")] = event;
  }
  EXPECT_EQ(phases, (std::map<std::string, int>{{"M", 2}, {"X", 4}, {"s", 3}, {"f", 3}}));

  const json& meets = slices.at("Meets");
  const json& doubles = slices.at("Doubles");
  EXPECT_EQ(slices.at("fill")["args"]["bytes"], "1024");
  EXPECT_EQ(meets["pid"], slices.at("fill")["pid"]);
  EXPECT_NE(meets["pid"], doubles["pid"]);
  EXPECT_EQ(doubles["args"]["after"], json::array({meets["args"]["command"]}));
  EXPECT_LE(meets["ts"].get<double>() + meets["dur"].get<double>(), doubles["ts"].get<double>());
  EXPECT_EQ(slices.at("host task")["args"]["after"], json::array({doubles["args"]["command"]}));

  EXPECT_EQ(meets["args"]["local range"], "{1, 64}");
  EXPECT_EQ(meets["args"]["work-group barriers and collectives"], 4 * 3);
  EXPECT_EQ(meets["args"]["sub-group barriers and collectives"], 4 * 4);
  EXPECT_EQ(doubles["args"]["ESIMD global bytes loaded"], 256 * 4);
  EXPECT_EQ(doubles["args"]["ESIMD global bytes stored"], 128 * 4);
}

}  // namespace
