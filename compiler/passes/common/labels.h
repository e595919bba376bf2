// What the clang plugin knows from the source, and writes on the IR's functions and variables as
// string attributes. The passes read only these, so a test can set them in an IR file.
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/GlobalVariable.h>

namespace syclemu::compiler::label {

// On the function that stands for a kernel. In the SPIR-V pass that is the spir_kernel. The value
// is a key, which is the same in every pass over one source and differs between its kernels.
inline constexpr llvm::StringLiteral kKernel = "syclemu-kernel";
// A second key, which still agrees if each pass sees the kernel on another line. It may repeat.
inline constexpr llvm::StringLiteral kKernelName = "syclemu-kernel-name";
// The size of the kernel's closure, and what it captures at each offset, as text for people.
inline constexpr llvm::StringLiteral kClosure = "syclemu-closure";
// FILE:LINE:COLUMN of the user's lambda or functor.
inline constexpr llvm::StringLiteral kKernelPlace = "syclemu-kernel-place";

// On a function that is declared SYCL_EXTERNAL, with or without a body.
inline constexpr llvm::StringLiteral kExternal = "syclemu-external";
// On each function of namespace syclemu::intrinsics. The value is its unqualified name.
inline constexpr llvm::StringLiteral kIntrinsic = "syclemu-intrinsic";
// On a function that is declared in a system header. The value is "syclemu" for one of ours.
inline constexpr llvm::StringLiteral kSystem = "syclemu-system";
// On a function without a body that kernels may call all the same: a part of the C library that
// GPUs have too, a helper of the compiler's, or one of the emulator's services.
inline constexpr llvm::StringLiteral kProvided = "syclemu-provided";
// On a function without a body whose name is that of a GPU's built-in. The value is that name, and
// the types of its result and parameters, such as "f i32x2 i64x1". A pointer is i64x1, and any
// other type that is no number is "-".
inline constexpr llvm::StringLiteral kBuiltIn = "syclemu-built-in";
// On a function whose source has something that leaves no trace in the IR, such as a try block.
// The value is `FILE:LINE:COLUMN|WHAT`, where WHAT is "try", "rtti", "vla", "long double" or
// "__int128".
inline constexpr llvm::StringLiteral kForbidden = "syclemu-forbidden";
// On a function all of whose calls through pointers have a constant expression as their callee.
inline constexpr llvm::StringLiteral kConstantCallees = "syclemu-constant-callees";

// On a variable that only the host can use. The value says why: "mutable", "thread_local", or
// "dynamic" for a constant that code initialises.
inline constexpr llvm::StringLiteral kHostOnly = "syclemu-host-only";
// On a variable that stands for something of the device's, and so must be the host's own object.
// The value is "device_global", "work_group_static", "specialization_id", "ESIMD_PRIVATE", or
// "emulator" for the state of the running work-item.
inline constexpr llvm::StringLiteral kShared = "syclemu-shared";

// On a function or a variable that the vectorizer's code takes from the program. The value is an
// index into backend::DeviceModule::symbols.
inline constexpr llvm::StringLiteral kSymbol = "syclemu-symbol";
// Named metadata in the bitcode for the vectorizer, with the loop and the body of each kernel.
inline constexpr llvm::StringLiteral kKernelList = "syclemu.kernels";

// What the passes copy from a kernel's function to the variable that describes the kernel.
inline constexpr llvm::StringLiteral kOfKernel[] = {kKernel, kKernelName, kClosure, kKernelPlace};

inline bool Has(const llvm::Function& function, llvm::StringRef label) {
  return function.hasFnAttribute(label);
}
inline bool Has(const llvm::GlobalVariable& variable, llvm::StringRef label) {
  return variable.hasAttribute(label);
}

// Empty if there is no such label.
inline llvm::StringRef Value(const llvm::Function& function, llvm::StringRef label) {
  return function.getFnAttribute(label).getValueAsString();
}
inline llvm::StringRef Value(const llvm::GlobalVariable& variable, llvm::StringRef label) {
  return variable.getAttribute(label).getValueAsString();
}

}  // namespace syclemu::compiler::label
