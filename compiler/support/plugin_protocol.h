// What the driver and the clang plugin agree on.
//
// The passes over one source run side by side. Each device pass writes an LLVM module into a pipe,
// and the host pass reads those once it has its own, and compiles them all into one object.
#pragma once

namespace syclemu::compiler::protocol {

inline constexpr char kPluginName[] = "syclemu";

// The plugin's arguments are KEY or KEY=VALUE.
inline constexpr char kPass[] = "pass";
inline constexpr char kWithSpirv[] = "with-spirv";  // The host pass has a second module to read.
inline constexpr char kAllowFunctionPointers[] = "allow-function-pointers";
inline constexpr char kCheck[] = "check";                  // See compiler/passes/check/.
inline constexpr char kIsInstrumented[] = "instrumented";  // So only the item form may run.
inline constexpr char kNewerGcov[] = "newer-gcov";         // See compiler/plugin/gcov_format.h.
inline constexpr char kLlc[] = "llc";  // The path of LLVM's code generator, for SPIR-V.

// The values of kPass.
inline constexpr char kHostPass[] = "host";
inline constexpr char kItemPass[] = "item";
inline constexpr char kSpirvPass[] = "spirv";

// The host pass reads these two. Each device pass writes to the first.
inline constexpr int kItemDescriptor = 3;
inline constexpr int kSpirvDescriptor = 4;

// The exit status of a host pass that found a pipe empty, and has printed nothing about it.
inline constexpr int kDevicePassFailed = 75;

}  // namespace syclemu::compiler::protocol
