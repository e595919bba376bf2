#pragma once

#include <string>

#include "runtime/backend/kernel.h"

namespace syclemu::backend {

// As "{4, 8}", in SYCL's order of dimensions.
inline std::string SpellExtent(const Extent& extent, int dimensions) {
  std::string text = "{";
  for (int axis = dimensions - 1; axis >= 0; --axis) {
    text += std::to_string(extent[axis]) + (axis > 0 ? ", " : "}");
  }
  return text;
}

}  // namespace syclemu::backend
