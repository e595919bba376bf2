/* A linker script, so that a project that looks for Level Zero's loader links syclemu's stand-in. */
INPUT(../../../../lib/libsyclemu_ze.so)
