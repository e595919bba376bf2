#pragma once

#include <sycl/ext/oneapi/matrix/matrix.hpp>
