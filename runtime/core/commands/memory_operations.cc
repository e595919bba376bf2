// The handler's copies and fills.
#include <algorithm>
#include <cstddef>
#include <string>
#include <sycl/handler.hpp>
#include <utility>
#include <vector>

#include "runtime/core/commands/command_group.h"
#include "runtime/core/support/region.h"
#include "runtime/core/support/sizes.h"

namespace syclemu::runtime {
namespace {

using backend::Storage;
using sycl::detail::CopySide;

[[noreturn]] void Refuse(const char* operation, const std::string& reason) {
  throw sycl::exception(sycl::errc::invalid, std::string(operation) + ": " + reason);
}

// Checks one side of a two-dimensional operation. `pitch` and `width` count elements.
void CheckRows(const char* operation, const char* side, const void* address, size_t pitch,
               size_t element_size, size_t width, size_t height) {
  if (pitch < width) {
    Refuse(operation, std::string("the ") + side + "'s pitch of " + std::to_string(pitch) +
                          " is below the width of " + std::to_string(width));
  }
  if (width == 0 || height == 0) return;
  if (address == nullptr) Refuse(operation, std::string("the ") + side + " is null");
  const size_t bytes =
      SaturatingProduct(SaturatingSum(SaturatingProduct(pitch, height - 1), width), element_size);
  if (bytes > PTRDIFF_MAX) {
    Refuse(operation, std::string("the ") + side + " spans " + SpellCount(bytes) +
                          " bytes, and the limit is 2^63 - 1");
  }
}

std::vector<std::byte> BytesOf(const void* pattern, size_t size) {
  const auto* const first = static_cast<const std::byte*>(pattern);
  return {first, first + size};
}

// Memory that is one run, or a box in a buffer.
struct Place {
  std::byte* first;
  Storage storage;
  const Region* box;  // Null for one run.
};

Place PlaceOf(const CopySide& side) {
  auto* const data = static_cast<std::byte*>(side.data);
  if (side.region == nullptr) return {data, Storage::kPointer, nullptr};
  return {data + ByteOffset(*side.region), Storage::kBuffer,
          IsContiguous(*side.region) ? nullptr : side.region};
}

// Copies the first `bytes` in row-major order. Boxes on both sides must have the same shape.
void CopyRowMajor(CommandGroup& group, Place to, Place from, size_t bytes) {
  const Region* const box = to.box != nullptr ? to.box : from.box;
  const size_t row = box != nullptr ? box->size[0] * box->element_size : bytes;
  const size_t rows = box != nullptr ? box->size[1] : 1;
  const backend::Pitches dense = {row, row * rows};
  const backend::Pitches to_pitches = to.box != nullptr ? PitchesOf(*to.box) : dense;
  const backend::Pitches from_pitches = from.box != nullptr ? PitchesOf(*from.box) : dense;

  const auto copy = [&](const backend::Extent& size, size_t to_step, size_t from_step) {
    if (size.Product() == 0) return;
    group.AddCommand(backend::Copy{to.first, from.first, size, to_pitches, from_pitches, to.storage,
                                   from.storage});
    to.first += to_step;
    from.first += from_step;
  };
  // Whole slices, then whole rows, then part of a row.
  const size_t slices = bytes / dense.slice;
  const size_t last_rows = bytes % dense.slice / row;
  copy({{row, rows, slices}}, slices * to_pitches.slice, slices * from_pitches.slice);
  copy({{row, last_rows, 1}}, last_rows * to_pitches.row, last_rows * from_pitches.row);
  copy({{bytes % row, 1, 1}}, 0, 0);
}

bool SameRows(const Region& a, const Region& b) {
  return a.size[0] * a.element_size == b.size[0] * b.element_size && a.size[1] == b.size[1];
}

}  // namespace
}  // namespace syclemu::runtime

namespace sycl {

using syclemu::runtime::Impl;

void handler::memcpy(void* dest, const void* src, size_t bytes) {
  ext_oneapi_memcpy2d(dest, bytes, src, bytes, bytes, 1);
}

void handler::memset(void* ptr, int value, size_t bytes) {
  ext_oneapi_memset2d(ptr, bytes, value, bytes, 1);
}

void handler::ext_oneapi_memcpy2d(void* dest, size_t dest_pitch, const void* src, size_t src_pitch,
                                  size_t width, size_t height) {
  detail::AddCopy2D(*this, dest, dest_pitch, src, src_pitch, 1, width, height);
}

void handler::ext_oneapi_memset2d(void* dest, size_t dest_pitch, int value, size_t width,
                                  size_t height) {
  ext_oneapi_fill2d(dest, dest_pitch, static_cast<unsigned char>(value), width, height);
  impl_->action = detail::Action::memset;
}

void handler::prefetch(const void* ptr, size_t bytes) {
  impl_->BeginAction(detail::Action::prefetch);
  if (ptr != nullptr && bytes > 0) impl_->AddCommand(syclemu::backend::Prefetch{ptr, bytes});
}

// SYCL leaves the meaning of advice to the device, and ours take none.
void handler::mem_advise(const void*, size_t, int) {
  impl_->BeginAction(detail::Action::memadvise);
}

void detail::AddCopy2D(handler& cgh, void* to, size_t to_pitch, const void* from, size_t from_pitch,
                       size_t element_size, size_t width, size_t height) {
  BeginAction(cgh, Action::memcpy);
  runtime::CheckRows("copy", "destination", to, to_pitch, element_size, width, height);
  runtime::CheckRows("copy", "source", from, from_pitch, element_size, width, height);
  if (width == 0 || height == 0) return;
  const auto pitches = [&](size_t pitch) {
    return syclemu::backend::Pitches{pitch * element_size, pitch * element_size * height};
  };
  Impl(cgh)->AddCommand(syclemu::backend::Copy{
      to, from, {{width * element_size, height, 1}}, pitches(to_pitch), pitches(from_pitch)});
}

void detail::AddFill2D(handler& cgh, void* to, size_t pitch, const void* pattern,
                       size_t element_size, size_t width, size_t height) {
  BeginAction(cgh, Action::memfill);
  runtime::CheckRows("fill", "destination", to, pitch, element_size, width, height);
  if (width == 0 || height == 0) return;
  Impl(cgh)->AddCommand(syclemu::backend::Fill{to, runtime::BytesOf(pattern, element_size),
                                               width * element_size, height, pitch * element_size});
}

bool detail::AddContiguousFill(handler& cgh, void* data, const Region& region,
                               const void* pattern) {
  if (!runtime::IsContiguous(region)) return false;
  if (const size_t bytes = runtime::ByteSize(region); bytes > 0) {
    Impl(cgh)->AddCommand(
        syclemu::backend::Fill{static_cast<std::byte*>(data) + runtime::ByteOffset(region),
                               runtime::BytesOf(pattern, region.element_size), bytes, 1, bytes,
                               syclemu::backend::Storage::kBuffer});
  }
  return true;
}

void detail::AddCopy(handler& cgh, CopySide to, CopySide from) {
  BeginAction(cgh, Action::memcpy);
  const size_t bytes = runtime::ByteSize(from.region != nullptr ? *from.region : *to.region);
  if (to.region != nullptr && runtime::ByteSize(*to.region) < bytes) {
    runtime::Refuse("copy", "the source has " + std::to_string(bytes) +
                                " bytes, but the destination only " +
                                std::to_string(runtime::ByteSize(*to.region)));
  }
  if (bytes == 0) return;
  if (to.data == nullptr || from.data == nullptr) runtime::Refuse("copy", "the pointer is null");

  runtime::CommandGroup& group = *Impl(cgh);
  const runtime::Place destination = runtime::PlaceOf(to);
  runtime::Place source = runtime::PlaceOf(from);
  if (destination.box != nullptr && source.box != nullptr &&
      !runtime::SameRows(*destination.box, *source.box)) {
    const runtime::Place packed = {static_cast<std::byte*>(AllocateScratch(cgh, bytes)),
                                   syclemu::backend::Storage::kBuffer, nullptr};
    runtime::CopyRowMajor(group, packed, source, bytes);
    source = packed;
  }
  runtime::CopyRowMajor(group, destination, source, bytes);
}

}  // namespace sycl
