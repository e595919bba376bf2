#pragma once

#include <sycl/sycl.hpp>

#define TWO_TILES(group)                                           \
  sycl::ext::oneapi::group_local_memory_for_overwrite<int>(group), \
      sycl::ext::oneapi::group_local_memory_for_overwrite<int>(group)

// Each source inlines its own copy.
[[gnu::always_inline]] inline int* InlineTile(sycl::group<1> group, int which) {
  const sycl::local_ptr<int> tiles[] = {TWO_TILES(group)};
  return tiles[which];
}

SYCL_EXTERNAL int* InlineTileOfOtherSource(sycl::group<1> group, int which);
