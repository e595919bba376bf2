#pragma once

#include <sycl/ext/oneapi/properties/property_value.hpp>
