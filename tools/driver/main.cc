#include <cstdlib>
#include <exception>
#include <filesystem>
#include <iostream>

#include "runtime/settings/settings.h"
#include "tools/driver/command_line.h"
#include "tools/driver/driver.h"
#include "tools/driver/system.h"

namespace syclemu::driver {
namespace {

constexpr char kHelp[] = R"(Usage: syclemu-c++ [OPTION...] FILE...
Compiles and links SYCL, ESIMD and syclcompat programs with a stock C++ compiler.

  --check       Also find races, bad pointers and uninitialised reads as the program runs.
  --level-zero  Also embed SPIR-V, so that the program can run on an Intel GPU.
  --no-pch      Use no precompiled header.
  --pch=FILE    Use FILE.gch, which is <sycl/sycl.hpp> precompiled with these options.
  --no-tree     Add no include paths or libraries: the build system gives them.
  --help        Show this text.
  --version     Show the compiler in use.
  -v            Also show each command that runs.

DPC++'s -fsycl... and -Xs... options are ignored. All others go to the compiler.

Environment:
  SYCLEMU_CXX           The compiler: g++ (the default) or clang++.
  SYCLEMU_DEVICE_TOOLS  A prefix with clang 22 and LLVM's tools, for --level-zero to use
                        instead of installing its own.
  XDG_CACHE_HOME        Caches go under its syclemu/ directory. The default is ~/.cache.
)";

void Main(const Arguments& arguments) {
  constexpr char kRunning[] = "SYCLEMU_DRIVER_IS_RUNNING";
  if (!Environment(kRunning).empty()) {
    throw Error("the compiler leads back to syclemu-c++; set SYCLEMU_CXX to g++ or clang++");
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
  Runner runner(scratch, line.verbose);
  RunDriver(line, std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path(),
            runner);
}

}  // namespace
}  // namespace syclemu::driver

int main(int argc, char** argv) {
  namespace driver = syclemu::driver;
  driver::Runner::ForwardSignals();
  try {
    driver::Main({argv + 1, argv + argc});
    return EXIT_SUCCESS;
  } catch (const driver::ToolFailure& failure) {
    driver::Runner::RaiseForwardedSignal();
    return failure.status();
  } catch (const std::exception& error) {
    std::cerr << "syclemu-c++: error: " << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
