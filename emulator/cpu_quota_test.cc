// The files are laid out as in cgroups(7) and proc_pid_mountinfo(5).
#include "emulator/cpu_quota.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <string>

namespace syclemu::emulator {
namespace {

class CpuQuotaTest : public testing::Test {
 protected:
  ~CpuQuotaTest() override { std::filesystem::remove_all(root_); }

  void Write(const std::string& file, const std::string& text) {
    std::filesystem::create_directories((root_ / file).parent_path());
    std::ofstream(root_ / file) << text << "\n";
  }

  void MountVersion2(const std::string& own_cgroup) {
    Write("proc/self/cgroup", "0::" + own_cgroup);
    Write("proc/self/mountinfo",
          "22 1 8:1 / / rw,relatime shared:1 - ext4 /dev/sda1 rw\n"
          "30 22 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate");
  }

  const std::filesystem::path root_ = testing::TempDir() + "/cpu_quota";
};

TEST_F(CpuQuotaTest, ThereIsNoneWithoutCgroups) { EXPECT_EQ(CpuQuota(root_), kNoCpuQuota); }

TEST_F(CpuQuotaTest, Version2IsRoundedUpToWholeCores) {
  MountVersion2("/");
  for (const auto& [limit, cores] : {std::pair{"max 100000", kNoCpuQuota},
                                     {"200000 100000", 2},
                                     {"250000 100000", 3},
                                     {"1000 100000", 1},
                                     {"100000 0", kNoCpuQuota}}) {
    Write("sys/fs/cgroup/cpu.max", limit);
    EXPECT_EQ(CpuQuota(root_), cores) << limit;
  }
}

TEST_F(CpuQuotaTest, AnAncestorsLowerQuotaCounts) {
  MountVersion2("/pods/a:b/job");
  Write("sys/fs/cgroup/pods/cpu.max", "300000 100000");
  Write("sys/fs/cgroup/pods/a:b/cpu.max", "max 100000");
  Write("sys/fs/cgroup/pods/a:b/job/cpu.max", "800000 100000");
  Write("sys/fs/cgroup/other/cpu.max", "100000 100000");
  EXPECT_EQ(CpuQuota(root_), 3);
}

TEST_F(CpuQuotaTest, Version1MayShowOnlyTheContainersCgroup) {
  Write("proc/self/cgroup", "5:cpuset:/elsewhere\n4:cpu,cpuacct:/docker/f00\n0::/");
  Write("proc/self/mountinfo",
        "40 30 0:30 /elsewhere /sys/fs/cgroup/cpuset ro - cgroup cgroup rw,cpuset\n"
        "41 30 0:31 /docker/f00 /sys/fs/cgroup/cpu,cpuacct ro - cgroup cgroup rw,cpu,cpuacct");
  Write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "50000");
  Write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1");
  EXPECT_EQ(CpuQuota(root_), kNoCpuQuota);
  Write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "200000");
  EXPECT_EQ(CpuQuota(root_), 4);
}

}  // namespace
}  // namespace syclemu::emulator
