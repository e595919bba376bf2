// The spellings of raw_send that take everything as run-time arguments.
#pragma once

#include <cstdint>
#include <sycl/ext/intel/esimd/detail/raw_message.hpp>
#include <sycl/ext/intel/experimental/esimd/common.hpp>

namespace sycl::ext::intel::experimental::esimd {

template <class T1, int N1, class T2, int N2, class T3, int N3, int N = 16>
SYCLEMU_SIMD_INLINE intel::esimd::simd<T1, N1> raw_sends(
    intel::esimd::simd<T1, N1> result, const intel::esimd::simd<T2, N2>& payload,
    const intel::esimd::simd<T3, N3>& data, uint32_t /*extended*/, uint32_t descriptor,
    uint8_t /*exec_size*/, uint8_t function, uint8_t /*payload_registers*/,
    uint8_t /*data_registers*/, uint8_t /*result_registers*/, uint8_t eot = 0,
    uint8_t /*sendc*/ = 0, const intel::esimd::simd_mask<N>& mask = 1,
    detail::CallSite site = detail::CallSite::Here()) {
  detail::core::SendVectors(result, payload, data, function, descriptor, eot != 0, mask, site);
  return result;
}

template <class T1, int N1, class T2, int N2, int N = 16>
SYCLEMU_SIMD_INLINE intel::esimd::simd<T1, N1> raw_send(
    intel::esimd::simd<T1, N1> result, const intel::esimd::simd<T2, N2>& payload,
    uint32_t /*extended*/, uint32_t descriptor, uint8_t /*exec_size*/, uint8_t function,
    uint8_t /*payload_registers*/, uint8_t /*result_registers*/, uint8_t eot = 0,
    uint8_t /*sendc*/ = 0, const intel::esimd::simd_mask<N>& mask = 1,
    detail::CallSite site = detail::CallSite::Here()) {
  detail::core::SendVectors(result, payload, detail::None(), function, descriptor, eot != 0, mask,
                            site);
  return result;
}

template <class T1, int N1, class T2, int N2, int N = 16>
SYCLEMU_SIMD_INLINE void raw_sends(const intel::esimd::simd<T1, N1>& payload,
                                   const intel::esimd::simd<T2, N2>& data, uint32_t /*extended*/,
                                   uint32_t descriptor, uint8_t /*exec_size*/, uint8_t function,
                                   uint8_t /*payload_registers*/, uint8_t /*data_registers*/,
                                   uint8_t eot = 0, uint8_t /*sendc*/ = 0,
                                   const intel::esimd::simd_mask<N>& mask = 1,
                                   detail::CallSite site = detail::CallSite::Here()) {
  detail::core::SendVectors(detail::None(), payload, data, function, descriptor, eot != 0, mask,
                            site);
}

template <class T1, int N1, int N = 16>
SYCLEMU_SIMD_INLINE void raw_send(const intel::esimd::simd<T1, N1>& payload, uint32_t /*extended*/,
                                  uint32_t descriptor, uint8_t /*exec_size*/, uint8_t function,
                                  uint8_t /*payload_registers*/, uint8_t eot = 0,
                                  uint8_t /*sendc*/ = 0, const intel::esimd::simd_mask<N>& mask = 1,
                                  detail::CallSite site = detail::CallSite::Here()) {
  detail::core::SendVectors(detail::None(), payload, detail::None(), function, descriptor, eot != 0,
                            mask, site);
}

}  // namespace sycl::ext::intel::experimental::esimd
