#include "tools/driver/device_pass.h"

#include <iomanip>
#include <sstream>
#include <vector>

#include "tools/driver/command_line.h"
#include "tools/driver/device_module.h"
#include "tools/driver/rewriter.h"
#include "tools/driver/spirv_repair.h"

namespace syclemu::driver {
namespace {

namespace fs = std::filesystem;

constexpr char kExtensions[] =
    "--spirv-ext=+SPV_INTEL_subgroups,+SPV_KHR_bit_instructions,"
    "+SPV_EXT_relaxed_printf_string_address_space";

std::string FirstLine(const std::string& text) { return text.substr(0, text.find('\n')); }

fs::path ToolsPrefix(const fs::path& prefix, Runner& runner) {
  if (std::string given = Environment("SYCLEMU_DEVICE_TOOLS"); !given.empty()) return given;
  Arguments install = {prefix / "libexec/syclemu/conda_prefix.sh"};
  for (const std::string_view spec : Split(SYCLEMU_DEVICE_TOOL_SPECS, ',')) {
    install.emplace_back(spec);
  }
  return FirstLine(runner.Capture(install));
}

// Without the options that start with one of `prefixes`.
Arguments Without(const Arguments& options, std::initializer_list<std::string_view> prefixes) {
  Arguments kept;
  for (const Item& item : CommandLine::Parse(options).items) {
    if (!StartsWithOneOf(item.words[0], prefixes)) kept += item.words;
  }
  return kept;
}

Arguments WithoutHostCodeOptions(const Arguments& options) {
  // clang-format off
  return Without(options, {
      "-O", "-g", "-m", "-pg", "-Wa,", "-MJ", "--coverage", "-ftest-coverage", "-fcoverage",
      "-fprofile", "-fsanitize", "-fstack-", "-fcf-protection", "-flto", "-fopenmp", "-fpic",
      "-fPIC", "-fpie", "-fPIE", "-finstrument", "-fno-inline", "-fno-builtin", "-save-temps",
      "-ftime-trace", "-fvisibility", "-ftrapv"});
  // clang-format on
}

// A C++ string literal.
std::string Literal(const std::string& text) {
  std::ostringstream literal;
  literal << '"' << std::oct << std::setfill('0');
  for (const unsigned char c : text) literal << '\\' << std::setw(3) << int{c};
  literal << '"';
  return literal.str();
}

std::string Lines(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text += word + "\n";
  return text;
}

// Declares the module's device_globals, and gives the initializers of a DeviceImage's list of them.
// A label is the only way to name a variable that the source has yet to declare, perhaps as static.
std::string EmbedDeviceGlobals(const DeviceModule& module, int number, std::ostream& out) {
  if (module.device_globals.empty()) return "nullptr, 0";
  std::ostringstream uses;
  for (const DeviceGlobal& variable : module.device_globals) {
    const std::string name = "syclemu_global_" + std::to_string(variable.key);
    out << "extern \"C\" char " << name << " __asm__(" << Literal(variable.symbol) << ");\n";
    uses << "{" << variable.key << "ULL, &" << name << ", " << variable.bytes << ", "
         << variable.alignment << "},";
  }
  const std::string list = "kDeviceGlobals" + std::to_string(number);
  out << "const backend::DeviceGlobalUse " << list << "[] = {" << uses.view() << "};\n";
  return list + ", " + std::to_string(module.device_globals.size());
}

// Declares the image in the file NUMBER.spv, and each kernel in it.
void Embed(const DeviceModule& module, int number, const std::string& source, std::ostream& out) {
  const std::string device_globals = EmbedDeviceGlobals(module, number, out);
  out << "[[gnu::section(\"syclemu_spirv\"), gnu::aligned(4)]]\n"
      << "const unsigned char kSpirv" << number << "[] = {\n#embed \"" << number << ".spv\"\n};\n"
      << "const backend::DeviceImage kImage" << number << " = {" << Literal(source) << ", kSpirv"
      << number << ", sizeof kSpirv" << number << ", " << Literal(Lines(module.imports)) << ", "
      << Literal(Lines(module.exports)) << ", " << module.aspects << "ULL, " << device_globals
      << "};\n";
  if (!module.exports.empty()) {
    // Early, for kernels that a static constructor launches.
    out << "[[gnu::init_priority(101)]] const backend::ImageRegistration kRegistration" << number
        << "(kImage" << number << ");\n";
  }
  for (const DeviceKernel& kernel : module.kernels) {
    out << "template <> struct Embedded<" << kernel.key << "ULL> {\n"
        << "  static constexpr unsigned long kClosureSize = " << kernel.closure_size << ";\n"
        << "  static constexpr const backend::DeviceImage* kImage = &kImage" << number << ";\n"
        << "  static constexpr const char* kEntryPoint = \"" << kernel.entry_point << "\";\n};\n";
  }
}

}  // namespace

DevicePass::DevicePass(const fs::path& prefix, const Arguments& host_compiler, Runner& runner)
    : runner_(runner), programs_(ToolsPrefix(prefix, runner) / "bin") {
  const fs::path libgcc =
      FirstLine(runner.Capture(host_compiler + Arguments{"-print-libgcc-file-name"}));
  clang_ = {programs_ / "clang-22",
            "--driver-mode=g++",
            "--no-default-config",
            "--sysroot=/",
            "--gcc-install-dir=" + libgcc.parent_path().string(),
            "-Wno-unknown-warning-option",
            "-Wno-ignored-optimization-argument"};
}

std::string DevicePass::CompileToIr(const std::string& source, const Arguments& options,
                                    const Arguments& headers, HeaderCache& cache) {
  // The host pass gives the warnings.
  const Arguments device = {"-fsycl", "-fsycl-device-only", "-O2", "-w"};
  const Arguments kept = WithoutHostCodeOptions(options);
  const Arguments preprocess = {"-U_FORTIFY_SOURCE",
                                // <complex> then needs only real functions.
                                "-D_GLIBCXX_USE_C99_COMPLEX=0",
                                "-DSYCL_EXTERNAL=" + std::string(kExternalMarker), "-E", "-x",
                                "c++", source};
  std::string text = Rewrite(runner_.Capture(clang_ + device + kept + RewritingOptions() +
                                             HeaderCache::Including(headers) + preprocess));
  // clang-format off
  const Arguments compile = Without(kept, {"-D", "-include", "-imacros"}) + Arguments{
      "-undef",
      // A call site must become a constant to name its static local memory.
      "-mllvm", "-inline-all-viable-calls",
      // SPIR-V has no odd integer widths, few vector widths, and no run-time library.
      "-mllvm", "-replexitval=never", "-fno-vectorize", "-fno-slp-vectorize",
      "-fcomplex-arithmetic=improved", "-fno-jump-tables",
      // This keeps <cmath> as calls, where llc lacks many of the intrinsics.
      "-fmath-errno"};
  // clang-format on
  const Arguments precompiled = cache.Detach(text, headers, compile, device);
  // Clang gives a .ii file no device pass. So this one is preprocessed again, with no macros.
  const fs::path rewritten = runner_.scratch().NewPath("device.cc");
  WriteFile(rewritten, text);
  return runner_.Capture(clang_ + device + compile + precompiled +
                         Arguments{"-S", "-emit-llvm", rewritten, "-o", "-"});
}

std::string DevicePass::CompileToSpirv(const std::string& ir) {
  const fs::path input = runner_.scratch().NewPath("module.ll");
  WriteFile(input, ir);
  // Intel's older drivers lack instructions of later versions.
  return WithValidConstantPointers(
      runner_.Capture({programs_ / "llc-22", "-O0", "-mtriple=spirv64v1.2-unknown-unknown",
                       kExtensions, "-filetype=obj", input, "-o", "-"}));
}

Arguments DevicePass::Compile(const std::string& source, const Arguments& options,
                              const Arguments& headers, HeaderCache& cache) {
  const fs::path header = runner_.scratch().NewPath("images.hpp");
  std::ostringstream text;
  text << "#pragma clang system_header\n"
       << "#include \"runtime/intrinsics/spirv/embedded.h\"\n"
       << "namespace syclemu::intrinsics::spirv { namespace {\n";
  int number = 0;
  for (const DeviceModule& module :
       MakeDeviceModules(CompileToIr(source, options, headers, cache))) {
    WriteFile(header.parent_path() / (std::to_string(number) + ".spv"), CompileToSpirv(module.ir));
    Embed(module, number++, source, text);
  }
  text << "}}\n";
  WriteFile(header, text.view());
  return {"-include", header};
}

}  // namespace syclemu::driver
