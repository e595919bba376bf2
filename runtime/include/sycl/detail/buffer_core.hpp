// The part of sycl::buffer that does not depend on its type.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <sycl/detail/handle.hpp>
#include <sycl/property_list.hpp>
#include <sycl/range.hpp>

#include "runtime/backend/kernel.h"

namespace sycl::detail {

using Extent = syclemu::backend::Extent;
using BufferPtr = std::shared_ptr<runtime::Buffer>;

// A range (rest = 1) or an id (rest = 0) along the backend's axes.
template <class Index>
SYCLEMU_INLINE constexpr Extent ToExtent(const Index& index, size_t rest = 1) {
  constexpr int kLast = Index::dimensions - 1;
  return {{index[kLast], kLast > 0 ? index[kLast > 0 ? kLast - 1 : 0] : rest,
           kLast > 1 ? index[0] : rest}};
}

// Where a new buffer's first contents come from.
struct HostData {
  enum class Use {
    kNone,
    kWriteBack,  // The buffer's host copy, which gets its final contents.
    kReadOnly,   // The host copy of a buffer that nothing can write.
    kCopy,       // Copied at once.
  };

  Use use = Use::kNone;
  const void* address = nullptr;
  std::shared_ptr<const void> owner = nullptr;  // When the user shares ownership.
};

struct BufferSpec {
  Extent size;
  size_t element_size;
  size_t alignment;
  // Gives host memory for the whole buffer. Empty for the default allocator.
  std::function<std::shared_ptr<void>()> allocate;
};

BufferPtr MakeBuffer(BufferSpec spec, HostData data, const property_list& properties);
BufferPtr MakeSubBuffer(const BufferPtr& parent, const Extent& parent_size, const Extent& base,
                        const Extent& size, size_t element_size);

// The host copy of a buffer that nothing has used yet, for its constructor to fill.
void* InitialContents(runtime::Buffer& buffer);

// `write` receives the contents when the buffer is destroyed. Empty means nowhere.
void SetFinalData(runtime::Buffer& buffer, std::function<void(const void*)> write);
void SetWriteBack(runtime::Buffer& buffer, bool enabled);

bool IsSubBuffer(const runtime::Buffer& buffer);
const property_list& PropertiesOf(const runtime::Buffer& buffer);
void CheckReinterpret(size_t old_bytes, const Extent& new_size, size_t new_element_size);

}  // namespace sycl::detail
