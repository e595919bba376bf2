// ESIMD's experimental memory operations and barriers.
#pragma once

#include <sycl/ext/intel/esimd/memory.hpp>
#include <sycl/ext/intel/experimental/esimd/memory/lsc.hpp>
#include <sycl/ext/intel/experimental/esimd/memory/lsc_2d.hpp>
#include <sycl/ext/intel/experimental/esimd/memory/raw_send.hpp>
#include <sycl/ext/intel/experimental/esimd/memory/thread.hpp>
