// Scalar math, as a work-item asks for it. Every function is in syclemu::intrinsics, takes float or
// double, and has the meaning and accuracy of the OpenCL function of the same name.
#pragma once

#ifdef SYCLEMU_SPIRV
#include "runtime/intrinsics/math/spirv.h"
#else
#include "runtime/intrinsics/math/host.h"
#endif
