#pragma once

#ifndef SYCL_LANGUAGE_VERSION
#define SYCL_LANGUAGE_VERSION 202012L
#endif

#define SYCL_IMPLEMENTATION_SYCLEMU 1

// Libraries test DPC++'s version to choose among its spellings. These are the ones followed here.
#define __LIBSYCL_MAJOR_VERSION 8
#define __LIBSYCL_MINOR_VERSION 0
#define __LIBSYCL_PATCH_VERSION 0

namespace sycl {
namespace _V1 = ::sycl;  // DPC++'s inline namespace, which some programs spell out.
}  // namespace sycl
