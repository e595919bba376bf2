#pragma once

#include <sycl/exception.hpp>
