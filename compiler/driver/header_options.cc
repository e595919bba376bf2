#include "compiler/driver/header_options.h"

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>

#include "compiler/driver/command_line.h"

namespace syclemu::compiler {
namespace {

namespace fs = std::filesystem;

// objects.bzl has the same rule for Bazel.
bool IsMacroOfHeaders(std::string_view name) {
  return StartsWithOneOf(name, {"_", "NDEBUG", "SYCL", "PSTL", "HWY", "GTEST", "GMOCK"});
}

// Whether the headers could find this instead of what they would otherwise include.
bool CouldBeIncluded(const fs::directory_entry& entry) {
  const std::string name = entry.path().filename();
  std::error_code ignored;
  const bool like_standard_header =
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string::npos &&
      entry.is_regular_file(ignored) &&
      (entry.status(ignored).permissions() & fs::perms::owner_exec) == fs::perms::none;
  return like_standard_header || fs::exists("/usr/include/" + name, ignored) ||
         IsOneOf(name,
                 {"CL", "asm", "bits", "ext", "float.h", "gmock", "gtest", "hwy", "immintrin.h",
                  "runtime", "simd", "stdarg.h", "stddef.h", "sycl", "syclcompat", "sys", "tbb"});
}

bool HasHeaders(const fs::path& directory) {
  std::error_code ignored;
  return std::ranges::any_of(fs::directory_iterator(directory, ignored), CouldBeIncluded);
}

bool Matters(const Item& item) {
  const std::string& option = item.words.front();
  const auto value = [&](std::string_view name) {
    return item.words.size() == 2 ? item.words.back() : option.substr(name.size());
  };
  for (const std::string_view name : {"-D", "-U"}) {
    if (option.starts_with(name)) return IsMacroOfHeaders(value(name));
  }
  for (const std::string_view name : {"-I", "-iquote", "-isystem", "-idirafter"}) {
    if (option.starts_with(name)) {
      return StartsWithOneOf(value(name), {"=", "$SYSROOT"}) || HasHeaders(value(name));
    }
  }
  if (option.starts_with("-W")) {  // The last kinds define a macro.
    return option.starts_with("-Wp,") || option.ends_with("deprecated");
  }
  return !IsOneOf(option, {"-v", "-w", "-pipe", "-pedantic"}) &&
         !StartsWithOneOf(option, {"-frandom-seed", "-fdiagnostics-", "-fcolor-diagnostics"});
}

// Removes `option` if it is the only one of its family, and returns whether that leaves none.
bool RemoveIfAlone(CommandLine& line, std::string_view family, std::string_view option) {
  const auto is_it = [&](const std::string& value) {
    return value == option.substr(family.size());
  };
  if (!std::ranges::all_of(line.Values(family), is_it)) return false;
  line.Remove(option);
  return true;
}

}  // namespace

Arguments HeaderOptions(const Arguments& options, bool is_clang) {
  CommandLine line = CommandLine::Parse(options);
  std::erase_if(line.items, [](const Item& item) { return !Matters(item); });
  RemoveIfAlone(line, "-O", "-O0");
  // g++ accepts a header that has debug information in a compilation without. Clang's has none.
  const bool add_debug = RemoveIfAlone(line, "-g", "-g") && !is_clang;
  return line.Words(Item::Kind::kCompileOption) + (add_debug ? Arguments{"-g"} : Arguments());
}

}  // namespace syclemu::compiler
