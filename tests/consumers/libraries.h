// Two shared libraries that each use SYCL, and hide all their other symbols.
#pragma once

// From producer.cc: shared memory that a kernel has filled with 0, 1, 2...
[[gnu::visibility("default")]] int* Produce(int count);

// From consumer.cc: sums and frees such memory. Throws if its runtime does not know the pointer.
[[gnu::visibility("default")]] int Consume(int* values, int count);
