// The functions without a body that a device module may call.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/backend/device_image.h"

#define SYCLEMU_LOCAL __attribute__((opencl_local))
#define SYCLEMU_GLOBAL __attribute__((opencl_global))

// LLVM turns each of these into the SPIR-V instruction or built-in variable of its name.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
[[gnu::const]] size_t __spirv_BuiltInGlobalInvocationId(int axis) noexcept;
[[gnu::const]] size_t __spirv_BuiltInGlobalOffset(int axis) noexcept;
[[gnu::const]] size_t __spirv_BuiltInLocalInvocationId(int axis) noexcept;
[[gnu::const]] size_t __spirv_BuiltInWorkgroupSize(int axis) noexcept;
[[gnu::const]] size_t __spirv_BuiltInWorkgroupId(int axis) noexcept;
[[gnu::const]] size_t __spirv_BuiltInNumWorkgroups(int axis) noexcept;
[[gnu::const]] uint32_t __spirv_BuiltInSubgroupLocalInvocationId() noexcept;
[[gnu::const]] uint32_t __spirv_BuiltInSubgroupId() noexcept;
[[gnu::const]] uint32_t __spirv_BuiltInNumSubgroups() noexcept;
[[gnu::const]] uint32_t __spirv_BuiltInSubgroupSize() noexcept;
[[gnu::const]] uint32_t __spirv_BuiltInSubgroupMaxSize() noexcept;

void __spirv_ControlBarrier(int execution_scope, int memory_scope, int semantics) noexcept;
void __spirv_MemoryBarrier(int scope, int semantics) noexcept;
uint32_t __spirv_SubgroupShuffleINTEL(uint32_t value, uint32_t lane) noexcept;
uint32_t __spirv_GroupIAdd(int scope, int operation, uint32_t value) noexcept;

#define SYCLEMU_DECLARE_ATOMICS(T)                                                    \
  T __spirv_AtomicLoad(const T*, int scope, int semantics) noexcept;                  \
  void __spirv_AtomicStore(T*, int scope, int semantics, T) noexcept;                 \
  T __spirv_AtomicExchange(T*, int scope, int semantics, T) noexcept;                 \
  T __spirv_AtomicIAdd(T*, int scope, int semantics, T) noexcept;                     \
  T __spirv_AtomicISub(T*, int scope, int semantics, T) noexcept;                     \
  T __spirv_AtomicAnd(T*, int scope, int semantics, T) noexcept;                      \
  T __spirv_AtomicOr(T*, int scope, int semantics, T) noexcept;                       \
  T __spirv_AtomicXor(T*, int scope, int semantics, T) noexcept;                      \
  T __spirv_AtomicSMin(T*, int scope, int semantics, T) noexcept;                     \
  T __spirv_AtomicSMax(T*, int scope, int semantics, T) noexcept;                     \
  T __spirv_AtomicUMin(T*, int scope, int semantics, T) noexcept;                     \
  T __spirv_AtomicUMax(T*, int scope, int semantics, T) noexcept;                     \
  T __spirv_AtomicCompareExchange(T*, int scope, int success, int failure, T desired, \
                                  T expected) noexcept;
SYCLEMU_DECLARE_ATOMICS(uint32_t)
SYCLEMU_DECLARE_ATOMICS(uint64_t)
#undef SYCLEMU_DECLARE_ATOMICS
// Intel's compiler has this for every GPU, but the form for doubles only for some.
float __spirv_AtomicFAddEXT(float*, int scope, int semantics, float) noexcept;

// compiler/passes/spirv/markers.cc replaces each call of these.
extern "C" {
// Describes the entry point that calls it.
void __syclemu_kernel(uint32_t sub_group_size, SYCLEMU_LOCAL char* local_memory,
                      SYCLEMU_GLOBAL syclemu::backend::KernelFailure* failure,
                      const SYCLEMU_GLOBAL syclemu::backend::DeviceGlobalPlace* places,
                      bool explicit_simd) noexcept;
// The three pointers of that call, anywhere below it.
[[gnu::const]] SYCLEMU_LOCAL char* __syclemu_local_memory() noexcept;
[[gnu::const]] SYCLEMU_GLOBAL syclemu::backend::KernelFailure* __syclemu_failure() noexcept;
[[gnu::const]] const SYCLEMU_GLOBAL syclemu::backend::DeviceGlobalPlace*
__syclemu_places() noexcept;
// The value of the device_global that holds `key`. It is defined in c_library.h, out of the
// optimiser's sight, so that the variable stays and a loop looks it up once.
// NOLINTNEXTLINE(clang-diagnostic-ignored-attributes): only on the host.
[[gnu::const, clang::noconvergent]] void* __syclemu_device_global(const uint64_t* key) noexcept;
// One local variable for each `key`, which must be the address of a constant. If `owner` is the
// address of a variable, that is the key instead.
[[gnu::const, clang::nomerge]] SYCLEMU_LOCAL char* __syclemu_static_local(
    const void* key, size_t size, size_t alignment, const void* owner = nullptr) noexcept;
// Gives any kernel that can reach the call a local memory of its own, of at least `bytes`.
[[clang::nomerge]] void __syclemu_reserve_local(uint32_t bytes) noexcept;
// Stops the build with `what`, a string literal, if a kernel can reach the call.
[[clang::nomerge]] void __syclemu_refuse(const char* what) noexcept;
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace syclemu::intrinsics::spirv {

// Only a C-style cast changes a pointer's address space.
template <class T, class From>
T* Generic(From* pointer) {
  return (T*)pointer;  // NOLINT(google-readability-casting)
}

// Scopes and memory semantics, as the SPIR-V specification numbers them.
inline constexpr int kCrossDevice = 0;
inline constexpr int kDevice = 1;
inline constexpr int kWorkgroup = 2;
inline constexpr int kSubgroup = 3;
inline constexpr int kInvocation = 4;

inline constexpr int kRelaxed = 0x0;
inline constexpr int kAcquire = 0x2;
inline constexpr int kRelease = 0x4;
inline constexpr int kAcquireRelease = 0x8;
inline constexpr int kSequentiallyConsistent = 0x10;
inline constexpr int kLocalMemory = 0x100;
inline constexpr int kGlobalMemory = 0x200;

}  // namespace syclemu::intrinsics::spirv
