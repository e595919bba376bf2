// The words of the reports about ESIMD's memory operations.
#include <cinttypes>
#include <cstddef>
#include <sycl/ext/intel/esimd/detail/memory_access.hpp>
#include <sycl/ext/intel/esimd/detail/surface.hpp>
#include <vector>

#include "runtime/backend/per_thread.h"
#include "runtime/intrinsics/host/check.h"
#include "runtime/intrinsics/host/services.h"

namespace sycl::ext::intel::esimd::detail {
namespace {

namespace host = intrinsics::host;
using syclemu::ReportKind;

const char* NameOf(Action action) {
  if (action == Action::kAtomic) return "atomic update";
  return action == Action::kStore ? "store" : "load";
}

const char* RuleOf(SurfaceFault fault) {
  switch (fault) {
    case SurfaceFault::kBase:
      return "the base must be aligned to 64 bytes";
    case SurfaceFault::kTooLarge:
      return "the width, the pitch and the height must each be at most 2^24";
    case SurfaceFault::kWidthUnit:
      return "the width must be a multiple of 4 bytes and of the element's size";
    case SurfaceFault::kPitchBelowWidth:
      return "the pitch must be at least the width";
    case SurfaceFault::kPitchUnit:
    case SurfaceFault::kPitchUnitOfSome:
      return "the pitch must be a multiple of 16 bytes (of 8 on pvc)";
    case SurfaceFault::kColumnUnit:
      return "x must be a multiple of 4 bytes";
    case SurfaceFault::kNegativeColumn:
      return "x must not be negative in a transposed load of 8-byte elements";
    case SurfaceFault::kNarrow:
      return "the width must be at least 64 bytes";
    case SurfaceFault::kNone:
      break;
  }
  return "";
}

const char* NameOf(Feature feature) {
  if (feature == Feature::kLscMessages) return "LSC messages";
  return feature == Feature::kBlock2d ? "2D block messages" : "messages of more than 256 bytes";
}

// Intel's own tests rely on one case: a block that is too short or too odd to fill the aligned
// units, at an address that is as aligned as its length.
bool IsTolerated(uintptr_t address, size_t bytes, size_t alignment) {
  const size_t natural = bytes & -bytes;
  return natural < alignment && address % natural == 0;
}

}  // namespace

void ReportMisaligned(Action action, Global place, size_t bytes, size_t alignment, CallSite site) {
  const bool tolerated = IsTolerated(reinterpret_cast<uintptr_t>(place.address), bytes, alignment);
  (tolerated ? host::ReportWarningAt : host::ReportErrorAt)(
      place.address, ReportKind::kMisaligned, site,
      "a %zu-byte %s at %p must be aligned to %zu bytes", bytes, NameOf(action),
      static_cast<void*>(place.address), alignment);
}

void ReportMisaligned(Action action, Local place, size_t bytes, size_t alignment, CallSite site) {
  (IsTolerated(place.offset, bytes, alignment) ? host::ReportWarning : host::ReportError)(
      ReportKind::kMisaligned, site, "a %zu-byte %s at SLM offset %u must be aligned to %zu bytes",
      bytes, NameOf(action), place.offset, alignment);
}

std::byte* ReportOutOfBounds(Action action, Local place, size_t bytes, CallSite site) {
  if (host::current_item == nullptr) {
    host::ReportFatal(ReportKind::kUnsupported, site, "host code has no SLM");
  }
  host::ReportError(ReportKind::kOutOfBounds, site,
                    "a %zu-byte %s at SLM offset %u, where the work-group has %zu bytes", bytes,
                    NameOf(action), place.offset, host::current_item->group->local_memory_bytes);
  struct Zeros : std::vector<std::byte> {};
  Zeros& zeros = syclemu::backend::PerThread<Zeros>::Get();
  zeros.assign(bytes, std::byte{0});
  host::AllowHostMemory(zeros.data(), bytes);
  return zeros.data();
}

void ReportOutsideAccessor(Action action, const void* inside, int64_t offset, size_t bytes,
                           size_t accessor_bytes, CallSite site) {
  host::ReportErrorAt(inside, ReportKind::kOutOfBounds, site,
                      "a %zu-byte %s at offset %" PRId64 " of an accessor of %zu bytes", bytes,
                      NameOf(action), offset, accessor_bytes);
}

void ReportUnsupported(Feature feature, const char* operation, CallSite site) {
  host::ReportError(ReportKind::kUnsupported, site, "%s needs %s, which %s lacks", operation,
                    NameOf(feature), host::CurrentDevice()->name.c_str());
}

void ReportSurface(SurfaceFault fault, Surface surface, int element_bytes, CallSite site) {
  const bool tolerated = fault == SurfaceFault::kNarrow || fault == SurfaceFault::kPitchUnitOfSome;
  (tolerated ? host::ReportWarningAt : host::ReportErrorAt)(
      surface.base, ReportKind::kBlock2d, site,
      "%s: base %p, width %" PRId64 " bytes, height %" PRId64 ", pitch %" PRId64
      " bytes (each its argument plus one), x %" PRId64 ", %d-byte elements",
      RuleOf(fault), static_cast<void*>(surface.base), surface.width, surface.height, surface.pitch,
      surface.x, element_bytes);
}

}  // namespace sycl::ext::intel::esimd::detail
