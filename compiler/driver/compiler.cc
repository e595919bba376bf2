#include "compiler/driver/compiler.h"

#include <string_view>

namespace syclemu::compiler {

Compiler Compiler::Probe(const std::string& program, const Runner& runner) {
  Compiler compiler;
  compiler.command = {program};
  compiler.identity = runner.Capture({program, "-dM", "-E", "-x", "c++", "/dev/null"});
  for (const std::string_view line : Split(compiler.identity, '\n')) {
    compiler.is_clang |= line.starts_with("#define __clang__ ");
    compiler.is_gcc12 |= line == "#define __GNUC__ 12";
    compiler.defaults_to_cxx17_or_later |=
        line.starts_with("#define __cplusplus ") && line >= "#define __cplusplus 201703L";
  }
  return compiler;
}

Compiler Compiler::Pinned(const std::filesystem::path& toolchain,
                          const std::string& system_compiler, const Runner& runner) {
  // A build file may have been written for g++, whose warnings and tuning clang does not all know.
  Arguments command = {toolchain / "bin/clang-22",
                       "--driver-mode=g++",
                       "--no-default-config",
                       "--sysroot=/",
                       "--target=x86_64-unknown-linux-gnu",
                       "-Wno-unknown-warning-option",
                       "-Wno-ignored-optimization-argument",
                       "-Wno-deprecated-ofast"};
  if (!system_compiler.empty()) {
    const std::filesystem::path libgcc =
        runner.Capture({system_compiler, "-print-libgcc-file-name"});
    command.push_back("--gcc-install-dir=" + libgcc.parent_path().string());
  }
  return {.command = command, .identity = "", .is_clang = true, .defaults_to_cxx17_or_later = true};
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
  return {"-fpch-instantiate-templates", "-Xclang", "-fno-pch-timestamp", "-Xclang", "-emit-pch"};
}

Arguments Compiler::UsePrecompiled(const std::string& header) const {
  if (is_clang) return {"-Xclang", "-include-pch", "-Xclang", header + ".gch"};
  return {"-include", header};
}

}  // namespace syclemu::compiler
