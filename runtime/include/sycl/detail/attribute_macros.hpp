// The macros that depend on whether syclemu-c++ is going to rewrite the source. This has no guard,
// since rewritten_source.hpp includes it again.

#undef SYCL_ESIMD_KERNEL
#undef ESIMD_PRIVATE
#undef reqd_sub_group_size
#undef intel_reqd_sub_group_size
#undef reqd_work_group_size
#undef device_has

#ifdef SYCLEMU_REWRITES_ATTRIBUTES
#define SYCL_ESIMD_KERNEL __attribute__((sycl_explicit_simd))
#else
#define SYCL_ESIMD_KERNEL

// A stock compiler would ignore these attributes, and the kernel would give wrong answers.
// clang-format off
#define SYCLEMU_REFUSE_ATTRIBUTE _Pragma("GCC error \"this SYCL kernel attribute would be ignored: compile with syclemu-c++, or with Bazel's sycl_library, sycl_binary or sycl_test\"") syclemu_refused
// clang-format on
#define reqd_sub_group_size(...) SYCLEMU_REFUSE_ATTRIBUTE
#define intel_reqd_sub_group_size(...) SYCLEMU_REFUSE_ATTRIBUTE
#define reqd_work_group_size(...) SYCLEMU_REFUSE_ATTRIBUTE
#define device_has(...) SYCLEMU_REFUSE_ATTRIBUTE
#endif

#ifdef SYCLEMU_SPIRV
#define ESIMD_PRIVATE __attribute__((unavailable("SPIR-V kernels cannot use ESIMD_PRIVATE")))
#elif defined(SYCLEMU_REWRITES_ATTRIBUTES)
// syclemu-c++ finds these variables, so that work-items which take turns on one thread each keep
// their own.
#ifdef __SYCL_DEVICE_ONLY__
#define ESIMD_PRIVATE \
  thread_local __syclemu_private_global __attribute__((annotate("syclemu_private")))
#else
#define ESIMD_PRIVATE thread_local __syclemu_private_global
#endif
#else
#define ESIMD_PRIVATE                                                                              \
  __attribute__((                                                                                  \
      unavailable("work-items would share this ESIMD_PRIVATE variable: compile with syclemu-c++, " \
                  "or with Bazel's sycl_ rules")))
#endif
