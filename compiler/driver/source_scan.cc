#include "compiler/driver/source_scan.h"

#include <algorithm>
#include <optional>
#include <set>
#include <string_view>

#include "compiler/rewriter/rewriter.h"
#include "compiler/rewriter/tokens.h"
#include "compiler/support/files.h"

namespace syclemu::compiler {
namespace {

namespace fs = std::filesystem;

bool IsFile(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

std::string_view TrimLeft(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

struct Include {
  std::string name;  // Empty if a macro gives it.
  bool quoted = false;
};

std::optional<Include> ReadInclude(std::string_view line) {
  line = TrimLeft(line);
  if (!line.starts_with('#')) return std::nullopt;
  line = TrimLeft(line.substr(1));
  // A comment in glibc's <limits.h> has a line that starts with "#include's".
  if (!line.starts_with("include") || line.starts_with("include'")) return std::nullopt;
  const std::size_t open = line.find_first_of("<\"");
  if (open == std::string_view::npos) return Include{};
  const std::size_t close = line.find_first_of(">\"", open + 1);
  return Include{std::string(line.substr(open + 1, close - open - 1)), line[open] == '"'};
}

// The directories that the user can put headers in, without syclemu's own.
class IncludePath {
 public:
  explicit IncludePath(const CommandLine& line) {
    Add(line.Values("-iquote"), quoted_);
    Add(line.Values("-I"), angled_);
    AddFromEnvironment("CPATH");
    Add(line.Values("-isystem"), angled_);
    AddFromEnvironment("CPLUS_INCLUDE_PATH");
    Add({"/usr/local/include", "/usr/include"}, angled_);
    Add(line.Values("-idirafter"), angled_);
  }

  // Every file that the directive could mean, the one that it does mean first.
  std::vector<fs::path> Find(const Include& include, const fs::path& includer) const {
    std::vector<fs::path> found;
    const auto search = [&](const std::vector<fs::path>& directories) {
      for (const fs::path& directory : directories) {
        if (IsFile(directory / include.name)) found.push_back(directory / include.name);
      }
    };
    if (include.quoted) {
      search({includer.parent_path()});
      search(quoted_);
    }
    search(angled_);
    return found;
  }

 private:
  static void Add(const Arguments& directories, std::vector<fs::path>& to) {
    for (const fs::path directory : directories) {
      if (!IsFile(directory / "sycl/detail/kernel_attributes.hpp") &&
          !IsFile(directory / "../../simd/include/sycl/ext/intel/esimd.hpp")) {
        to.push_back(directory);
      }
    }
  }

  void AddFromEnvironment(const char* name) {
    const std::string list = Environment(name);
    for (const std::string_view directory : Split(list, ':')) {
      Add({std::string(directory)}, angled_);
    }
  }

  std::vector<fs::path> quoted_;
  std::vector<fs::path> angled_;
};

bool ContainsOneOf(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [text](auto word) { return text.find(word) != text.npos; });
}

// Whether an attribute list starts with, or holds, a name in one of SYCL's namespaces.
bool MentionsAttributeScope(std::string_view text) {
  for (std::size_t at = text.find("[["); at != text.npos; at = text.find("[[", at + 2)) {
    if (ContainsOneOf(text.substr(at, text.find("]]", at) - at), {"intel", "cl:", "cl :"})) {
      return true;
    }
  }
  return false;
}

// For a directive, or a line that continues one.
bool TestsForDevice(std::string_view line) {
  line = line.substr(0, line.find("//"));
  const std::size_t at = line.find("__SYCL_DEVICE_ONLY__");
  return at != line.npos && ContainsOneOf(line.substr(0, at), {"def", "#if", "#elif"});
}

class FeatureScan {
 public:
  explicit FeatureScan(const CommandLine& line) : path_(line) {}

  void Text(std::string_view text) {
    features_.sycl = features_.sycl || ContainsOneOf(text, {"sycl", "SYCL"});
    features_.attributes |=
        MentionsAttributeScope(text) ||
        ContainsOneOf(text, {"reqd_", "device_has", "_size_hint", "vec_type_hint", "explicit_simd",
                             "SYCL_ESIMD_KERNEL", "ESIMD_PRIVATE", kPrivateGlobalMarker});
    features_.static_local_memory |=
        ContainsOneOf(text, {"local_mem<", "local_mem <", "group_local_memory"});
  }

  void File(const fs::path& file) {
    if (!seen_.insert(fs::canonical(file)).second) return;
    const std::string text = ReadFile(file);
    Text(text);
    for (const std::string_view line : Split(text, '\n')) {
      if (const auto include = ReadInclude(line)) Follow(*include, file);
      if (features_.device_test.empty() && TestsForDevice(line)) {
        const auto number = std::ranges::count(text.substr(0, line.data() - text.data()), '\n') + 1;
        features_.device_test = file.string() + ":" + std::to_string(number);
      }
    }
  }

  void Follow(const Include& include, const fs::path& includer) {
    if (include.name.empty()) features_.attributes = features_.sycl = true;
    for (const fs::path& header : path_.Find(include, includer)) File(header);
  }

  SourceFeatures features() const { return features_; }

 private:
  IncludePath path_;
  std::set<fs::path> seen_;
  SourceFeatures features_;
};

// In the order in which they are precompiled. Their meaning depends on no other header.
constexpr std::string_view kLargeHeaders[] = {
    "gtest/gtest.h", "gmock/gmock.h",  "sycl/detail/core.hpp",     "sycl/sycl.hpp",
    "CL/sycl.hpp",   "syclcompat.hpp", "sycl/ext/intel/esimd.hpp", "syclemu/gtest.hpp"};

// Walks a source from its start for as long as nothing could affect a later header.
class LeadingScan {
 public:
  explicit LeadingScan(const CommandLine& line) : path_(line), definitions_(line.Values("-D")) {}

  // Returns whether the whole file was harmless.
  bool File(const fs::path& file) {
    if (!seen_.insert(fs::canonical(file)).second) return true;
    const std::string text = ReadFile(file);
    Lexer lexer(text);
    SkipIncludeGuard(lexer);
    for (std::string_view token = lexer.Next(); !token.empty(); token = lexer.Next()) {
      const auto include = ReadInclude(token);
      if (include ? !Follow(*include, file) : Words(token) != Arguments{"pragma", "once"}) {
        return false;
      }
    }
    return true;
  }

  bool Includes(std::string_view name) const { return included_.contains(name); }

 private:
  static Arguments Words(std::string_view directive) {
    Arguments words;
    if (!directive.starts_with('#')) return words;
    Lexer lexer(directive.substr(1));
    for (auto word = lexer.Next(); !word.empty(); word = lexer.Next()) words.emplace_back(word);
    return words;
  }

  void SkipIncludeGuard(Lexer& lexer) {
    Lexer ahead = lexer;
    const Arguments test = Words(ahead.Next());
    if (test.size() != 2 || test[0] != "ifndef") return;
    const std::string& guard = test[1];
    const auto defines_guard = [&](const std::string& word) { return word.starts_with(guard); };
    if (Words(ahead.Next()) == Arguments{"define", guard} &&
        (guard.ends_with("_H") || ContainsOneOf(guard, {"_H_", "_HPP"})) &&
        std::ranges::none_of(definitions_, defines_guard)) {
      definitions_.push_back(guard);
      lexer = ahead;
    }
  }

  static bool IsStandardHeader(const Include& include, const std::vector<fs::path>& found) {
    if (include.quoted || include.name.empty()) return false;
    if (found.empty()) return include.name.find_first_of("./") == std::string::npos;
    return found.front().parent_path() == "/usr/include" &&
           IsOneOf(include.name, {"assert.h", "math.h", "stdint.h", "stdio.h", "stdlib.h",
                                  "string.h", "time.h", "unistd.h"});
  }

  bool Follow(const Include& include, const fs::path& includer) {
    const std::vector<fs::path> found = path_.Find(include, includer);
    const bool is_ours =
        found.empty() &&
        StartsWithOneOf(include.name, {"sycl/", "syclemu/", "syclcompat", "CL/sycl.hpp"});
    const bool is_gtest = IsOneOf(include.name, {"gtest/gtest.h", "gmock/gmock.h"}) &&
                          found == path_.Find({include.name, false}, includer);
    if (found.empty() && include.name.starts_with("oneapi/mkl")) {
      included_.insert("sycl/sycl.hpp");
      return true;
    }
    if (is_ours || is_gtest) {
      included_.insert(include.name);
      return true;
    }
    return IsStandardHeader(include, found) || (!found.empty() && File(found.front()));
  }

  IncludePath path_;
  Arguments definitions_;
  std::set<fs::path> seen_;
  std::set<std::string, std::less<>> included_;
};

}  // namespace

SourceFeatures ScanSource(const fs::path& source, const CommandLine& line) {
  FeatureScan scan(line);
  for (const std::string& definition : line.Values("-D")) scan.Text(definition);
  for (const std::string& header : line.Values("-include") + line.Values("-imacros")) {
    scan.Follow({header, true}, "");
  }
  scan.File(source);
  return scan.features();
}

Arguments LeadingHeaders(const fs::path& source, const CommandLine& line) {
  if (!line.Values("-include").empty() || !line.Values("-imacros").empty()) return {};
  LeadingScan scan(line);
  scan.File(source);
  Arguments headers;
  for (const std::string_view name : kLargeHeaders) {
    if (scan.Includes(name)) headers.emplace_back(name);
  }
  if (!headers.empty() && headers.back().ends_with(".h")) return {};
  return headers;
}

}  // namespace syclemu::compiler
