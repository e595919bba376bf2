// Function attributes that kernel-side code shares.
#pragma once

// For tiny accessors on a kernel's hot path: inlined even at -O0, and passed over by gdb's `step`.
#define SYCLEMU_INLINE inline __attribute__((always_inline, artificial))
// The same, after the parameters of a lambda.
#define SYCLEMU_INLINE_LAMBDA __attribute__((always_inline))
