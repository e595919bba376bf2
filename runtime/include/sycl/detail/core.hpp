// Queues, buffers and accessors: the smallest header that DPC++ programs start from.
#pragma once

// Programs rely on these coming with SYCL.
#include <algorithm>
#include <atomic>
#include <bitset>
#include <cassert>
#include <cinttypes>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iostream>
#include <limits>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include <sycl/accessor.hpp>
#include <sycl/buffer.hpp>
#include <sycl/detail/defines_elementary.hpp>
#include <sycl/feature_test.hpp>
#include <sycl/half_type.hpp>
#include <sycl/queue.hpp>
