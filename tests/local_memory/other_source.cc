#include "tests/local_memory/shared_tiles.h"

int* InlineTileOfOtherSource(sycl::group<1> group, int which) { return InlineTile(group, which); }
