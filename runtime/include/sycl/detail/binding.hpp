// What ties an accessor to its memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <sycl/access/access.hpp>
#include <sycl/detail/buffer_core.hpp>
#include <sycl/detail/handle.hpp>

#include "runtime/intrinsics/work_item.h"

namespace sycl::detail {

// A command's accessor. It is plain bytes, laid out alike on the host and the device, and the
// runtime finds it in a closure by its contents.
struct BufferBinding {
  static constexpr access::address_space kSpace = access::address_space::global_space;

  SYCLEMU_INLINE void* Data() const { return data; }

  void* data = nullptr;  // The buffer's first element. A placeholder gets it at submission.
  uint64_t buffer = 0;   // A key that is unlike ordinary data. Zero for no buffer.
  uint32_t serial = 0;   // Tells one accessor of the buffer from another.
  bool placeholder = false;
  bool no_init = false;
  bool whole = false;  // Whether it covers the whole buffer.
};

// A host accessor. Commands that conflict with it wait until `hold` is released.
struct HostBinding : BufferBinding {
  std::shared_ptr<void> hold;
};

struct LocalBinding {
  static constexpr access::address_space kSpace = access::address_space::local_space;
  static constexpr bool no_init = false;

  SYCLEMU_INLINE void* Data() const { return syclemu::intrinsics::LocalMemory() + offset; }

  uint64_t buffer = 0;  // As in BufferBinding, but one key serves all local accessors.
  uint32_t serial = 0;
  uint32_t offset = 0;
};

// A box of elements in a buffer.
struct Region {
  Extent buffer_size;
  Extent size;
  Extent offset;
  size_t element_size;
};

struct Access {
  access_mode mode;
  target where;
};

// These throw errc::invalid for a region outside the buffer, or for no_init on a read.
// Without a handler the result is a placeholder.
BufferBinding Bind(const BufferPtr& buffer, handler* cgh, const Region& region, Access access,
                   bool no_init);
// Blocks until the host has the contents.
HostBinding BindHost(const BufferPtr& buffer, const Region& region, access_mode mode, bool no_init);

LocalBinding BindLocal(handler& cgh, const Extent& size, size_t element_size, size_t alignment);

// Makes the command group depend on the accessor's buffer, and gives the address that it will use.
void* Require(handler& cgh, const BufferBinding& binding, Access access);

}  // namespace sycl::detail
