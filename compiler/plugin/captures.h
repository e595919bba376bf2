// The rules for what a kernel object may hold. The host copies that object to the device as bytes.
#pragma once

#include <clang/AST/Type.h>

namespace clang {
class Sema;
}  // namespace clang

namespace syclemu::compiler {

// Gives a compiler error for each reference, implicit `this` and type that is not device copyable.
void CheckCaptures(clang::Sema& sema, clang::QualType body);

}  // namespace syclemu::compiler
