#include "compiler/plugin/kernel_identity.h"

#include <clang/AST/DeclTemplate.h>
#include <clang/AST/Expr.h>
#include <clang/AST/Mangle.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

#include <memory>

#include "compiler/plugin/declarations.h"

namespace syclemu::compiler {
namespace {

clang::QualType Argument(const clang::FunctionDecl& announcement, unsigned index) {
  return announcement.getTemplateSpecializationArgs()->get(index).getAsType();
}

std::string Hash(llvm::StringRef text) {
  return llvm::utohexstr(llvm::xxh3_64bits(text), /*LowerCase=*/true, /*Width=*/16);
}

// A mangled name numbers a function's lambdas in order, so one that only some pass sees would shift
// the later ones. This numbers them by line, and in order only within a line.
clang::UnsignedOrNone NumberByLine(clang::ASTContext& context,
                                   const clang::NamedDecl* declaration) {
  const auto line_of_lambda = [&](const clang::Decl* candidate) -> unsigned {
    const auto* const record = llvm::dyn_cast<clang::CXXRecordDecl>(candidate);
    if (record == nullptr || !record->isLambda()) return 0;
    return context.getSourceManager().getPresumedLineNumber(record->getLocation());
  };
  const unsigned line = line_of_lambda(declaration);
  if (line == 0) return std::nullopt;
  constexpr unsigned kLineFactor = 4099;
  unsigned number = line * kLineFactor;
  for (const clang::Decl* sibling : declaration->getDeclContext()->noload_decls()) {
    if (sibling == declaration) break;
    number += line_of_lambda(sibling) == line ? 1 : 0;
  }
  return number;
}

std::string KeyOf(const clang::FunctionDecl& announcement) {
  clang::ASTContext& context = announcement.getASTContext();
  const std::unique_ptr<clang::MangleContext> mangler(
      clang::ItaniumMangleContext::create(context, context.getDiagnostics(), NumberByLine));
  std::string names;
  llvm::raw_string_ostream out(names);
  for (const unsigned index : {0, 1, 2}) {
    mangler->mangleCanonicalTypeName(Argument(announcement, index), out);
  }
  return Hash(names);
}

// A lambda is its own name. The rewriter wraps it only in those passes that see an attribute on it.
clang::QualType NameOf(const clang::FunctionDecl& announcement) {
  const clang::QualType name = Argument(announcement, 0);
  const clang::CXXRecordDecl* const record = ClassOf(name);
  const bool is_wrapper = record != nullptr && IsOurs(*record) && record->getName() == "Attributed";
  return is_wrapper ? record->bases_begin()->getType().getCanonicalType() : name;
}

// The user's lambda or functor, inside the structs that the headers put around it.
const clang::CXXRecordDecl* FindUsersClass(clang::QualType type) {
  const clang::CXXRecordDecl* const record = ClassOf(type);
  if (record == nullptr || !IsOurs(*record)) return record;
  for (const Part& part : PartsOf(*record)) {
    if (const clang::CXXRecordDecl* const found = FindUsersClass(part.type)) return found;
  }
  return nullptr;
}

// The members of other classes may differ in name and type, as long as their bytes mean the same.
void ListCaptures(const clang::ASTContext& context, clang::QualType type, std::string& list) {
  const clang::CXXRecordDecl* const record = ClassOf(type);
  if (record == nullptr) return;
  for (const Part& part : PartsOf(*record)) {
    if (part.capture != nullptr) {
      list += (list.empty() ? ", capturing " : ", ") + part.name + " (" +
              std::to_string(context.getTypeSizeInChars(part.type).getQuantity()) + ")";
    }
    ListCaptures(context, part.type, list);
  }
}

}  // namespace

bool IsAnnouncement(const clang::FunctionDecl& function) {
  return function.getIdentifier() != nullptr && function.getName() == "Announce" &&
         function.isFunctionTemplateSpecialization() &&
         NamespaceOf(function).starts_with("syclemu::intrinsics::");
}

clang::QualType BodyOf(const clang::FunctionDecl& announcement) {
  return Argument(announcement, 1);
}

KernelIdentity Identify(const clang::FunctionDecl& announcement) {
  clang::ASTContext& context = announcement.getASTContext();
  const clang::QualType body = BodyOf(announcement);
  std::string captures;
  ListCaptures(context, body, captures);
  const clang::CXXRecordDecl* const kernel = FindUsersClass(body);
  return {
      .key = KeyOf(announcement),
      // DPC++ knows a kernel by this name alone. A reduction has several bodies of one name.
      .name_key = Hash(clang::SYCLUniqueStableNameExpr::ComputeName(context, NameOf(announcement)) +
                       ClassOf(body)->getNameAsString()),
      .closure =
          std::to_string(context.getTypeSizeInChars(body).getQuantity()) + " bytes" + captures,
      .place = PlaceOf((kernel != nullptr ? kernel : ClassOf(body))->getLocation(), context)};
}

}  // namespace syclemu::compiler
