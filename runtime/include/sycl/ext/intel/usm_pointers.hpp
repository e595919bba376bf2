#pragma once

#include <sycl/multi_ptr.hpp>
