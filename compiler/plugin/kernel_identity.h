// Describes a kernel so that the passes over one source can recognise it in one another's output.
#pragma once

#include <clang/AST/Decl.h>

#include <string>

namespace syclemu::compiler {

// The values of the labels that compiler/passes/common/labels.h explains.
struct KernelIdentity {
  std::string key;
  std::string name_key;
  std::string closure;
  std::string place;
};

// Each pass instantiates `Announce<Name, Body, Attributes>` once for each kernel. See
// runtime/intrinsics/kernel_entry.h.
bool IsAnnouncement(const clang::FunctionDecl& function);

// The struct that holds the user's kernel object, and that the host copies to the device.
clang::QualType BodyOf(const clang::FunctionDecl& announcement);

KernelIdentity Identify(const clang::FunctionDecl& announcement);

}  // namespace syclemu::compiler
