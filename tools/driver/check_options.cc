#include "tools/driver/check_options.h"

#include <string>

namespace syclemu::driver {
namespace {

constexpr char kInstrument[] = "-fsanitize=thread";

// Other sanitizers need the same hooks or memory, and coverage makes kernels write host counters.
bool Conflicts(const std::string& option) {
  if (option == "--coverage" || option == "-fprofile-arcs") return true;
  if (!option.starts_with("-fsanitize=")) return false;
  for (const char* sanitizer : {"address", "thread", "memory", "leak"}) {
    if (option.find(sanitizer) != std::string::npos) return true;
  }
  return false;
}

}  // namespace

Arguments CheckOptions(const CommandLine& line, const Compiler& compiler) {
  for (const Item& item : line.items) {
    if (!item.IsInput() && Conflicts(item.words[0])) {
      throw Error("--check cannot be combined with " + item.words[0] + "; build once with each");
    }
  }
  // The program must not act as if the real sanitizer were there. Reports need line numbers.
  Arguments options = {"-DSYCLEMU_CHECK", kInstrument, "-U__SANITIZE_THREAD__", "-fno-plt",
                       "-fno-optimize-sibling-calls"};
  if (compiler.is_clang) {
    // Clang hooks no wide vector access, and by default no read that a write follows.
    return options + Arguments{"-gline-tables-only",
                               "-fno-vectorize",
                               "-fno-slp-vectorize",
                               "-fno-sanitize-thread-func-entry-exit",
                               "-mllvm",
                               "-tsan-instrument-read-before-write"};
  }
  // g++ would expand these three functions in place, unhooked. It would also load members that the
  // source only copies or skips, which may be uninitialised.
  return options + Arguments{"-g1",
                             "-fno-builtin-memcpy",
                             "-fno-builtin-memmove",
                             "-fno-builtin-memset",
                             "-fno-tree-sra",
                             "-fno-hoist-adjacent-loads",
                             "--param=tsan-instrument-func-entry-exit=0",
                             "-Wno-tsan"};
}

Arguments WithoutSanitizerLibrary(Arguments options, const Compiler& compiler, Runner& runner) {
  if (options.empty()) return options;
  if (compiler.is_clang) return options + Arguments{"-fno-sanitize-link-runtime"};
  // g++ has no such option, but a specs file reaches the compiler proper alone.
  const std::filesystem::path specs = runner.scratch().NewPath("check.specs");
  WriteFile(specs, std::string("*cc1plus:\n+ ") + kInstrument + "\n\n");
  std::erase(options, kInstrument);
  return options + Arguments{"-specs=" + specs.string()};
}

}  // namespace syclemu::driver
