// Small questions about clang's declarations.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/Basic/SourceManager.h>

#include <string>
#include <vector>

namespace syclemu::compiler {

// The names of the namespaces around a declaration, outermost first and each followed by "::".
// Inline and unnamed ones are left out.
inline std::string NamespaceOf(const clang::Decl& declaration) {
  std::string path;
  for (const auto* scope = declaration.getDeclContext(); scope != nullptr;
       scope = scope->getParent()) {
    const auto* const space = llvm::dyn_cast<clang::NamespaceDecl>(scope);
    if (space == nullptr || space->isInline() || space->isAnonymousNamespace()) continue;
    path.insert(0, space->getName().str() + "::");
  }
  return path;
}

inline bool IsInSystemHeader(const clang::Decl& declaration) {
  return declaration.getASTContext().getSourceManager().isInSystemHeader(declaration.getLocation());
}

// Programs may add to our public namespaces, but what they add is not in a system header.
inline bool IsOurs(const clang::Decl& declaration) {
  const std::string path = NamespaceOf(declaration);
  if (path.starts_with("syclemu::intrinsics::")) return true;
  return IsInSystemHeader(declaration) &&
         (path.starts_with("sycl::") || path.starts_with("syclemu::") ||
          path.starts_with("syclcompat::"));
}

// FILE:LINE:COLUMN, as line markers have it.
inline std::string PlaceOf(clang::SourceLocation location, const clang::ASTContext& context) {
  const clang::PresumedLoc place = context.getSourceManager().getPresumedLoc(location);
  if (place.isInvalid()) return "<unknown>";
  return place.getFilename() + (":" + std::to_string(place.getLine())) + ":" +
         std::to_string(place.getColumn());
}

// A base or a member of a class.
struct Part {
  clang::QualType type;
  clang::SourceLocation location;
  std::string name;                               // Empty for a base.
  const clang::LambdaCapture* capture = nullptr;  // If the class is a closure.
};

inline std::vector<Part> PartsOf(const clang::CXXRecordDecl& record) {
  std::vector<Part> parts;
  for (const clang::CXXBaseSpecifier& base : record.bases()) {
    parts.push_back({base.getType(), base.getBeginLoc(), ""});
  }
  for (const clang::FieldDecl* field : record.fields()) {
    Part& part =
        parts.emplace_back(Part{field->getType(), field->getLocation(), field->getNameAsString()});
    if (!record.isLambda()) continue;
    part.capture = record.getCapture(field->getFieldIndex());
    part.name = part.capture->capturesVariable() ? part.capture->getCapturedVar()->getNameAsString()
                                                 : "this";
  }
  return parts;
}

// The class of an object or of an array's elements. Null for any other type.
inline const clang::CXXRecordDecl* ClassOf(clang::QualType type) {
  const clang::CXXRecordDecl* const record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return record == nullptr ? nullptr : record->getDefinition();
}

}  // namespace syclemu::compiler
