// What the library tells the checks about memory. `syclemu-c++ --check` defines SYCLEMU_CHECK, and
// has the compiler announce every ordinary load and store itself.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/backend/report_kind.h"
#include "runtime/intrinsics/call_site.h"

#if defined(SYCLEMU_CHECK) && !defined(__clang__)
// Sends this translation unit's calls to the hooks, as clang does unasked.
asm(".set memcpy, __tsan_memcpy\n.set memmove, __tsan_memmove\n.set memset, __tsan_memset");
#endif

namespace syclemu::intrinsics {
enum class Scope;
}  // namespace syclemu::intrinsics

namespace syclemu::intrinsics::host {

enum class AccessKind {
  kRead,
  kWideRead,      // Of more than may be used, so it never counts as uninitialised.
  kReadToUpdate,  // By `+=` or to set a bit-field, where the compiler does not tell which.
  kWrite,
  kAtomicRead,
  kAtomicWrite,
  kAtomicUpdate,
  kAtomicExchange,  // Programs use it to store, so it never counts as uninitialised.
};

// Checks an access that follows at once. The loads or stores that carry it out are not checked
// again.
void CheckAccess(AccessKind kind, const void* address, size_t bytes, CallSite site);

// Reports rows that are about to be read, as kWideRead, if not one of them has been written.
void CheckAnyRowIsWritten(const void* first, size_t bytes, size_t rows, size_t pitch,
                          CallSite site);

// An element of an accessor. Dimensions are in SYCL's order, and unused ones are zero.
struct Subscripts {
  const void* element;
  size_t element_bytes;
  const void* first;  // The element at index zero.
  int dimensions;
  size_t index[3];
  size_t range[3];
  size_t whole[3];  // The range of the buffer.
};

// The index is outside the range. That is reported if the element is then touched.
[[gnu::cold]] void NoteBadSubscripts(const Subscripts& subscripts);

// Each of these is about the running item's very next atomic, fence or barrier.
void NoteScope(Scope scope);
void NoteBarrierFencesOnly(bool local);

// The running item is about to wait at a barrier or collective. See Members in work_item.h.
void NoteArrival(bool sub_group, uint32_t lanes, CallSite site);
// An argument of its next barrier or collective that all members must agree on. `name` is a string
// literal. A difference is only a warning if it is `tolerated`.
void NoteUniformArgument(const char* name, uint64_t bits, bool tolerated);

// The address space that an atomic_ref claims for its object. Host code may call this too.
enum class AtomicSpace { kGeneric, kGlobal, kLocal };
void CheckAtomicObject(const volatile void* address, AtomicSpace space);

// What an item did before it signals happens before what one does after it has awaited that.
void NoteSignal(const void* barrier);
void NoteAwaited(const void* barrier);

// For hierarchical kernels, where one item does the work of its whole group.
void NoteImplicitBarrier();

// While one exists, accesses count as that item's, and the stack above `frame` as its group's.
class ActingAs {
 public:
  ActingAs(size_t linear_local_id, const void* frame);
  ActingAs(const ActingAs&) = delete;
  ActingAs& operator=(const ActingAs&) = delete;
  ~ActingAs();
};

// Lets the running kernel use memory that is the host's only because the device is emulated.
void AllowHostMemory(const void* address, size_t bytes);

// While one exists, nothing that this thread touches is checked. It must not span a barrier.
class Unchecked {
 public:
  Unchecked();
  Unchecked(const Unchecked&) = delete;
  Unchecked& operator=(const Unchecked&) = delete;
  ~Unchecked();
};

// Nothing is checked inside a Combine, except while one of these exists. Accesses then count as
// those of the last member to arrive.
class CheckedInCombine {
 public:
  CheckedInCombine();
  CheckedInCombine(const CheckedInCombine&) = delete;
  CheckedInCombine& operator=(const CheckedInCombine&) = delete;
  ~CheckedInCombine();

 private:
  unsigned pauses_;
};

// As ReportError and ReportWarning, and name the allocation that `address` lies in, even if it was
// just freed.
[[gnu::cold, gnu::format(printf, 4, 5)]] void ReportErrorAt(const void* address, ReportKind kind,
                                                            CallSite site, const char* format, ...);
[[gnu::cold, gnu::format(printf, 4, 5)]] void ReportWarningAt(const void* address, ReportKind kind,
                                                              CallSite site, const char* format,
                                                              ...);

// When clang optimises, it copies structs piece by piece, and so reads members that are not set.
bool ExpectSplitCopies();
#if defined(SYCLEMU_CHECK) && defined(__clang__) && defined(__OPTIMIZE__)
inline const bool kHasOptimizedClangCode = ExpectSplitCopies();
#endif

}  // namespace syclemu::intrinsics::host
