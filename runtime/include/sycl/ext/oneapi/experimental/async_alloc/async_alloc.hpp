// sycl_ext_oneapi_async_memory_alloc: allocating and freeing device USM as commands of a queue.
#pragma once

#include <cstddef>
#include <sycl/ext/oneapi/experimental/async_alloc/memory_pool.hpp>
#include <sycl/queue.hpp>

namespace sycl::ext::oneapi::experimental {

// Zero bytes give null. A request that cannot be met throws errc::memory_allocation.
void* async_malloc(const queue& q, usm::alloc kind, size_t bytes);
void* async_malloc(handler& cgh, usm::alloc kind, size_t bytes);
void* async_malloc_from_pool(const queue& q, size_t bytes, const memory_pool& pool);
void* async_malloc_from_pool(handler& cgh, size_t bytes, const memory_pool& pool);

// Outside a graph, this and sycl::free take the same pointers, and report a bad one alike.
void async_free(const queue& q, void* pointer);
void async_free(handler& cgh, void* pointer);

}  // namespace sycl::ext::oneapi::experimental
