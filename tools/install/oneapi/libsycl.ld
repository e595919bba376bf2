/* A linker script, so that a project that looks for DPC++'s runtime links syclemu's. */
INPUT(../../../../lib/libsyclemu.so)
