// The two-dimensional memory operations are members of queue and handler.
#pragma once

#include <sycl/queue.hpp>
