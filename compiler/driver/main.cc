#include <cstdlib>
#include <exception>
#include <filesystem>
#include <iostream>

#include "compiler/driver/command_line.h"
#include "compiler/driver/driver.h"
#include "compiler/support/error.h"
#include "compiler/support/files.h"
#include "compiler/support/runner.h"
#include "compiler/support/text.h"
#include "runtime/settings/settings.h"

namespace syclemu::compiler {
namespace {

constexpr char kHelp[] = R"(Usage: syclemu-c++ [OPTION...] FILE...
Compiles and links SYCL, ESIMD and syclcompat programs.

  --check       Also find races, bad pointers and uninitialised reads as the program runs.
  --level-zero  Also embed SPIR-V, so that the program can run on an Intel GPU.
  -qmkl         Also link BLAS with oneMKL's interface.
  --no-pch      Use no precompiled header.
  --tool-flags  Print the options that clangd and clang-tidy need, one on each line.
  --help        Show this text.
  --version     Show the compiler in use.
  -v            Also show each command that runs.

DPC++'s options are honoured, or dropped where that is harmless. All others go to clang.

Environment:
  SYCLEMU_CXX     A compiler such as g++, to compile kernels as host code in one pass.
  XDG_CACHE_HOME  Precompiled headers go under its syclemu/ directory. The default is ~/.cache.
)";

void Main(const Arguments& arguments) {
  constexpr char kRunning[] = "SYCLEMU_DRIVER_IS_RUNNING";
  if (!Environment(kRunning).empty()) {
    throw Error(
        "the compiler leads back to syclemu-c++; unset SYCLEMU_CXX, or set it to g++ or clang++");
  }
  setenv(kRunning, "1", 1);

  const CommandLine line = CommandLine::Parse(arguments);
  if (line.help) {
    std::cout << kHelp;
    return;
  }
  ParseSettings(ProcessEnvironment());  // Throws for a mistyped variable.
  if (line.version) std::cout << "syclemu-c++ (SYCL 2020), using:\n" << std::flush;
  Scratch scratch;
  const Runner runner(scratch, line.verbose);
  RunDriver(line, std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path(),
            runner);
}

}  // namespace
}  // namespace syclemu::compiler

int main(int argc, char** argv) {
  namespace compiler = syclemu::compiler;
  compiler::Runner::ForwardSignals();
  try {
    compiler::Main({argv + 1, argv + argc});
    return EXIT_SUCCESS;
  } catch (const compiler::ToolFailure& failure) {
    compiler::Runner::RaiseForwardedSignal();
    return failure.status();
  } catch (const std::exception& error) {
    std::cerr << "syclemu-c++: error: " << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
