#pragma once

#include <sycl/reduction.hpp>
