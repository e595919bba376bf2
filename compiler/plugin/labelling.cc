#include "compiler/plugin/labelling.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>

#include <string>

#include "compiler/passes/common/labels.h"
#include "compiler/plugin/declarations.h"

namespace syclemu::compiler {
namespace {

bool HasAnnotation(const clang::Decl& declaration, llvm::StringRef text) {
  return llvm::any_of(declaration.getMostRecentDecl()->specific_attrs<clang::AnnotateAttr>(),
                      [text](const auto* found) { return found->getAnnotation() == text; });
}

// Finds what the rules need to know of a function's body, and the IR does not show.
class BodyScan : public clang::ConstDynamicRecursiveASTVisitor {
 public:
  explicit BodyScan(const clang::FunctionDecl& function) : context_(function.getASTContext()) {
    ShouldVisitLambdaBody = false;  // It is a function of its own, which may never be called.
    ShouldWalkTypesOfTypeLocs = false;
    TraverseStmt(function.getBody());
  }

  // The value of label::kForbidden, or the empty string.
  const std::string& forbidden() const { return forbidden_; }

  bool HasOnlyConstantCallees() const { return constant_callees_ > 0 && other_callees_ == 0; }

  bool TraverseCXXRecordDecl(const clang::CXXRecordDecl*) override { return true; }
  bool TraverseIfStmt(const clang::IfStmt* statement) override {
    const std::optional<const clang::Stmt*> taken = statement->getNondiscardedCase(context_);
    return taken ? TraverseStmt(*taken)
                 : clang::ConstDynamicRecursiveASTVisitor::TraverseIfStmt(statement);
  }
  bool VisitCallExpr(const clang::CallExpr* call) override {
    if (call->getDirectCallee() != nullptr || call->isInstantiationDependent()) return true;
    ++(call->getCallee()->isCXX11ConstantExpr(context_) ? constant_callees_ : other_callees_);
    return true;
  }
  bool VisitCXXTryStmt(const clang::CXXTryStmt* statement) override {
    return Found(statement->getBeginLoc(), "try");
  }
  bool VisitCXXTypeidExpr(const clang::CXXTypeidExpr* expression) override {
    return Found(expression->getBeginLoc(), "rtti");
  }
  bool VisitVarDecl(const clang::VarDecl* variable) override {
    const clang::QualType type = variable->getType();
    if (type->isDependentType() || variable->isConstexpr()) return true;
    if (type->isVariableArrayType()) return Found(variable->getLocation(), "vla");
    const auto* const scalar = type->getBaseElementTypeUnsafe()->getAs<clang::BuiltinType>();
    if (scalar == nullptr || context_.getTypeSize(scalar) <= 64) return true;
    return Found(variable->getLocation(), scalar->isInteger() ? "__int128" : "long double");
  }

 private:
  // Gives false, which ends the traversal.
  bool Found(clang::SourceLocation location, const char* what) {
    forbidden_ = PlaceOf(location, context_) + "|" + what;
    return false;
  }

  const clang::ASTContext& context_;
  std::string forbidden_;
  int constant_callees_ = 0;
  int other_callees_ = 0;
};

// The part of the C and C++ libraries that DPC++ has for devices too.
bool IsInDeviceLibrary(const clang::FunctionDecl& function) {
  if (function.isVariadic()) return false;
  if (function.getBuiltinID() != 0 || function.isReplaceableGlobalAllocationFunction()) return true;
  if (!IsInSystemHeader(function) || function.getIdentifier() == nullptr) return false;
  const llvm::StringRef name = function.getName();
  if (!function.isExternC()) return name == "__glibcxx_assert_fail";
  const std::string place = PlaceOf(function.getLocation(), function.getASTContext());
  return name.starts_with("__") || llvm::StringRef(place).contains("mathcalls") ||
         llvm::is_contained({"abs", "labs", "llabs", "div", "ldiv", "lldiv", "rand", "srand",
                             "memcpy", "memmove", "memset", "memcmp", "strlen"},
                            name);
}

std::string NumberType(clang::QualType type, const clang::ASTContext& context) {
  const auto* const vector = type->getAs<clang::VectorType>();
  if (vector != nullptr) type = vector->getElementType();
  const bool is_float = type->isRealFloatingType();
  if (!is_float && !type->isIntegralOrEnumerationType() && !type->isPointerType()) return "-";
  const char* const kind = type->isBFloat16Type() ? "bf" : is_float ? "f" : "i";
  return kind + std::to_string(context.getTypeSize(type)) + "x" +
         std::to_string(vector != nullptr ? vector->getNumElements() : 1);
}

// The value of label::kBuiltIn, or the empty string.
std::string BuiltInSignature(const clang::FunctionDecl& function) {
  const llvm::StringRef name = function.getIdentifier() != nullptr ? function.getName() : "";
  if (!name.starts_with("__spirv_") && !name.starts_with("__builtin_IB_") &&
      !name.starts_with("intel_sub_group_")) {
    return "";
  }
  const clang::ASTContext& context = function.getASTContext();
  std::string signature = name.str() + " " + NumberType(function.getReturnType(), context);
  for (const clang::ParmVarDecl* parameter : function.parameters()) {
    signature += " " + NumberType(parameter->getType(), context);
  }
  return signature;
}

void Label(llvm::Function& function, const clang::FunctionDecl& source) {
  const std::string space = NamespaceOf(source);
  const bool is_ours = IsOurs(source);
  // When it optimises, clang emits the C library's inline forms, which use the library's variables.
  if (function.hasAvailableExternallyLinkage() && source.isExternC()) function.deleteBody();
  if (IsSyclExternal(source)) function.addFnAttr(label::kExternal);
  if (space.starts_with("syclemu::intrinsics::")) {
    function.addFnAttr(label::kIntrinsic, source.getNameAsString());
  }
  if (is_ours || IsInSystemHeader(source)) {
    function.addFnAttr(label::kSystem, is_ours ? "syclemu" : "");
  } else if (!function.isDeclaration()) {
    const BodyScan scan(source);
    if (!scan.forbidden().empty()) function.addFnAttr(label::kForbidden, scan.forbidden());
    if (scan.HasOnlyConstantCallees()) function.addFnAttr(label::kConstantCallees);
  }
  if (!function.isDeclaration()) return;
  if (const std::string signature = BuiltInSignature(source); !signature.empty()) {
    function.addFnAttr(label::kBuiltIn, signature);
    function.removeFnAttr(label::kExternal);
  }
  // The rest of our public namespaces, such as sycl::queue, is for the host.
  const bool is_service =
      space.starts_with("syclemu::") || function.getName().starts_with("__syclemu_") ||
      (is_ours && (space.ends_with("::detail::") || space.ends_with("::esimd::")));
  if (is_service || IsInDeviceLibrary(source)) {
    // Libraries declare parts of the C library SYCL_EXTERNAL, to call DPC++'s forms of them.
    function.removeFnAttr(label::kExternal);
    function.addFnAttr(label::kProvided);
  } else {
    function.removeFnAttr(label::kProvided);
  }
}

// The value of label::kShared, or the empty string.
llvm::StringRef SharedKind(const clang::VarDecl& variable) {
  if (HasAnnotation(variable, "syclemu_private")) return "ESIMD_PRIVATE";
  const clang::CXXRecordDecl* const type = ClassOf(variable.getType());
  if (type != nullptr && IsOurs(*type) &&
      llvm::is_contained({"device_global", "work_group_static", "specialization_id"},
                         type->getName())) {
    return type->getName();
  }
  return IsOurs(variable) && !variable.getType().isConstQualified() ? "emulator" : "";
}

bool IsInitialisedByCode(const clang::VarDecl& variable) {
  const clang::VarDecl* definition = nullptr;
  const clang::Expr* const initial = variable.getAnyInitializer(definition);
  return initial != nullptr && !definition->hasConstantInitialization() &&
         !initial->isConstantInitializer(variable.getASTContext(),
                                         variable.getType()->isReferenceType());
}

// The value of label::kHostOnly, or the empty string.
llvm::StringRef WhyHostOnly(const clang::VarDecl& variable) {
  if (variable.getTLSKind() != clang::VarDecl::TLS_None) return "thread_local";
  const clang::QualType type = variable.getType().getNonReferenceType();
  if (!variable.isConstexpr() && !type.isConstant(variable.getASTContext())) return "mutable";
  return IsInitialisedByCode(variable) ? "dynamic" : "";
}

void Label(llvm::GlobalVariable& variable, const clang::VarDecl& source) {
  if (const llvm::StringRef kind = SharedKind(source); !kind.empty()) {
    variable.addAttribute(label::kShared, kind);
  } else if (const llvm::StringRef reason = WhyHostOnly(source); !reason.empty()) {
    variable.addAttribute(label::kHostOnly, reason);
  }
}

}  // namespace

bool IsSyclExternal(const clang::FunctionDecl& function) {
  return HasAnnotation(function, "syclemu_external");
}

bool IsDefinedForHostOnly(const clang::VarDecl& variable) {
  const llvm::StringRef shared = SharedKind(variable);
  if (shared == "emulator") return IsInitialisedByCode(variable);
  return shared.empty() && !WhyHostOnly(variable).empty();
}

void LabelFromDeclarations(llvm::Module& module) {
  for (llvm::Function& function : module) {
    // Those that the source does not declare are the compiler's own helpers.
    if (function.isDeclaration() && !function.isIntrinsic()) function.addFnAttr(label::kProvided);
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      if (instruction.hasMetadataOtherThanDebugLoc())
        instruction.setMetadata("clang.decl.ptr", nullptr);
    }
  }
  // It would keep every annotated function alive.
  if (auto* const list = module.getNamedGlobal("llvm.global.annotations")) list->eraseFromParent();
  llvm::NamedMDNode* const pairs = module.getNamedMetadata("clang.global.decl.ptrs");
  if (pairs == nullptr) return;
  for (const llvm::MDNode* pair : pairs->operands()) {
    auto* const global =
        llvm::mdconst::dyn_extract_or_null<llvm::GlobalObject>(pair->getOperand(0));
    const auto* const source = reinterpret_cast<const clang::Decl*>(
        llvm::mdconst::extract<llvm::ConstantInt>(pair->getOperand(1))->getZExtValue());
    auto* const function = llvm::dyn_cast_or_null<llvm::Function>(global);
    auto* const variable = llvm::dyn_cast_or_null<llvm::GlobalVariable>(global);
    if (function != nullptr && llvm::isa<clang::FunctionDecl>(source)) {
      Label(*function, *llvm::cast<clang::FunctionDecl>(source));
    } else if (variable != nullptr && llvm::isa<clang::VarDecl>(source)) {
      Label(*variable, *llvm::cast<clang::VarDecl>(source));
    }
  }
  pairs->eraseFromParent();
}

}  // namespace syclemu::compiler
