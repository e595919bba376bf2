#include "emulator/executor/vector/code_cache.h"

#include <cpuid.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <boost/hash2/sha2.hpp>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string_view>
#include <system_error>

#include "emulator/executor/vector/compilation.h"
#include "runtime/backend/immortal.h"

namespace syclemu::emulator {
namespace {

namespace fs = std::filesystem;

fs::path FolderNamedBy(const char* variable) {
  const char* const value = secure_getenv(variable);
  return value != nullptr && value[0] == '/' ? value : "";
}

// Whoever can write to the folder chooses code that this process runs.
fs::path PrivateFolder() {
  fs::path root = FolderNamedBy("XDG_CACHE_HOME");
  if (const fs::path home = FolderNamedBy("HOME"); root.empty() && !home.empty()) {
    root = home / ".cache";
  }
  if (root.empty()) return {};
  fs::path folder = root / "syclemu/kernels";
  std::error_code ignored;
  fs::create_directories(folder.parent_path(), ignored);
  mkdir(folder.c_str(), S_IRWXU);
  struct stat status = {};
  const bool is_private = lstat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) &&
                          status.st_uid == geteuid() && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
  return is_private ? folder : fs::path();
}

// The processor's model and features, and which build of the vectorizer there is.
std::array<uint64_t, 11> ToolIdentity() {
  unsigned basic[4] = {};
  unsigned extended[4] = {};
  __get_cpuid(1, &basic[0], &basic[1], &basic[2], &basic[3]);
  __get_cpuid_count(7, 0, &extended[0], &extended[1], &extended[2], &extended[3]);
  struct stat tool = {};
  stat(VectorizerPath().c_str(), &tool);
  // These two also depend on which registers the operating system saves.
  const bool has_avx2 = __builtin_cpu_supports("avx2");
  const bool has_avx512 = __builtin_cpu_supports("avx512f");
  return {basic[0],
          basic[2],
          basic[3],
          extended[1],
          extended[2],
          extended[3],
          has_avx2,
          has_avx512,
          static_cast<uint64_t>(tool.st_size),
          static_cast<uint64_t>(tool.st_mtim.tv_sec),
          static_cast<uint64_t>(tool.st_mtim.tv_nsec)};
}

}  // namespace

fs::path CacheFileOf(const backend::DeviceModule& module,
                     const compiler::protocol::Request& request) {
  const fs::path& folder = backend::Immortal([] { return PrivateFolder(); });
  if (folder.empty()) return {};
  static const auto tool = ToolIdentity();
  boost::hash2::sha2_256 hash;
  hash.update(module.hash, sizeof module.hash);
  hash.update(&request, sizeof request);
  hash.update(tool.data(), sizeof tool);
  return folder / (std::string(compiler::protocol::kCacheFilePrefix) + to_string(hash.result()));
}

std::string ReadCacheFile(const fs::path& file) {
  struct stat status = {};
  if (lstat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode) || status.st_uid != geteuid()) {
    return "";
  }
  // Pruning goes by the time of access, which many file systems do not keep up.
  utimensat(AT_FDCWD, file.c_str(), nullptr, 0);
  std::ostringstream image;
  image << std::ifstream(file, std::ios::binary).rdbuf();
  return std::move(image).str();
}

}  // namespace syclemu::emulator
