// syclemu-c++ includes this after a precompiled header, for a source that it is going to rewrite.
// So one precompiled header serves sources with and without attributes.
#pragma once

#define SYCLEMU_REWRITES_ATTRIBUTES 1
#include <sycl/detail/attribute_macros.hpp>
