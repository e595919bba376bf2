// ESIMD's memory operations and barriers.
#pragma once

#include <sycl/ext/intel/esimd/memory/atomic.hpp>
#include <sycl/ext/intel/esimd/memory/barrier.hpp>
#include <sycl/ext/intel/esimd/memory/block.hpp>
#include <sycl/ext/intel/esimd/memory/block_2d.hpp>
#include <sycl/ext/intel/esimd/memory/gather.hpp>
#include <sycl/ext/intel/esimd/memory/images.hpp>
#include <sycl/ext/intel/esimd/memory/packed.hpp>
#include <sycl/ext/intel/esimd/memory/raw_send.hpp>
#include <sycl/ext/intel/esimd/memory/rgba.hpp>
#include <sycl/ext/intel/esimd/memory/slm.hpp>
