#pragma once

#include <sycl/usm.hpp>
