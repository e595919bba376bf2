// The operations on images and binding tables. No device here has either, so they do not compile.
#pragma once

#include <sycl/ext/intel/esimd/detail/memory_operands.hpp>
#include <type_traits>

namespace sycl::ext::intel::esimd {

template <class T, int Height, int Width, class Accessor, unsigned Plane = 0>
simd<T, Height * Width> media_block_load(Accessor /*image*/, unsigned /*x*/, unsigned /*y*/) {
  static_assert(sizeof(Accessor) == 0,
                "media_block_load needs an image, and syclemu has none: use load_2d");
}

template <class T, int Height, int Width, class Accessor, unsigned Plane = 0>
void media_block_store(Accessor /*image*/, unsigned /*x*/, unsigned /*y*/,
                       const simd<T, Height * Width>& /*values*/) {
  static_assert(sizeof(Accessor) == 0,
                "media_block_store needs an image, and syclemu has none: use store_2d");
}

template <class Accessor>
SurfaceIndex get_surface_index(Accessor accessor) {
  static_assert(detail::kIsLocal<decltype(detail::Memory<Accessor>::Start(accessor))>,
                "Accessors are pointers here, and only local memory has a surface index");
  constexpr SurfaceIndex kLocalMemory = 254;
  return kLocalMemory;
}

}  // namespace sycl::ext::intel::esimd
