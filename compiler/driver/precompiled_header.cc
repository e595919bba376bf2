#include "compiler/driver/precompiled_header.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <boost/hash2/xxhash.hpp>
#include <functional>
#include <string>
#include <utility>

#include "compiler/driver/dependency_rule.h"
#include "compiler/driver/header_options.h"
#include "compiler/support/error.h"
#include "compiler/support/files.h"

namespace syclemu::compiler {
namespace {

namespace fs = std::filesystem;

constexpr char kHeader[] = "headers.hpp";
constexpr char kPrecompiled[] = "headers.hpp.gch";  // Both compilers look for this name.
constexpr char kStamp[] = "stamp";                  // Written last: each input and its ChangeTime.

// In nanoseconds, or zero for a missing file. Unlike the modification time, no tool can preserve
// it.
long long ChangeTime(const fs::path& file) {
  struct stat status = {};
  stat(file.c_str(), &status);
  return status.st_ctim.tv_sec * 1'000'000'000LL + status.st_ctim.tv_nsec;
}

std::string StampLine(const fs::path& file) {
  return std::to_string(ChangeTime(file)) + " " + file.string();
}

bool IsFresh(const fs::path& entry) {
  if (ChangeTime(entry / kStamp) == 0) return false;
  const std::string stamp = ReadFile(entry / kStamp);
  return stamp.ends_with("\n") && std::ranges::all_of(Split(stamp, '\n'), [](auto line) {
           return line == StampLine(line.substr(line.find(' ') + 1));
         });
}

std::string KeyOf(const Compiler& compiler, const Arguments& options, std::string text) {
  Arguments parts = compiler.command + options;
  parts += {compiler.identity, Environment("CPATH"), Environment("CPLUS_INCLUDE_PATH")};
  // A relative directory has another meaning elsewhere.
  for (std::size_t i = 0; i < options.size(); ++i) {
    for (const std::string name : {"-I", "-iquote", "-isystem", "-idirafter"}) {
      if (!options[i].starts_with(name)) continue;
      parts.push_back(fs::current_path() /
                      (options[i] == name ? options.at(i + 1) : options[i].substr(name.size())));
    }
  }
  for (const std::string& part : parts) text.append(1, '\0').append(part);
  boost::hash2::xxhash_64 hash;
  hash.update(text.data(), text.size());
  return std::to_string(hash.result());
}

int OpenToLock(const fs::path& entry) {
  return open(entry.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

}  // namespace

HeaderCache::HeaderCache(fs::path directory, const Compiler& compiler, const Runner& runner)
    : directory_(std::move(directory)), compiler_(compiler), runner_(runner) {}

HeaderCache::~HeaderCache() {
  for (const int lock : locks_) close(lock);
}

std::optional<fs::path> HeaderCache::Get(const Arguments& options, const Arguments& headers,
                                         const Arguments& mode) {
  std::string text;
  for (const std::string& header : headers) text += "#include <" + header + ">\n";
  return Precompile(text, mode + HeaderOptions(options, compiler_.is_clang));
}

Arguments HeaderCache::Including(const Arguments& headers) {
  Arguments options;
  for (const std::string& header : headers) options += {"-include", header};
  return options;
}

Arguments HeaderCache::Detach(std::string& text, const Arguments& headers, const Arguments& options,
                              const Arguments& mode) {
  if (headers.empty()) return {};
  // This ends the line marker before the first -include, and the one after each.
  constexpr std::string_view kReturn = " \"<built-in>\" 2\n";
  std::vector<std::size_t> ends;
  for (std::size_t at = 0; ends.size() <= headers.size(); ends.push_back(at += kReturn.size())) {
    at = text.find(kReturn, at);
    if (at == std::string::npos) return {};
  }
  const std::size_t last_marker = text.rfind("\n#", ends.back() - kReturn.size()) + 1;
  // The text has no macros left to expand.
  const Arguments no_macros = {"-Xclang", "-undef"};
  const auto header = Precompile(text.substr(ends.front(), last_marker - ends.front()),
                                 mode + HeaderOptions(options, true) + no_macros + Arguments{"-w"});
  if (!header) return {};
  text.erase(ends.front(), ends.back() - ends.front());
  return no_macros + compiler_.UsePrecompiled(*header);
}

// Users of an entry share its lock. Whoever builds or removes it holds the lock alone.
std::optional<fs::path> HeaderCache::Precompile(const std::string& text, const Arguments& options) {
  if (directory_.empty()) return std::nullopt;
  const fs::path entry = directory_ / KeyOf(compiler_, options, text);
  std::error_code ignored;
  fs::create_directories(entry, ignored);
  if (access(entry.c_str(), W_OK) != 0) return std::nullopt;
  const int lock = locks_.emplace_back(OpenToLock(entry));
  if (flock(lock, LOCK_EX | LOCK_NB) == 0 && !IsFresh(entry)) {
    try {
      Build(entry, text, options);
      Evict();
    } catch (const Error&) {  // A full disk, say. The source still compiles without the cache.
      return std::nullopt;
    }
  }
  if (flock(lock, LOCK_SH) != 0 || !IsFresh(entry)) return std::nullopt;
  fs::last_write_time(entry, fs::file_time_type::clock::now(), ignored);
  return entry / kHeader;
}

void HeaderCache::Build(const fs::path& entry, const std::string& text, const Arguments& options) {
  fs::remove(entry / kStamp);
  WriteFile(entry / kHeader, text);
  const long long start = ChangeTime(entry / kHeader);

  const fs::path rule = runner_.scratch().NewPath("headers.d");
  Arguments command = compiler_.command + compiler_.PrecompileOptions() + options;
  // For SPIR-V, clang takes no header as input.
  command += {"-x", compiler_.is_clang ? "c++" : "c++-header",
              "-c", entry / kHeader,
              "-o", entry / kPrecompiled};
  // An error in the headers is left for the real compilation to show.
  if (!runner_.Try(command + Arguments{"-MD", "-MT", "all", "-MF", rule})) return;

  std::string stamp = StampLine(entry / kPrecompiled) + "\n";
  for (const std::string& input : DependencyRule::Parse(ReadFile(rule)).prerequisites) {
    // A file that changed during the build may or may not be in the result.
    if (ChangeTime(input) == 0 || ChangeTime(input) > start) return;
    stamp += StampLine(input) + "\n";
  }
  WriteFile(entry / kStamp, stamp);
}

void HeaderCache::Evict() const {
  std::error_code ignored;
  std::vector<std::pair<fs::file_time_type, fs::path>> entries;
  for (const fs::directory_entry& entry : fs::directory_iterator(directory_, ignored)) {
    entries.emplace_back(entry.last_write_time(ignored), entry.path());
  }
  std::ranges::sort(entries, std::greater());
  for (std::size_t i = kMaxEntries; i < entries.size(); ++i) {
    const int lock = OpenToLock(entries[i].second);
    if (flock(lock, LOCK_EX | LOCK_NB) == 0) fs::remove_all(entries[i].second, ignored);
    close(lock);
  }
}

}  // namespace syclemu::compiler
