#include "compiler/driver/check_options.h"

#include <string>
#include "compiler/support/error.h"

namespace syclemu::compiler {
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

void Define(Arguments& options, const std::string& macro, const std::string& value) {
  options.push_back("-D" + macro + "=" + value);
}

// The built-in functions behind memcpy, memmove and memset, which compilers expand without hooks.
Arguments MemoryFunctionOptions(bool is_clang) {
  Arguments options;
  for (const std::string name : {"memcpy", "memmove", "memset"}) {
    const std::string built_in = "__builtin_" + name;
    // What _FORTIFY_SOURCE turns the call into.
    Define(options, "__builtin___" + name + "_chk(to,from,bytes,room)",
           built_in + "(to,from,bytes)");
    if (is_clang) continue;
    // g++ keeps the call only if it does not know the size. It cannot tell that this adds zero.
    options.push_back("-fno-builtin-" + name);
    Define(options, built_in + "(...)", built_in + "(__VA_ARGS__+!__builtin_return_address(0))");
  }
  if (!is_clang) options.emplace_back("-mstringop-strategy=libcall");
  return options;
}

Arguments ClangOptions(bool has_device_pass) {
  // By default clang hooks no read that a write follows. Only our own passes can tell a read for
  // `+=` from one that sets a bit-field, so without them the two share a hook of their own.
  const char* const updates =
      has_device_pass ? "-tsan-instrument-read-before-write" : "-tsan-compound-read-before-write";
  return {"-gline-tables-only",
          "-fno-vectorize",
          "-fno-slp-vectorize",
          "-fno-sanitize-thread-func-entry-exit",
          "-mllvm",
          updates,
          "-mllvm",
          "-tsan-distinguish-volatile"};
}

Arguments GccOptions() {
  return {"-g1",
          // g++ hooks no argument or result of a call, unless a constructor copies it.
          "-fno-elide-constructors",
          // These would load members that the source only copies or skips, which may be unset.
          "-fno-tree-sra", "-fno-hoist-adjacent-loads", "--param=tsan-instrument-func-entry-exit=0",
          "--param=tsan-distinguish-volatile=1", "-Wno-tsan"};
}

}  // namespace

Arguments CheckOptions(CommandLine& line, const Compiler& compiler, bool has_device_pass) {
  for (const Item& item : line.items) {
    if (!item.IsInput() && Conflicts(item.words[0])) {
      throw Error("--check cannot be combined with " + item.words[0] + "; build once with each");
    }
  }
  // g++ would leave the hooks to the link step, which does not get these options.
  if (!compiler.is_clang) {
    std::erase_if(line.items, [](const Item& item) {
      return item.words[0] == "-flto" || item.words[0].starts_with("-flto=");
    });
  }
  // The program must not act as if the real sanitizer were there.
  return Arguments{"-DSYCLEMU_CHECK", kInstrument, "-U__SANITIZE_THREAD__", "-fno-plt",
                   "-fno-optimize-sibling-calls"} +
         MemoryFunctionOptions(compiler.is_clang) +
         (compiler.is_clang ? ClangOptions(has_device_pass) : GccOptions());
}

}  // namespace syclemu::compiler
