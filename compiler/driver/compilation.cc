#include "compiler/driver/compilation.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <utility>
#include <vector>

#include "compiler/driver/dependency_files.h"
#include "compiler/driver/precompiled_header.h"
#include "compiler/driver/preprocessing.h"
#include "compiler/driver/side_by_side.h"
#include "compiler/rewriter/rewriter.h"
#include "compiler/support/error.h"
#include "compiler/support/files.h"
#include "compiler/support/plugin_protocol.h"

namespace syclemu::compiler {
namespace {

namespace fs = std::filesystem;

// What --pch=HEADER gives a pass is HEADER.gch for the host, and HEADER.item.gch for the emulator.
std::string GivenHeaderOf(const Pass& pass, const std::string& header) {
  return pass.name == protocol::kHostPass ? header : header + "." + pass.name;
}

Arguments HeadersToPrecompile(const CommandLine& line, const std::string& source) {
  // These would report on the precompilation, leave files from it, or hide where headers end.
  if (!line.use_precompiled_header ||
      line.HasAny({"-save-temps", "-H", "-P", "-MJ", "-ftime-trace", "-fdump-"})) {
    return {};
  }
  Arguments headers = LeadingHeaders(source, line);
  if (line.use_tree) return headers;
  const auto is_sycl = [](const std::string& header) { return header.ends_with("/sycl.hpp"); };
  const bool is_given = !line.given_header.empty() && std::ranges::any_of(headers, is_sycl);
  return is_given ? Arguments{"sycl/sycl.hpp"} : Arguments();
}

// Builds the command of one pass, less what it is to make. A source that needs rewriting is
// replaced by a preprocessed file of the same stem, so that outputs keep their usual names.
class PassCommand {
 public:
  PassCommand(const Setup& setup, const Pass& pass, const Runner& runner, std::string source)
      : setup_(setup),
        compiler_(setup.compiler()),
        pass_(pass),
        runner_(runner),
        source_(std::move(source)),
        cache_(setup.HeaderCacheDirectory(), compiler_, runner) {}

  // The command is valid while this object lives.
  Arguments OfSource(const SourceFeatures& features, const Arguments& headers,
                     const Arguments& dependencies) {
    const bool rewrites = features.attributes || features.static_local_memory;
    const Arguments rewriting = rewrites ? RewritingOptions() : Arguments();
    const Arguments input = {"-x", "c++", source_};
    if (!rewrites) {
      return Start(pass_.options) + Prelude(headers, rewriting) + dependencies + input;
    }
    // g++ can name a precompiled header in its output. Clang's headers are cut out of it again.
    const Arguments prelude = compiler_.is_clang
                                  ? rewriting + HeaderCache::Including(headers)
                                  : Prelude(headers, rewriting) + Arguments{"-fpch-preprocess"};
    const std::string text = runner_.Capture(compiler_.command + pass_.mode + pass_.options +
                                             prelude + dependencies + Arguments{"-E"} + input);
    std::string rewritten = Rewrite(text, compiler_.is_gcc12);
    if (rewritten != text || features.static_local_memory)
      return OfRewritten(std::move(rewritten), headers);
    // The original's diagnostics explain macros. Its #warning lines have been shown.
    return Start(pass_.options) + Prelude(headers, rewriting) +
           Arguments{compiler_.is_clang ? "-Wno-#warnings" : "-Wno-cpp"} + input;
  }

  Arguments OfPreprocessed(std::string_view text) {
    return OfRewritten(Rewrite(text, compiler_.is_gcc12), {});
  }

 private:
  Arguments Start(const Arguments& options) const {
    return compiler_.command + pass_.mode + pass_.code_options + options;
  }

  // The options that start the source with its large headers, if those can be had precompiled.
  Arguments Prelude(const Arguments& headers, const Arguments& rewriting) {
    std::optional<fs::path> header;
    if (!headers.empty() && setup_.line().use_tree) {
      header = cache_.Get(pass_.options, headers, pass_.mode);
    } else if (!headers.empty() && pass_.name != protocol::kSpirvPass) {
      header = GivenHeaderOf(pass_, setup_.line().given_header);
    }
    if (!header) return rewriting;
    if (rewriting.empty()) return compiler_.UsePrecompiled(*header);
    return compiler_.UsePrecompiled(*header) +
           Arguments{"-include", "sycl/detail/rewritten_source.hpp"};
  }

  Arguments OfRewritten(std::string text, const Arguments& headers) {
    // Clang gives preprocessed text no pass for SPIR-V, so that is preprocessed again, with no
    // macros. It keeps its file's name, which a SPIR-V image gives in errors.
    const bool again = pass_.name == protocol::kSpirvPass;
    const Arguments options =
        again ? WithoutIncludes(Without(pass_.options, {"-D", "-imacros"})) + Arguments{"-undef"}
              : pass_.options;
    Arguments command = Start(options);
    if (compiler_.is_clang) command += cache_.Detach(text, headers, options, pass_.mode);
    const fs::path name = fs::path(source_).filename();
    const fs::path file = runner_.scratch().NewPath(again ? name : name.stem().concat(".ii"));
    WriteFile(file, text);
    return command + compiler_.PreprocessedOptions() +
           Arguments{"-x", again ? "c++" : "c++-cpp-output", file};
  }

  static Arguments WithoutIncludes(Arguments options) {
    const Arguments include = {"-Xclang", "-include", "-Xclang"};
    while (const auto found = std::ranges::search(options, include)) {
      options.erase(found.begin(), found.end() + 1);
    }
    return options;
  }

  const Setup& setup_;
  const Compiler& compiler_;
  const Pass& pass_;
  const Runner& runner_;
  const std::string source_;
  HeaderCache cache_;
};

// The pipes from the device passes to the host pass. Each pass closes its ends when it is over, so
// that the others never wait for one that has failed.
class Pipes {
 public:
  explicit Pipes(std::size_t passes) : ends_(passes) {
    for (std::size_t device = 1; device < passes; ++device) {
      auto [to_read, to_write] = Descriptor::Pipe();
      ends_[0].push_back(std::move(to_read));
      ends_[device].push_back(std::move(to_write));
    }
  }

  std::vector<Descriptor> TakeEndsOf(std::size_t pass) { return std::move(ends_[pass]); }

 private:
  std::vector<std::vector<Descriptor>> ends_;
};

Redirections AsPluginExpects(const std::vector<Descriptor>& ends) {
  Redirections redirections;
  if (!ends.empty()) redirections[protocol::kItemDescriptor] = ends[0].get();
  if (ends.size() > 1) redirections[protocol::kSpirvDescriptor] = ends[1].get();
  return redirections;
}

}  // namespace

void Compile(const Setup& setup, const Item& source, const SourceFeatures& features,
             const Arguments& action) {
  const std::string& path = source.words.front();
  const bool is_preprocessed = source.kind == Item::Kind::kPreprocessed;
  const std::string whole_text = is_preprocessed ? ReadFile(path) : "";
  const std::vector<std::string_view> texts = SplitPreprocessed(whole_text);
  const Arguments headers = is_preprocessed ? Arguments() : HeadersToPrecompile(setup.line(), path);

  std::vector<Pass> passes = {setup.HostPass()};
  // Without kernels there is no work for the plugin, except to convert coverage files.
  if (is_preprocessed ? texts.size() > 1 : features.sycl || setup.HasCoverage()) {
    for (const Pass& pass : setup.DevicePasses()) passes.push_back(pass);
  }
  if (is_preprocessed && texts.size() > 1 && texts.size() != passes.size()) {
    throw Error(path +
                " was preprocessed for other passes: give both steps the same --level-zero and "
                "SYCLEMU_CXX");
  }

  const DependencyFiles dependencies(setup, path, passes.size());
  Pipes pipes(passes.size());
  RunSideBySide(setup.runner(), passes.size(), [&](std::size_t i, const Runner& runner) {
    const std::vector<Descriptor> ends = pipes.TakeEndsOf(i);
    PassCommand builder(setup, passes[i], runner, path);
    Arguments command = is_preprocessed
                            ? builder.OfPreprocessed(texts[i])
                            : builder.OfSource(features, headers, dependencies.OptionsOf(i));
    if (passes.size() > 1) command += setup.PluginOptions(passes[i]);
    if (i != 0 && isatty(STDERR_FILENO) != 0) command.emplace_back("-fcolor-diagnostics");
    // A device pass's module goes through its pipe, and leaves clang an empty one to write.
    runner.Run(command + (i == 0 ? action : Arguments{"-c", "-emit-llvm", "-o", "/dev/null"}),
               AsPluginExpects(ends));
  });
  dependencies.Write();
}

void PrecompileForBazel(const Setup& setup, const std::string& header, const std::string& output) {
  const Compiler& compiler = setup.compiler();
  std::vector<Pass> passes = {setup.HostPass()};
  if (setup.has_device_pass()) passes.push_back(setup.DevicePasses().front());
  RunSideBySide(setup.runner(), passes.size(), [&](std::size_t i, const Runner& runner) {
    const std::string file =
        GivenHeaderOf(passes[i], fs::path(output).replace_extension()) + ".gch";
    runner.Run(compiler.command + passes[i].mode + passes[i].options +
               compiler.PrecompileOptions() +
               Arguments{"-x", "c++-header", "-c", header, "-o", file});
  });
}

}  // namespace syclemu::compiler
