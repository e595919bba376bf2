#pragma once

#include <sycl/ext/oneapi/matrix/combinations.hpp>
