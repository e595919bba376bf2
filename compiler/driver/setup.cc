#include "compiler/driver/setup.h"

#include <ranges>
#include <sstream>
#include <utility>

#include "compiler/driver/check_options.h"
#include "compiler/driver/foreign_options.h"
#include "compiler/driver/mkl_options.h"
#include "compiler/support/error.h"
#include "compiler/support/files.h"
#include "compiler/support/plugin_protocol.h"

namespace syclemu::compiler {
namespace {

namespace fs = std::filesystem;
using Kind = Item::Kind;

// DPC++ defines these in every pass.
Arguments ModeOfEveryPass() { return {"-DSYCLEMU_HAS_DEVICE_PASS", "-D__SYCL_UNNAMED_LAMBDA__=1"}; }

Arguments ModeOfDevicePasses() {
  return ModeOfEveryPass() +
         Arguments{R"(-DSYCL_EXTERNAL=__attribute__((annotate("syclemu_external"))))",
                   // Libraries choose their code for Intel's GPUs by these.
                   "-D__SPIR__=1", "-D__SPIR64__=1", "-D__SPIR=1", "-D__SPIR64=1",
                   "-DSYCL_USE_NATIVE_FP_ATOMICS=1", "-U_FORTIFY_SOURCE"};
}

// The user's own precompiled header is the host's, so a device pass reads the header itself.
Arguments WithoutUsersPrecompiledHeader(const Arguments& options) {
  const std::vector<Item> items = CommandLine::Parse(options).items;
  Arguments kept;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Arguments& words = items[i].words;
    if (words == Arguments{"-Xclang", "-include-pch"}) {
      ++i;
    } else if (words[0] == "-include") {
      kept += {"-Xclang", "-include", "-Xclang", words.back()};
    } else if (words[0] != "-include-pch") {
      kept += words;
    }
  }
  return kept;
}

// The host pass gives the warnings, writes the files, and runs the OpenMP regions.
Arguments ForAnyDevice(const Arguments& options) {
  // clang-format off
  return WithoutUsersPrecompiledHeader(Without(options, {
      "-v", "-H", "-MJ", "-g0", "-gsplit-dwarf", "-fopenmp", "-flto", "-ffat-lto", "-ftime-", "-dump",
      "-fstack-usage", "-fsave-optimization-record", "--serialize-diagnostics", "-emit-llvm", "-R",
      "--coverage", "-ftest-coverage", "-fprofile-arcs", "-fprofile-generate", "-fprofile-use",
      "-D_FORTIFY_SOURCE", "-Wp,-D_FORTIFY_SOURCE"})) + Arguments{"-w"};
  // clang-format on
}

// Whether the options let the compiler fuse any product into a sum, as the processor suits it.
bool FusesFreely(const Arguments& options) {
  for (const std::string& option : options | std::views::reverse) {
    if (option.starts_with("-ffp-contract=")) return option.starts_with("-ffp-contract=fast");
    if (option == "-ffast-math" || option == "-Ofast" || option.starts_with("-ffp-model=fast") ||
        option == "-ffp-model=aggressive" || option == "-funsafe-math-optimizations") {
      return true;
    }
  }
  return false;
}

// Replaces that freedom with a `mode` of -ffp-contract. Clang would warn the user of our option.
void LimitFusing(Arguments& options, const std::string& mode) {
  if (FusesFreely(options)) options += {"-ffp-contract=" + mode, "-Wno-overriding-option"};
}

Pass ItemPass(Arguments options) {
  // Both forms of a kernel must fuse the same operations: those of one expression.
  LimitFusing(options, "on");
  return {.name = protocol::kItemPass,
          // Without a second target, clang cannot mangle __bf16.
          .mode = ModeOfDevicePasses() + Arguments{"-Xclang", "-fsycl-is-device", "-Xclang",
                                                   "-aux-triple", "-Xclang",
                                                   "x86_64-unknown-linux-gnu"},
          .options = ForAnyDevice(options),
          // Its errors name lines. The host pass drops them if it has none of its own.
          .code_options = {"-gline-tables-only"}};
}

Pass SpirvPass(const Arguments& options) {
  // clang-format off
  return {.name = protocol::kSpirvPass,
          .mode = ModeOfDevicePasses() + Arguments{
              "-DSYCLEMU_SPIRV", "-fsycl", "-fsycl-device-only", "-O2",
              // <complex> then needs only real functions, and no run-time library.
              "-D_GLIBCXX_USE_C99_COMPLEX=0", "-fcomplex-arithmetic=improved"},
          .options = Without(ForAnyDevice(options), {
              "-O", "-g", "-m", "-pg", "-Wa,", "-fcoverage", "-fprofile", "-fsanitize", "-fstack-",
              "-fcf-protection", "-fpic", "-fPIC", "-fpie", "-fPIE", "-finstrument", "-fno-inline",
              "-fno-builtin", "-fvisibility", "-ftrapv"}) +
              // This keeps <cmath> as calls, where llc lacks many of the intrinsics.
              Arguments{"-fmath-errno"},
          .code_options = {
              // A call site must become a constant to name its static local memory.
              "-mllvm", "-inline-all-viable-calls",
              // SPIR-V has no odd integer widths, and few vector widths.
              "-mllvm", "-replexitval=never", "-fno-vectorize", "-fno-slp-vectorize", "-fno-jump-tables"}};
  // clang-format on
}

// How gcov's files spell a version: 12.2 is "B22*".
std::string GcovVersionOf(const std::string& compiler, const Runner& runner) {
  int major = 0;
  int minor = 0;
  char dot = 0;
  std::istringstream(runner.Capture({compiler, "-dumpfullversion", "-dumpversion"})) >> major >>
      dot >> minor;
  return {static_cast<char>('A' + major / 10), static_cast<char>('0' + major % 10),
          static_cast<char>('0' + minor), '*'};
}

}  // namespace

Setup::Setup(CommandLine line, fs::path prefix, const Runner& runner)
    : line_(std::move(line)), prefix_(std::move(prefix)), runner_(runner) {
  TranslateDpcppOptions(line_);
  line_.mkl = TakeMklOptions(line_);
  RefuseWhatCannotWork();
  const std::string chosen = Environment("SYCLEMU_CXX");
  has_device_pass_ = chosen.empty() || line_.level_zero;
  if (has_device_pass_) {
    toolchain_ = FindToolchain();
    std::string system =
        line_.system_compiler.empty() ? Environment("SYCLEMU_CXX", "g++") : line_.system_compiler;
    if (HasCoverage()) gcov_version_ = GcovVersionOf(system, runner_);
    if (line_.HasAny({"--gcc-toolchain", "-gcc-toolchain", "--gcc-install-dir"})) system.clear();
    compiler_ = Compiler::Pinned(toolchain_, system, runner_);
    // The plugin needs one run of clang from the source to the code.
    std::erase_if(line_.items,
                  [](const Item& item) { return item.words[0].starts_with("-save-temps"); });
  } else {
    compiler_ = Compiler::Probe(chosen, runner_);
  }
  if (has_device_pass_ && line_.use_tree) UseClangsOpenMp();
  DropOptionsOfOtherCompilers(line_, compiler_.is_clang);
  ChooseDefaults();
  if (line_.check) check_options_ = CheckOptions(line_, compiler_, has_device_pass_);
}

// CMake names the OpenMP library of the project's compiler. Clang's code needs clang's own, which
// also serves code that g++ compiled. With both, threads would not know their numbers.
void Setup::UseClangsOpenMp() {
  for (Item& item : line_.items) {
    const bool is_gomp = item.words[0] == "-lgomp" ||
                         (item.kind == Kind::kLinkerInput &&
                          fs::path(item.words[0]).filename().string().starts_with("libgomp.so"));
    if (is_gomp) item = {Kind::kLinkerInput, {prefix_ / "lib/syclemu/libomp.so"}, ""};
  }
}

bool Setup::HasCoverage() const {
  return line_.HasAny({"--coverage", "-coverage", "-fprofile-arcs", "-ftest-coverage"});
}

void Setup::RefuseWhatCannotWork() const {
  if (line_.use_tree && !fs::exists(prefix_ / "include" / "syclemu")) {
    throw Error("no syclemu installation at " + prefix_.string() +
                "; make one with `tools/bazel run //:install -- PREFIX`");
  }
  const std::pair<const char*, const char*> kRefused[] = {
      {"-static", "the runtime is a shared library"},
      {"-static-pie", "the runtime is a shared library"},
      {"-m32", "the runtime is for x86-64"},
      {"-mx32", "the runtime is for x86-64"},
      {"-stdlib=libc++", "the runtime uses libstdc++"},
      {"-D_GLIBCXX_USE_CXX11_ABI=0", "the runtime uses the newer ABI of libstdc++"},
      {"-D_GLIBCXX_DEBUG",
       "it changes the containers that the runtime shares; use -D_GLIBCXX_ASSERTIONS"}};
  for (const auto& [option, reason] : kRefused) {
    if (line_.Has(option)) throw Error(std::string(option) + " is not supported: " + reason);
  }
}

// An installation has its own copy. In a build tree, a file of that name says where the original
// is.
fs::path Setup::FindToolchain() const {
  fs::path toolchain = Environment("SYCLEMU_DEVICE_TOOLS", prefix_ / "libexec/syclemu/toolchain");
  if (fs::is_regular_file(toolchain)) toolchain = ReadFile(toolchain);
  if (!fs::exists(toolchain / "bin/clang-22")) {
    throw Error("there is no bin/clang-22 in " + toolchain.string() +
                "; install syclemu again, or set SYCLEMU_DEVICE_TOOLS");
  }
  return toolchain;
}

void Setup::ChooseDefaults() {
  if (!compiler_.defaults_to_cxx17_or_later) defaults_.emplace_back("-std=gnu++17");
  if (compiler_.is_clang) defaults_.emplace_back("-Qunused-arguments");
  // Results must not depend on -march. Neither errno nor traps exist in a kernel, and providing
  // for them stops its loop from being vectorised.
  defaults_ += {"-DSYCL_LANGUAGE_VERSION=202012L", "-ffp-contract=off", "-fno-math-errno",
                "-fno-trapping-math", "-pthread"};
  // A large private array must not jump over the guard of a work-item's stack.
  defaults_.emplace_back("-fstack-clash-protection");
  // Older debuggers and addr2line miss inlined calls in clang's DWARF 5.
  if (compiler_.is_clang) defaults_.emplace_back("-fdebug-default-version=4");
  // At -O2, g++ would vectorise no kernel that needs a check for overlapping pointers.
  if (!compiler_.is_clang) defaults_.emplace_back("-fvect-cost-model=dynamic");
  if (!line_.use_tree) return;
  const fs::path root = prefix_ / "include" / "syclemu";
  for (const fs::path& directory :
       {root / "runtime/include", root / "simd/include", root / "third_party", root}) {
    defaults_ += {"-isystem", directory};
  }
  // DPC++ also finds <ext/intel/esimd.hpp> and the like. These hide no header of the user's,
  // nor those of a real oneMKL.
  for (const char* directory : {"runtime/include/sycl", "simd/include/sycl", "mkl/include"}) {
    defaults_ += {"-idirafter", root / directory};
  }
}

Pass Setup::HostPass() const {
  Pass pass = {.name = protocol::kHostPass,
               .mode = {},
               .options = defaults_ + check_options_ + line_.Words(Kind::kCompileOption),
               .code_options = {}};
  if (has_device_pass_) {
    pass.mode = ModeOfEveryPass() + Arguments{"-DSYCL_EXTERNAL=", "-Xclang", "-fsycl-is-host"};
    // A kernel's `#pragma unroll` is sized for a GPU's registers. Obeying it in full makes
    // megabytes of x86-64 code, so it gets the budget that -O3 gives any loop, and no warning.
    pass.code_options = {"-mllvm", "-pragma-unroll-threshold=300", "-Wno-pass-failed"};
    // This pass also generates the kernels' code, where it must fuse nothing more.
    LimitFusing(pass.options, "fast-honor-pragmas");
  }
  if (!gcov_version_.empty())
    pass.code_options += {"-Xclang", "-coverage-version=" + gcov_version_};
  return pass;
}

std::vector<Pass> Setup::DevicePasses() const {
  if (!has_device_pass_) return {};
  const Arguments users = line_.Words(Kind::kCompileOption) + line_.device_options;
  std::vector<Pass> passes = {ItemPass(defaults_ + check_options_ + users)};
  if (line_.level_zero) passes.push_back(SpirvPass(defaults_ + users));
  return passes;
}

Arguments Setup::PluginOptions(const Pass& pass) const {
  const auto argument = [](const std::string& text) {
    return "-fplugin-arg-" + std::string(protocol::kPluginName) + "-" + text;
  };
  const fs::path plugin = line_.plugin.empty() ? prefix_ / "libexec/syclemu/clang_plugin.so"
                                               : fs::absolute(line_.plugin);
  Arguments options = {"-fplugin=" + plugin.string(),
                       argument(protocol::kPass + ("=" + pass.name))};
  if (HasCoverage()) options.push_back(argument(protocol::kNewerGcov));
  if (line_.check) options.push_back(argument(protocol::kCheck));
  if (line_.check || HasCoverage() ||
      line_.HasAny({"-fsanitize=", "-fprofile-instr-generate", "-fprofile-generate",
                    "-finstrument-functions", "-ftrapv"})) {
    options.push_back(argument(protocol::kIsInstrumented));
  }
  if (line_.allow_function_pointers) options.push_back(argument(protocol::kAllowFunctionPointers));
  if (line_.level_zero) {
    options += {argument(protocol::kWithSpirv),
                argument(protocol::kLlc + ("=" + (toolchain_ / "bin/llc-22").string()))};
  }
  return options;
}

Arguments Setup::LinkOptions() const {
  if (!line_.use_tree || line_.Has("-r")) return {};
  const fs::path lib = prefix_ / "lib";
  Arguments options = {lib / "libsyclemu.so", lib / "syclemu" / "libhwy.so.1", "-pthread"};
  if (line_.mkl) options.insert(options.begin(), lib / "libsyclemu_mkl.so");
  for (const fs::path& directory : {lib, lib / "syclemu"}) {
    options += {"-Xlinker", "-rpath", "-Xlinker", directory};
  }
  if (!has_device_pass_) return options;
  // g++ searches these folders before the system's, and clang after them.
  const std::string library_path = Environment("LIBRARY_PATH");
  for (const std::string_view folder : Split(library_path, ':'))
    options.push_back("-L" + std::string(folder));
  // For OpenMP, and for the -ltbb that oneAPI's makefiles give along with oneMKL.
  options.push_back("-L" + (lib / "syclemu").string());
  if (HasCoverage()) options.emplace_back("-lgcov");  // For objects that g++ compiled.
  // The system's linker cannot read the bitcode that clang writes for -flto.
  if (line_.HasAny({"-flto"})) options.emplace_back("-fuse-ld=lld");
  return options;
}

fs::path Setup::HeaderCacheDirectory() const {
  const std::string home = Environment("HOME");
  const fs::path cache = Environment("XDG_CACHE_HOME", home.empty() ? "" : home + "/.cache");
  return line_.use_tree && cache.is_absolute() ? cache / "syclemu" / "headers" : fs::path();
}

}  // namespace syclemu::compiler
