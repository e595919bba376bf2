#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "tools/driver/compiler.h"
#include "tools/driver/system.h"

namespace syclemu::driver {

// Precompiled headers in a directory that any number of processes share. An entry is rebuilt when
// a file in it changes, and only the most recently used ones are kept.
class HeaderCache {
 public:
  static constexpr int kMaxEntries = 12;

  HeaderCache(std::filesystem::path directory, Runner& runner);
  HeaderCache(const HeaderCache&) = delete;
  HeaderCache& operator=(const HeaderCache&) = delete;
  ~HeaderCache();

  // A file to pass to -include, which includes `headers` and is precompiled for `options`. It
  // stays valid while this object lives. Nothing if it cannot be had, as in a read-only cache.
  std::optional<std::filesystem::path> Get(const Compiler& compiler, const Arguments& options,
                                           const Arguments& headers);

 private:
  void Build(const std::filesystem::path& entry, const Compiler& compiler, const Arguments& options,
             const Arguments& headers);
  void Evict() const;

  std::filesystem::path directory_;
  Runner& runner_;
  std::vector<int> locks_;
};

}  // namespace syclemu::driver
