#include "compiler/plugin/captures.h"

#include <clang/AST/DeclTemplate.h>
#include <clang/Sema/Sema.h>

#include "compiler/plugin/declarations.h"

namespace syclemu::compiler {
namespace {

template <class Declaration>
Declaration* Member(const clang::DeclContext* scope, llvm::StringRef name) {
  if (scope == nullptr) return nullptr;
  return scope->lookup(&scope->getParentASTContext().Idents.get(name)).find_first<Declaration>();
}

// Whether the class is, or derives from, std::true_type.
bool IsTrueType(const clang::CXXRecordDecl* record) {
  if (record == nullptr) return false;
  if (const auto* const value = Member<clang::VarDecl>(record, "value")) {
    const clang::Expr* const initial = value->getAnyInitializer();
    bool result = false;
    return initial != nullptr &&
           initial->EvaluateAsBooleanCondition(result, record->getASTContext()) && result;
  }
  return llvm::any_of(record->bases(),
                      [](const auto& base) { return IsTrueType(ClassOf(base.getType())); });
}

class CaptureChecker {
 public:
  explicit CaptureChecker(clang::Sema& sema) : sema_(sema), context_(sema.getASTContext()) {}

  // `is_outermost` while only our own structs lie between the body and `record`.
  void CheckCopyable(const clang::CXXRecordDecl& record, bool is_outermost) {
    for (const Part& part : PartsOf(record)) {
      const clang::CXXRecordDecl* const inner = ClassOf(part.type);
      if (inner == nullptr || IsDeviceCopyable(*inner, part.location)) continue;
      // The kernel object itself, and a closure, are as copyable as their parts.
      if (is_outermost || inner->isLambda()) {
        CheckCopyable(*inner, is_outermost && IsOurs(*inner));
        continue;
      }
      Refuse(part, "a kernel cannot capture %0, as its type %1 is not device copyable",
             "to fix this, capture a pointer to USM, an accessor or plain values. If copying the "
             "type's bytes is safe, specialise sycl::is_device_copyable");
    }
  }

  void CheckNoHostAddresses(const clang::CXXRecordDecl& record) {
    for (const Part& part : PartsOf(record)) {
      if (part.type->isReferenceType()) {
        Refuse(
            part, "a kernel cannot capture %0 by reference, as %1",
            "to fix this, capture by value with [=], and keep data that the kernel changes in USM "
            "or a buffer");
      } else if (part.capture != nullptr && part.capture->capturesThis() &&
                 part.capture->isImplicit()) {
        Refuse(part, "a kernel cannot capture %0 implicitly, as %1 points into the host's memory",
               "to fix this, copy the member to a local variable, or capture *this. If the object "
               "is in USM, name 'this' in the capture list");
      } else if (const clang::CXXRecordDecl* const inner = ClassOf(part.type)) {
        CheckNoHostAddresses(*inner);
      }
    }
  }

 private:
  // DPC++ also takes a class whose only fault is its assignment operator.
  bool IsDeviceCopyable(const clang::CXXRecordDecl& record, clang::SourceLocation use) {
    if (record.isTriviallyCopyable() ||
        (record.hasTrivialDestructor() && record.hasTrivialCopyConstructor() &&
         !record.hasNonTrivialCopyConstructor())) {
      return true;
    }
    auto* const trait = Member<clang::ClassTemplateDecl>(
        Member<clang::NamespaceDecl>(context_.getTranslationUnitDecl(), "sycl"),
        "is_device_copyable");
    if (trait == nullptr) return false;
    clang::TemplateArgumentListInfo arguments;
    arguments.addArgument(sema_.getTrivialTemplateArgumentLoc(
        clang::TemplateArgument(clang::QualType(context_.getCanonicalTagType(&record))), {}, use));
    const clang::QualType answer =
        sema_.CheckTemplateIdType(clang::ElaboratedTypeKeyword::None, clang::TemplateName(trait),
                                  use, arguments, nullptr, false);
    return !answer.isNull() && sema_.isCompleteType(use, answer) && IsTrueType(ClassOf(answer));
  }

  template <unsigned kErrorSize, unsigned kFixSize>
  void Refuse(const Part& part, const char (&error)[kErrorSize], const char (&fix)[kFixSize]) {
    clang::DiagnosticsEngine& engine = context_.getDiagnostics();
    engine.Report(part.location, engine.getCustomDiagID(clang::DiagnosticsEngine::Error, error))
        << (part.name.empty() ? "a base class" : "'" + part.name + "'") << part.type;
    engine.Report(part.location, engine.getCustomDiagID(clang::DiagnosticsEngine::Note, fix));
  }

  clang::Sema& sema_;
  clang::ASTContext& context_;
};

}  // namespace

void CheckCaptures(clang::Sema& sema, clang::QualType body) {
  CaptureChecker checker(sema);
  checker.CheckNoHostAddresses(*ClassOf(body));
  checker.CheckCopyable(*ClassOf(body), /*is_outermost=*/true);
}

}  // namespace syclemu::compiler
