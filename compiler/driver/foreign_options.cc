#include "compiler/driver/foreign_options.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "compiler/support/error.h"

namespace syclemu::compiler {
namespace {

const std::map<std::string_view, std::string_view> kSynonyms = {
    {"-qopenmp", "-fopenmp"},
    {"-fiopenmp", "-fopenmp"},
    {"-qno-openmp", "-fno-openmp"},
    {"-qopenmp-simd", "-fopenmp-simd"},
    {"-qtbb", "-ltbb"},
    {"-debug", "-g"},
    {"-xHost", "-march=native"},
    {"-xhost", "-march=native"},
    {"-xHOST", "-march=native"},
    {"-xSSE4.2", "-march=x86-64-v2"},
    {"-xAVX", "-mavx"},
    {"-xCORE-AVX2", "-march=x86-64-v3"},
    {"-xCORE-AVX512", "-march=x86-64-v4"},
    {"-xCOMMON-AVX512", "-march=x86-64-v4"},
};

// OpenMP's target regions then run on the host, as the standard allows. The floating-point options
// only let DPC++ be less exact than the default is here.
bool IsHarmlessToDrop(std::string_view option) {
  // clang-format off
  return IsOneOf(option, {"-lsycl", "--gcc-toolchain=", "--intel", "--dpcpp", "-ipo", "-no-ipo", "-ip",
                          "-traceback", "-flink-huge-device-code", "-ftz", "-no-ftz", "-fma", "-no-fma", "-vec", "-no-vec"}) ||
         StartsWithOneOf(option, {
             "-fsycl", "-fno-sycl", "-Xs", "-sycl-std=", "-ftarget-", "-fno-target-", "-Xdevice-",
             "-fpreview-breaking-changes", "--offload-", "--no-offload-", "-foffload-", "-fno-offload-",
             "-fopenmp-target", "-fopenmp-device", "-Xopenmp-target", "-fp-model", "-fp-speculation",
             "-fimf-", "-prec-", "-no-prec-", "-qopt-", "-qno-opt-", "-ax", "-diag-", "-no-intel-",
             "-static-intel", "-shared-intel", "-fno-system-debug", "-fsystem-debug", "-fno-alias",
             "-Rno-debug-disables", "-Rdebug-disables", "-Wno-sycl", "-Wsycl", "-fintel-", "-fvec-"});
  // clang-format on
}

std::optional<std::string> After(std::string_view prefix, const std::string& option) {
  return option.starts_with(prefix) ? std::optional(option.substr(prefix.size())) : std::nullopt;
}

// DPC++ compiles once for each target, and there is one device pass here. So the target's macro is
// defined only if it is the only one.
Arguments MacrosOfTargets(std::string targets) {
  if (!targets.starts_with("intel_gpu_") || targets.find(',') != std::string::npos) return {};
  std::ranges::transform(targets, targets.begin(), [](unsigned char c) { return std::toupper(c); });
  return {"-D__SYCL_TARGET_" + targets + "__=1"};
}

// The words to put in the place of an option, which may be none. Nothing if it stays as it is.
std::optional<Arguments> Translate(const Arguments& words, CommandLine& line) {
  // DPC++'s front end takes some of the same options directly.
  const bool is_wrapped = words[0] == "-Xclang" && words[1].find("sycl") != std::string::npos &&
                          words[1].starts_with("-f");
  const std::string& option = words[is_wrapped ? 1 : 0];
  if (IsOneOf(option, {"-fsycl-device-only", "-fsycl-link"}) ||
      option.starts_with("-fsycl-link=")) {
    throw Error(option + " is not supported, and ignoring it would change the result");
  }
  if (const auto size = After("-fsycl-default-sub-group-size=", option)) {
    if (IsOneOf(*size, {"auto", "automatic", "primary"})) return Arguments();
    return Arguments{"-DSYCLEMU_DEFAULT_SUB_GROUP_SIZE=" + *size};
  }
  if (option == "-fsycl-allow-func-ptr") line.allow_function_pointers = true;
  if (option == "-Xarch_host") return Arguments{words[1]};
  if (option == "-Xarch_device") {
    if (StartsWithOneOf(words[1], {"-D", "-U", "-I"})) line.device_options.push_back(words[1]);
    return Arguments();
  }
  if (const auto targets = After("-fsycl-targets=", option))
    line.device_options += MacrosOfTargets(*targets);
  if (const auto synonym = kSynonyms.find(option); synonym != kSynonyms.end()) {
    return Arguments{std::string(synonym->second)};
  }
  return IsHarmlessToDrop(option) ? std::optional(Arguments()) : std::nullopt;
}

}  // namespace

void TranslateDpcppOptions(CommandLine& line) {
  for (Item& item : std::exchange(line.items, {})) {
    const std::optional<Arguments> words =
        item.IsInput() ? std::nullopt : Translate(item.words, line);
    if (!words) {
      line.items.push_back(std::move(item));
    } else if (!words->empty()) {
      line.items.push_back(CommandLine::Parse(*words).items.at(0));
    }
  }
}

void DropOptionsOfOtherCompilers(CommandLine& line, bool is_clang) {
  std::erase_if(line.items, [is_clang](const Item& item) {
    const std::string& option = item.words[0];
    if (item.IsInput()) return false;
    if (!is_clang) {
      return StartsWithOneOf(option, {"-Xclang", "-mllvm", "--gcc-toolchain", "-fbracket-depth",
                                      "-ferror-limit", "-fcolor-diagnostics", "-fconstexpr-steps"});
    }
    // clang-format off
    return StartsWithOneOf(option, {
        "-fno-canonical-system-headers", "-fconcepts", "-fopt-info", "-fvect-cost-model", "-ftree-",
        "-fno-tree-", "-fipa-", "-fno-ipa-", "-fno-gnu-unique", "-fprofile-abs-path", "-fdump-",
        "-fconstexpr-ops-limit", "-fconstexpr-loop-limit", "-fdiagnostics-urls", "-fanalyzer",
        "-fvar-tracking", "-fno-var-tracking", "-pass-exit-codes", "-fmodules-ts", "-fmodule-mapper",
        "-fdeps-"});
    // clang-format on
  });
}

}  // namespace syclemu::compiler
