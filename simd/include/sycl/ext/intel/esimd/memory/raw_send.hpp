// Raw messages. detail/raw_message.hpp says which are known; any other ends the kernel.
#pragma once

#include <cstdint>
#include <sycl/ext/intel/esimd/detail/raw_message.hpp>

namespace sycl::ext::intel::esimd {

template <uint8_t ExecSize, uint8_t Function, uint8_t PayloadRegisters, uint8_t DataRegisters,
          uint8_t ResultRegisters, raw_send_eot Eot = raw_send_eot::not_eot,
          raw_send_sendc Sendc = raw_send_sendc::not_sendc, class T1, int N1, class T2, int N2,
          class T3, int N3>
SYCLEMU_SIMD_INLINE simd<T1, N1> raw_sends(simd<T1, N1> result, const simd<T2, N2>& payload,
                                           const simd<T3, N3>& data, uint32_t /*extended*/,
                                           uint32_t descriptor, const simd_mask<ExecSize>& mask = 1,
                                           detail::CallSite site = detail::CallSite::Here()) {
  detail::SendVectors(result, payload, data, Function, descriptor, Eot == raw_send_eot::eot, mask,
                      site);
  return result;
}

template <uint8_t ExecSize, uint8_t Function, uint8_t PayloadRegisters, uint8_t ResultRegisters,
          raw_send_eot Eot = raw_send_eot::not_eot,
          raw_send_sendc Sendc = raw_send_sendc::not_sendc, class T1, int N1, class T2, int N2>
SYCLEMU_SIMD_INLINE simd<T1, N1> raw_send(simd<T1, N1> result, const simd<T2, N2>& payload,
                                          uint32_t /*extended*/, uint32_t descriptor,
                                          const simd_mask<ExecSize>& mask = 1,
                                          detail::CallSite site = detail::CallSite::Here()) {
  detail::SendVectors(result, payload, detail::None(), Function, descriptor,
                      Eot == raw_send_eot::eot, mask, site);
  return result;
}

template <uint8_t ExecSize, uint8_t Function, uint8_t PayloadRegisters, uint8_t DataRegisters,
          raw_send_eot Eot = raw_send_eot::not_eot,
          raw_send_sendc Sendc = raw_send_sendc::not_sendc, class T1, int N1, class T2, int N2>
SYCLEMU_SIMD_INLINE void raw_sends(const simd<T1, N1>& payload, const simd<T2, N2>& data,
                                   uint32_t /*extended*/, uint32_t descriptor,
                                   const simd_mask<ExecSize>& mask = 1,
                                   detail::CallSite site = detail::CallSite::Here()) {
  detail::SendVectors(detail::None(), payload, data, Function, descriptor, Eot == raw_send_eot::eot,
                      mask, site);
}

template <uint8_t ExecSize, uint8_t Function, uint8_t PayloadRegisters,
          raw_send_eot Eot = raw_send_eot::not_eot,
          raw_send_sendc Sendc = raw_send_sendc::not_sendc, class T1, int N1>
SYCLEMU_SIMD_INLINE void raw_send(const simd<T1, N1>& payload, uint32_t /*extended*/,
                                  uint32_t descriptor, const simd_mask<ExecSize>& mask = 1,
                                  detail::CallSite site = detail::CallSite::Here()) {
  detail::SendVectors(detail::None(), payload, detail::None(), Function, descriptor,
                      Eot == raw_send_eot::eot, mask, site);
}

}  // namespace sycl::ext::intel::esimd
