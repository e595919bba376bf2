#include "compiler/driver/preprocessing.h"

#include "compiler/driver/dependency_files.h"
#include "compiler/driver/side_by_side.h"
#include "compiler/rewriter/rewriter.h"

namespace syclemu::compiler {
namespace {

constexpr std::string_view kBeginOfDevice = "\n#if 0 /* syclemu: the text of a device pass */\n";
constexpr std::string_view kEndOfDevice = "#endif\n";

}  // namespace

std::string Preprocess(const Setup& setup, const std::string& source, bool may_have_kernels) {
  const CommandLine& line = setup.line();
  std::vector<Pass> passes = {setup.HostPass()};
  // Nothing compiles the output of these options.
  const bool may_be_compiled = may_have_kernels && !line.Has("-dM") && !line.Has("-P");
  if (may_be_compiled) {
    for (const Pass& pass : setup.DevicePasses()) passes.push_back(pass);
  }
  // Attributes, and the macros that pragmas may name, stay in the output. They are rewritten when
  // that is compiled.
  const Arguments action =
      (may_be_compiled && line.Has("-E") ? RewritingOptions() : RewritingMacros()) +
      Without(line.Words(Item::Kind::kOutputOption), {"-o", "-c"});
  const DependencyFiles dependencies(setup, source, passes.size());
  std::vector<std::string> texts(passes.size());
  RunSideBySide(setup.runner(), passes.size(), [&](std::size_t i, const Runner& runner) {
    texts[i] =
        runner.Capture(setup.compiler().command + passes[i].mode + action + passes[i].options +
                       dependencies.OptionsOf(i) + Arguments{"-x", "c++", source});
  });
  dependencies.Write();
  for (std::size_t i = 1; i < texts.size() && !texts[0].empty(); ++i) {
    texts[0].append(kBeginOfDevice).append(texts[i]).append(kEndOfDevice);
  }
  return texts[0];
}

std::vector<std::string_view> SplitPreprocessed(std::string_view text) {
  std::vector<std::string_view> texts;
  for (std::size_t end = 0; end != text.npos;) {
    end = text.find(kBeginOfDevice);
    std::string_view part = text.substr(0, end);
    if (!texts.empty() && part.ends_with(kEndOfDevice)) part.remove_suffix(kEndOfDevice.size());
    texts.push_back(part);
    if (end != text.npos) text.remove_prefix(end + kBeginOfDevice.size());
  }
  return texts;
}

}  // namespace syclemu::compiler
