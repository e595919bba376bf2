// The user's command runs once, nearly as it was given. A source that needs rewriting is replaced
// in it by a preprocessed file of the same stem, so that outputs keep their usual names.
#include "tools/driver/driver.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "tools/driver/check_options.h"
#include "tools/driver/compiler.h"
#include "tools/driver/device_pass.h"
#include "tools/driver/precompiled_header.h"
#include "tools/driver/rewriter.h"
#include "tools/driver/source_scan.h"

namespace syclemu::driver {
namespace {

namespace fs = std::filesystem;
using Kind = Item::Kind;

fs::path CacheDirectory() {
  const std::string home = Environment("HOME");
  const fs::path cache = Environment("XDG_CACHE_HOME", home.empty() ? "" : home + "/.cache");
  return cache.is_absolute() ? cache / "syclemu" / "headers" : fs::path();
}

// Such a source can be read only once.
bool IsPipe(const std::string& source) {
  std::error_code ignored;
  return source == "-" || fs::is_fifo(source, ignored);
}

// What the driver puts before a source.
struct Prelude {
  Arguments rewriting{};  // RewritingOptions(), if the source may have attributes.
  Arguments headers{};    // The large headers that it starts with.
  Arguments mode{};       // Options that change those headers.
  Arguments images{};     // Options that embed what the device pass made.
};

class Driver {
 public:
  Driver(CommandLine line, const fs::path& prefix, Runner& runner)
      : line_(std::move(line)),
        prefix_(prefix),
        runner_(runner),
        cache_(line_.use_tree ? CacheDirectory() : "", compiler_, runner) {
    compiler_.command = {Environment("SYCLEMU_CXX", "g++")};
  }

  void Run() {
    if (line_.version) return runner_.Run(compiler_.command + Arguments{"--version"});
    if (line_.use_tree && !fs::exists(prefix_ / "include" / "syclemu")) {
      throw Error("no syclemu installation at " + prefix_.string() +
                  "; make one with `tools/bazel run //:install -- PREFIX`");
    }
    if (line_.Count(Kind::kSource) + line_.Count(Kind::kPreprocessed) > 0 ||
        std::ranges::any_of(line_.items, IsHeader) || line_.Has("-Xclang")) {
      ChooseCompileOptions();
    }
    std::vector<Item> items = line_.items;
    for (Item& item : items) Prepare(item);
    ShareHeaders();
    runner_.Run(FinalCommand(items));
  }

 private:
  static bool IsCompiled(const Item& item) { return item.kind < Kind::kLinkerInput; }

  static bool IsHeader(const Item& item) {
    return item.kind == Kind::kOtherSource &&
           (item.language.empty() ? fs::path(item.words[0]).extension().string().starts_with(".h")
                                  : item.language == "c++-header");
  }

  void ChooseCompileOptions() {
    if (line_.level_zero) {
      compiler_.command = device_pass_.emplace(prefix_, compiler_.command, runner_).clang();
    }
    compiler_ = Compiler::Probe(compiler_.command, runner_);
    if (!compiler_.is_clang) line_.Remove("-Xclang");  // Makefiles for DPC++ have it.
    if (!compiler_.defaults_to_cxx17_or_later) defaults_.emplace_back("-std=gnu++17");
    if (compiler_.is_clang) defaults_.emplace_back("-Qunused-arguments");
    // Results must not depend on -march. Neither errno nor traps exist in a kernel, and providing
    // for them stops its loop from being vectorised.
    defaults_ += {"-DSYCL_LANGUAGE_VERSION=202012L", "-ffp-contract=off", "-fno-math-errno",
                  "-fno-trapping-math", "-pthread"};
    // A large private array must not jump over the guard of a work-item's stack.
    defaults_.emplace_back("-fstack-clash-protection");
    // Reports find their lines with addr2line, which misses inlined calls in clang's DWARF 5.
    if (compiler_.is_clang) defaults_.emplace_back("-fdebug-default-version=4");
    // At -O2, g++ would vectorise no kernel that needs a check for overlapping pointers.
    if (!compiler_.is_clang) defaults_.emplace_back("-fvect-cost-model=dynamic");
    if (line_.check) check_options_ = CheckOptions(line_, compiler_);
    if (!line_.use_tree) return;
    const fs::path root = prefix_ / "include" / "syclemu";
    for (const fs::path& directory :
         {root / "runtime/include", root / "simd/include", root / "third_party", root}) {
      defaults_ += {"-isystem", directory};
    }
    // DPC++ also finds <ext/intel/esimd.hpp> and the like. These hide no header of the user's.
    for (const char* directory : {"runtime/include/sycl", "simd/include/sycl"}) {
      defaults_ += {"-idirafter", root / directory};
    }
  }

  Arguments CompileOptions() const {
    return defaults_ + check_options_ + line_.Words(Kind::kCompileOption);
  }

  Arguments HostPassOptions() const {
    return device_pass_ ? Arguments{"-Xclang", "-fsycl-is-host"} : Arguments();
  }

  Arguments LinkOptions() const {
    const bool links = std::ranges::any_of(
        line_.items, [](const Item& item) { return item.IsInput() && !IsHeader(item); });
    if (!links || line_.stage != Stage::kLink || !line_.use_tree || line_.Has("-r")) return {};
    const fs::path lib = prefix_ / "lib";
    Arguments options = {lib / "libsyclemu.so", lib / "syclemu" / "libhwy.so.1", "-pthread"};
    for (const fs::path& directory : {lib, lib / "syclemu"}) {
      options += {"-Xlinker", "-rpath", "-Xlinker", directory};
    }
    return options;
  }

  void Prepare(Item& item) {
    if (line_.stage == Stage::kPreprocess || line_.Has("-###")) {
      // The attributes stay in the output, and are rewritten when that is compiled.
      if (item.kind == Kind::kSource) added_options_ = RewritingOptions();
      return;
    }
    const std::string& path = item.words.front();
    if (item.kind != Kind::kSource && item.kind != Kind::kPreprocessed) return;
    if (!IsPipe(path) && !fs::is_regular_file(path)) return;  // The compiler says what is wrong.
    if (device_pass_ && (item.kind == Kind::kPreprocessed || IsPipe(path))) {
      throw Error("--level-zero preprocesses a source twice, so " + path +
                  " must be a file that is not preprocessed yet");
    }
    if (item.kind == Kind::kPreprocessed) {
      Substitute(item, Rewritten(ReadFile(path == "-" ? "/dev/stdin" : path)));
    } else if (IsPipe(path)) {
      Substitute(item, Rewritten(Preprocess(path, RewritingOptions() + Dependencies(path))));
    } else {
      PrepareSource(item);
    }
  }

  void PrepareSource(Item& item) {
    const std::string source = item.words.front();
    const SourceFeatures features = ScanSource(source, line_);
    // Several sources share a command, so options for one of them must go into preprocessing it.
    const bool alone = std::ranges::count_if(line_.items, IsCompiled) == 1;
    const bool inspect =
        features.attributes || features.static_local_memory || (device_pass_ && !alone);
    if (!inspect && !alone) return plain_sources_.push_back(source);

    Prelude prelude = {.rewriting = features.attributes ? RewritingOptions() : Arguments()};
    if (alone || !compiler_.is_clang) prelude.headers = HeadersToPrecompile(source);
    const bool embeds = device_pass_ && line_.stage != Stage::kCheckSyntax;
    if (embeds) {
      prelude.mode = {"-DSYCLEMU_LEVEL_ZERO"};
      prelude.images = device_pass_->Compile(source, defaults_ + line_.Words(Kind::kCompileOption),
                                             prelude.headers, cache_);
    }
    const bool has_own_files = embeds || !prelude.headers.empty();
    if (has_own_files) WriteDependencies(source, prelude.rewriting);

    if (inspect) {
      const std::string text = Preprocess(
          source, ToPreprocess(prelude) + (has_own_files ? Arguments() : Dependencies(source)));
      std::string rewritten = Rewritten(text);
      // Otherwise the original is compiled, since its diagnostics explain macros.
      if (rewritten != text || features.static_local_memory || !alone) {
        if (compiler_.is_clang) {
          added_options_ =
              cache_.Detach(rewritten, prelude.headers, CompileOptions() + HostPassOptions());
        }
        return Substitute(item, rewritten);
      }
      added_options_ = {compiler_.is_clang ? "-Wno-#warnings" : "-Wno-cpp"};  // Said already.
    }
    added_options_ += ToCompile(prelude);
    dependencies_written_ = has_own_files;
  }

  // The sources of one command that are compiled as they are get the headers that all start with.
  void ShareHeaders() {
    if (plain_sources_.empty() || line_.Count(Kind::kOtherSource) > 0) return;
    Prelude prelude = {.headers = HeadersToPrecompile(plain_sources_.front())};
    for (const std::string& source : plain_sources_) {
      const Arguments own = HeadersToPrecompile(source);
      std::erase_if(prelude.headers,
                    [&](auto& name) { return std::ranges::count(own, name) == 0; });
    }
    if (prelude.headers.empty()) return;
    for (const std::string& source : plain_sources_) WriteDependencies(source, {});
    added_options_ = ToCompile(prelude);
    dependencies_written_ = true;
  }

  Arguments HeadersToPrecompile(const std::string& source) const {
    if (!line_.use_precompiled_header) return {};
    // These would report on the precompilation, leave files from it, or hide where headers end.
    for (const char* option : {"-save-temps", "-H", "-P", "-MJ", "-ftime-trace", "-fdump-"}) {
      if (!line_.Values(option).empty()) return {};
    }
    Arguments headers = LeadingHeaders(source, line_);
    if (line_.use_tree) return headers;
    const bool is_given =
        !line_.given_header.empty() && std::ranges::any_of(headers, [](const std::string& header) {
          return header.ends_with("/sycl.hpp");
        });
    return is_given ? Arguments{"sycl/sycl.hpp"} : Arguments();
  }

  // The options that put the prelude before a source that is to be rewritten.
  Arguments ToPreprocess(const Prelude& prelude) {
    if (!compiler_.is_clang) return ToCompile(prelude) + Arguments{"-fpch-preprocess"};
    return prelude.mode + prelude.rewriting + HeaderCache::Including(prelude.headers) +
           prelude.images;
  }

  // The same for one that is compiled as it is.
  Arguments ToCompile(const Prelude& prelude) {
    std::optional<fs::path> header;
    if (!prelude.headers.empty()) {
      header = line_.use_tree ? cache_.Get(CompileOptions() + prelude.mode + HostPassOptions(),
                                           prelude.headers)
                              : line_.given_header;
    }
    if (!header) return prelude.mode + prelude.rewriting + prelude.images;
    Arguments options = prelude.mode + Arguments{"-include", *header};
    if (!prelude.rewriting.empty()) options += {"-include", "sycl/detail/rewritten_source.hpp"};
    return options + prelude.images;
  }

  Arguments Dependencies(const std::string& source) const {
    return line_.DependencyOptionsFor(source);
  }

  // In a run of its own, so that the rule names the real headers and no file of the driver's.
  void WriteDependencies(const std::string& source, const Arguments& options) {
    if (Dependencies(source).empty()) return;
    Preprocess(source, options + Dependencies(source) + Arguments{"-w"});
  }

  std::string Preprocess(const std::string& source, const Arguments& options) {
    return runner_.Capture(compiler_.command + CompileOptions() + options +
                           Arguments{"-E", "-x", "c++", source});
  }

  std::string Rewritten(const std::string& text) const { return Rewrite(text, compiler_.is_gcc12); }

  void Substitute(Item& item, const std::string& text) {
    const fs::path file = runner_.scratch().NewPath(fs::path(item.words[0]).stem().concat(".ii"));
    WriteFile(file, text);
    item = {Kind::kPreprocessed, {file}, "c++-cpp-output"};
    any_substituted_ = true;
  }

  Arguments FinalCommand(const std::vector<Item>& items) const {
    Arguments command = compiler_.command + defaults_;
    command += line_.stage == Stage::kLink
                   ? WithoutSanitizerLibrary(check_options_, compiler_, runner_)
                   : check_options_;
    std::string language;
    for (const Item& item : items) {
      if (item.kind == Kind::kDependencyOption && dependencies_written_) continue;
      if (item.IsInput() && item.language != language) {
        language = item.language;
        command += {"-x", language.empty() ? "none" : language};
      }
      command += item.words;
    }
    command += added_options_;
    command += HostPassOptions();
    if (!line_.use_tree && std::ranges::any_of(items, IsHeader)) {
      command += compiler_.PrecompileOptions();
    }
    if (any_substituted_) command += compiler_.PreprocessedOptions();
    const Arguments link_options = LinkOptions();
    if (!link_options.empty() && !language.empty()) command += {"-x", "none"};
    return command + link_options;
  }

  CommandLine line_;
  const fs::path& prefix_;
  Runner& runner_;
  Compiler compiler_;
  HeaderCache cache_;
  std::optional<DevicePass> device_pass_;
  Arguments defaults_;       // They come before the user's options, which so override them.
  Arguments check_options_;  // For the host alone, and before the user's too.
  Arguments added_options_;  // For the sources that are not replaced, or for the only one.
  Arguments plain_sources_;  // Those of several that need no rewriting.
  bool dependencies_written_ = false;
  bool any_substituted_ = false;
};

}  // namespace

void RunDriver(const CommandLine& line, const fs::path& prefix, Runner& runner) {
  Driver(line, prefix, runner).Run();
}

}  // namespace syclemu::driver
