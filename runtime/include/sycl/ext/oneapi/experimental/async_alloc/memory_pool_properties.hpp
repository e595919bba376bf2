#pragma once

#include <sycl/ext/oneapi/experimental/async_alloc/memory_pool.hpp>
