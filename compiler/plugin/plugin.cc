// The plugin's entry: it watches declarations as clang parses them, and adds to clang's LLVM
// passes.
#include <clang/AST/Attr.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Sema/SemaConsumer.h>

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "compiler/plugin/captures.h"
#include "compiler/plugin/kernel_identity.h"
#include "compiler/plugin/labelling.h"
#include "compiler/plugin/pipeline.h"
#include "compiler/support/plugin_protocol.h"

namespace syclemu::compiler {
namespace {

// Calls `visit` for the declaration, or for all that it holds if it is a namespace or an extern
// "C".
void ForEachOutsideNamespaces(clang::Decl& declaration,
                              llvm::function_ref<void(clang::Decl&)> visit) {
  if (!llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration))
    return visit(declaration);
  for (clang::Decl* inner : llvm::cast<clang::DeclContext>(declaration).decls()) {
    ForEachOutsideNamespaces(*inner, visit);
  }
}

// Stands before the code generator of a device pass. Clang would emit every global variable and
// virtual table, and all the host code that those reach: in a GoogleTest program, that is most of
// it. A virtual table that a kernel needs is still emitted.
class HostCodeFilter : public clang::MultiplexConsumer {
 public:
  using MultiplexConsumer::MultiplexConsumer;

  // With a plugin, the compiler's consumer is a list that ends with the code generator.
  static void Install(clang::CompilerInstance& compiler) {
    auto& all = static_cast<MultiplexConsumer&>(compiler.getASTConsumer());
    std::unique_ptr<ASTConsumer>& generator = (all.*&HostCodeFilter::Consumers).back();
    generator = std::make_unique<HostCodeFilter>(std::move(generator));
  }

  bool HandleTopLevelDecl(clang::DeclGroupRef declarations) override {
    for (clang::Decl* declaration : declarations) {
      ForEachOutsideNamespaces(*declaration, [this](clang::Decl& inner) {
        if (!IsHostVariable(inner))
          MultiplexConsumer::HandleTopLevelDecl(clang::DeclGroupRef(&inner));
      });
    }
    return true;
  }
  void HandleInterestingDecl(clang::DeclGroupRef declarations) override {
    HandleTopLevelDecl(declarations);
  }
  void HandleCXXStaticMemberVarInstantiation(clang::VarDecl* variable) override {
    if (!IsHostVariable(*variable))
      MultiplexConsumer::HandleCXXStaticMemberVarInstantiation(variable);
  }
  void HandleVTable(clang::CXXRecordDecl*) override {}

 private:
  static bool IsHostVariable(const clang::Decl& declaration) {
    const auto* const variable = llvm::dyn_cast<clang::VarDecl>(&declaration);
    return variable != nullptr && !variable->isInvalidDecl() && !variable->isTemplated() &&
           !variable->isConstexpr() && IsDefinedForHostOnly(*variable);
  }
};

// It sees each declaration, and each instantiation of a template, before the code generator does.
class Watcher : public clang::SemaConsumer {
 public:
  Watcher(clang::CompilerInstance& compiler, PluginArguments arguments)
      : compiler_(compiler),
        arguments_(std::move(arguments)),
        is_device_(compiler.getLangOpts().SYCLIsDevice) {
    clang::CodeGenOptions& options = compiler.getCodeGenOpts();
    options.EmitDeclMetadata = is_device_;
    options.ClearASTBeforeBackend = false;
    options.PassBuilderCallbacks.emplace_back([this, &options](llvm::PassBuilder& builder) {
      AddPasses(builder, arguments_, kernels_, options.CoverageNotesFile);
    });
  }

  void InitializeSema(clang::Sema&) override {
    if (is_device_) HostCodeFilter::Install(compiler_);
  }

  bool HandleTopLevelDecl(clang::DeclGroupRef declarations) override {
    for (clang::Decl* declaration : declarations) {
      ForEachOutsideNamespaces(*declaration, [this](clang::Decl& inner) { Visit(inner); });
    }
    return true;
  }

 private:
  void Visit(clang::Decl& declaration) {
    auto* const function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
    if (function == nullptr || function->isInvalidDecl() ||
        !function->doesThisDeclarationHaveABody())
      return;
    if (IsAnnouncement(*function)) TakeKernel(*function);
    if (is_device_) PrepareForDevice(*function);
  }

  void TakeKernel(clang::FunctionDecl& announcement) {
    if (announcement.hasAttr<clang::AsmLabelAttr>()) return;
    const std::string symbol = "syclemu.kernel." + std::to_string(kernels_.size());
    announcement.addAttr(clang::AsmLabelAttr::CreateImplicit(announcement.getASTContext(), symbol));
    kernels_[symbol] = Identify(announcement);
    if (arguments_.at(protocol::kPass) == protocol::kItemPass)
      CheckCaptures(compiler_.getSema(), BodyOf(announcement));
  }

  static void PrepareForDevice(clang::FunctionDecl& function) {
    const bool is_exported = IsSyclExternal(function) && !function.isTemplated() &&
                             !clang::isDiscardableGVALinkage(
                                 function.getASTContext().GetGVALinkageForFunction(&function));
    // `extern template` would leave the kernel with the host's instantiation.
    if (function.getTemplateSpecializationKind() == clang::TSK_ExplicitInstantiationDeclaration) {
      function.setTemplateSpecializationKind(clang::TSK_ImplicitInstantiation);
    }
    // Clang's own attribute is stricter than DPC++'s about where it stands.
    if (is_exported) {
      function.addAttr(clang::SYCLExternalAttr::CreateImplicit(function.getASTContext()));
    }
  }

  clang::CompilerInstance& compiler_;
  const PluginArguments arguments_;
  const bool is_device_;
  KernelIdentities kernels_;
};

class Action : public clang::PluginASTAction {
 protected:
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const clang::CompilerInstance&, const std::vector<std::string>& words) override {
    for (const llvm::StringRef word : words) {
      const auto [key, value] = word.split('=');
      arguments_[key.str()] = value;
    }
    return arguments_.contains(protocol::kPass);
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef) override {
    return std::make_unique<Watcher>(compiler, std::move(arguments_));
  }

 private:
  PluginArguments arguments_;
};

const clang::FrontendPluginRegistry::Add<Action> kRegistration(protocol::kPluginName,
                                                               "SYCL kernels for syclemu");

}  // namespace
}  // namespace syclemu::compiler
