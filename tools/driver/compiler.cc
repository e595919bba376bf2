#include "tools/driver/compiler.h"

#include <string_view>

namespace syclemu::driver {

Compiler Compiler::Probe(const Arguments& command, Runner& runner) {
  Compiler compiler;
  compiler.command = command;
  compiler.predefined_macros =
      runner.Capture(command + Arguments{"-dM", "-E", "-x", "c++", "/dev/null"});
  for (const std::string_view line : Split(compiler.predefined_macros, '\n')) {
    compiler.is_clang |= line.starts_with("#define __clang__ ");
    compiler.is_gcc12 |= line == "#define __GNUC__ 12";
    compiler.defaults_to_cxx17_or_later |=
        line.starts_with("#define __cplusplus ") && line >= "#define __cplusplus 201703L";
  }
  return compiler;
}

Arguments Compiler::PreprocessedOptions() const {
  // The comments that excuse a fall through are gone.
  if (!is_clang) return {"-Wno-implicit-fallthrough"};
  return {"-Wno-unknown-warning-option",
          "-Wno-gnu-line-marker",
          "-Wno-parentheses-equality",
          "-Wno-constant-logical-operand",
          "-Wno-tautological-compare",
          "-Wno-self-assign",
          "-Wno-unused-value",
          "-Wno-unused-comparison",
          "-Wno-empty-body",
          "-Wno-string-compare",
          "-Wno-misleading-indentation"};
}

Arguments Compiler::PrecompileOptions() const {
  if (!is_clang) return {};
  return {"-fpch-instantiate-templates", "-Xclang", "-fno-pch-timestamp"};
}

}  // namespace syclemu::driver
