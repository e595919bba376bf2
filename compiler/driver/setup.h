// What all the steps of one command share: the compiler, its options, and the passes over a source.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "compiler/driver/command_line.h"
#include "compiler/driver/compiler.h"
#include "compiler/support/runner.h"

namespace syclemu::compiler {

// One run of the compiler over a source.
struct Pass {
  std::string name;        // As in compiler/support/plugin_protocol.h.
  Arguments mode;          // Says which pass this is, to the compiler and to the headers.
  Arguments options;       // The defaults, and those of the user's that apply.
  Arguments code_options;  // Only for making code: they change neither macros nor headers.
};

class Setup {
 public:
  // `prefix` is the installation. Throws Error for a command that cannot be served.
  Setup(CommandLine line, std::filesystem::path prefix, const Runner& runner);

  const CommandLine& line() const { return line_; }
  const Compiler& compiler() const { return compiler_; }
  const Runner& runner() const { return runner_; }

  // False on the library route, where kernels are compiled as the host's code.
  bool has_device_pass() const { return has_device_pass_; }

  // Whether gcov's files are asked for.
  bool HasCoverage() const;

  Pass HostPass() const;
  // The one for the emulator, and with --level-zero the one for SPIR-V. None on the library route.
  std::vector<Pass> DevicePasses() const;
  // Loads the plugin into a pass.
  Arguments PluginOptions(const Pass& pass) const;

  // They come before the user's options, which so override them.
  const Arguments& defaults() const { return defaults_; }
  // They come after the user's inputs.
  Arguments LinkOptions() const;

  // Empty if precompiled headers are not to be cached.
  std::filesystem::path HeaderCacheDirectory() const;

 private:
  std::filesystem::path FindToolchain() const;
  void UseClangsOpenMp();
  void ChooseDefaults();
  void RefuseWhatCannotWork() const;

  CommandLine line_;
  const std::filesystem::path prefix_;
  const Runner& runner_;
  bool has_device_pass_;
  std::filesystem::path toolchain_;
  std::string gcov_version_;
  Compiler compiler_;
  Arguments defaults_;
  Arguments check_options_;
};

}  // namespace syclemu::compiler
