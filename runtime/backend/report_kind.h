// The kinds of fault that syclemu reports.
#pragma once

// Each has its enumerator, the name that users see and write, and a summary. Settings, suppressions
// and SARIF all follow this list. docs/checks.md explains each kind.
#define SYCLEMU_REPORT_KINDS(X)                                                                 \
  X(kAddressSpace, "address-space", "An atomic object is in the wrong kind of memory")          \
  X(kBlock2d, "block-2d", "A 2D block message breaks a rule of the hardware")                   \
  X(kBufferHostData, "buffer-host-data", "The host uses memory that a live buffer owns")        \
  X(kDataRace, "data-race", "Nothing orders two conflicting accesses")                          \
  X(kDeadlock, "deadlock", "Work-items wait for something that cannot happen")                  \
  X(kDevicePointer, "device-pointer", "Device memory is used from outside its device")          \
  X(kDivergentBarrier, "divergent-barrier", "Work-items disagree on a barrier or a collective") \
  X(kDivisionByZero, "division-by-zero", "An integer is divided by zero")                       \
  X(kGroupArgument, "group-argument", "A collective has an argument that its group forbids")    \
  X(kHostPointer, "host-pointer", "A kernel uses memory that the device cannot reach")          \
  X(kInvalidFree, "invalid-free", "sycl::free is given no live allocation")                     \
  X(kMisaligned, "misaligned", "An access lacks the alignment that it needs")                   \
  X(kMissingWait, "missing-wait", "The host uses memory without waiting for a command")         \
  X(kOutOfBounds, "out-of-bounds", "An access lies outside its allocation or range")            \
  X(kOverlappingCopy, "overlapping-copy", "The two sides of a copy overlap")                    \
  X(kReadOnly, "read-only", "A kernel writes through a read-only accessor")                     \
  X(kStackOverflow, "stack-overflow", "A work-item overflows its stack")                        \
  X(kUninitialized, "uninitialized", "Memory is read before it is written")                     \
  X(kUnsupported, "unsupported", "The device lacks a feature that the kernel uses")             \
  X(kUseAfterFree, "use-after-free", "Memory is used after it was freed")                       \
  X(kWrongContext, "wrong-context", "A command uses USM of another context")

namespace syclemu {

#define SYCLEMU_ENUMERATOR(kind, name, summary) kind,
enum class ReportKind { SYCLEMU_REPORT_KINDS(SYCLEMU_ENUMERATOR) };
#undef SYCLEMU_ENUMERATOR

constexpr const char* NameOf(ReportKind kind) {
  switch (kind) {
#define SYCLEMU_CASE(kind, name, summary) \
  case ReportKind::kind:                  \
    return name;
    SYCLEMU_REPORT_KINDS(SYCLEMU_CASE)
#undef SYCLEMU_CASE
  }
  __builtin_unreachable();
}

}  // namespace syclemu
