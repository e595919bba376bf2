// Decodes the raw messages that we know: 2D blocks, and the signal of a named barrier.
#pragma once

#include <cstddef>
#include <cstdint>
#include <sycl/ext/intel/esimd/detail/memory_rules.hpp>
#include <sycl/ext/intel/esimd/detail/surface.hpp>
#include <sycl/ext/intel/esimd/memory/barrier.hpp>

namespace sycl::ext::intel::esimd::detail {

struct RawMessage {
  uint32_t function;  // The id of the shared function that receives it.
  uint32_t descriptor;
  bool ends_thread;
  bool enabled;  // The mask's first lane, which decides for all these messages.
  const void* payload;
  size_t payload_bytes;
  const void* data = nullptr;
  size_t data_bytes = 0;
  void* result = nullptr;
  size_t result_bytes = 0;
};

SYCLEMU_INLINE constexpr int BitField(uint32_t word, int first, int count) {
  return static_cast<int>(word >> first & ((1U << count) - 1));
}

SYCLEMU_INLINE uint32_t PayloadWord(const RawMessage& message, int index) {
  uint32_t word;
  __builtin_memcpy(&word, static_cast<const std::byte*>(message.payload) + index * sizeof(word),
                   sizeof(word));
  return word;
}

// Wider than what load_2d and store_2d accept: only what the registers can hold.
constexpr bool FitsRegisters(const BlockShape& shape) {
  const int row_bytes = RoundUpToPowerOfTwo(shape.width) * shape.element_bytes * shape.count;
  if (row_bytes > kMaxBlockRowBytes || shape.height > kMaxBlockHeight) return false;
  if (shape.width * shape.element_bytes % 4 != 0 || !IsOneOf(shape.count, 1, 2, 4)) return false;
  if (shape.arrangement == Arrangement::kVnni) return shape.element_bytes <= 2;
  return shape.arrangement == Arrangement::kPlain || shape.element_bytes >= 4;
}

inline void SendBlock2d(const RawMessage& message, bool stores, CallSite site) {
  const uint32_t descriptor = message.descriptor;
  const bool is_prefetch = !stores && BitField(descriptor, 20, 5) == 0;
  if (is_prefetch) {
    Require(Feature::kBlock2d, "a 2D block", site);
    return;
  }
  const bool vnni = BitField(descriptor, 7, 1) != 0;
  const bool transposed = BitField(descriptor, 15, 1) != 0;
  const uint32_t sizes = PayloadWord(message, 7);
  const BlockShape shape = {1 << BitField(descriptor, 9, 3),
                            BitField(sizes, 0, 8) + 1,
                            BitField(sizes, 8, 8) + 1,
                            BitField(sizes, 16, 4) + 1,
                            transposed ? Arrangement::kTransposed
                            : vnni     ? Arrangement::kVnni
                                       : Arrangement::kPlain,
                            /*padded=*/true};
  if (shape.element_bytes > 8 || !FitsRegisters(shape) || (vnni && transposed) ||
      (stores && (vnni || transposed || shape.count != 1))) {
    intrinsics::Fail(syclemu::ReportKind::kBlock2d,
                     "raw_send asks for a 2D block of a shape that no GPU has", site);
    return;
  }
  const size_t bytes = stores ? message.data_bytes : message.result_bytes;
  const int used = shape.BlockStride() * (shape.count - 1) + shape.RowStride() * shape.Rows();
  if (bytes < static_cast<size_t>(used) * shape.element_bytes) {
    intrinsics::Fail(syclemu::ReportKind::kBlock2d,
                     "raw_send has a vector that is shorter than its 2D block", site);
    return;
  }

  const uintptr_t base = PayloadWord(message, 0) | uint64_t{PayloadWord(message, 1)} << 32;
  const Surface surface = Surface::Decode(reinterpret_cast<void*>(base), PayloadWord(message, 2),
                                          PayloadWord(message, 3), PayloadWord(message, 4),
                                          static_cast<int>(PayloadWord(message, 5)),
                                          static_cast<int>(PayloadWord(message, 6)));
  CheckSurface(surface, shape.element_bytes, transposed, site);
  if (stores) {
    StoreClipped(surface, shape, message.data, site);
    return;
  }
  alignas(8) std::byte registers[kMaxBlockBytes];
  LoadClipped(surface, shape, registers, site);
  const size_t loaded = shape.Elements() * shape.element_bytes;
  __builtin_memcpy(message.result, registers, loaded < bytes ? loaded : bytes);
}

// Inlined, so that the device pass sees which message a kernel sends.
SYCLEMU_INLINE void Send(const RawMessage& message, CallSite site) {
  constexpr uint32_t kGateway = 0x3, kBarrierSignal = 0x2000004;
  constexpr uint32_t kGlobalMemory = 0xF;
  constexpr int kLoad2d = 3, kStore2d = 7;
  const int opcode = BitField(message.descriptor, 0, 6);
  const bool goes_on = !message.ends_thread;

  if (goes_on && message.function == kGlobalMemory && IsOneOf(opcode, kLoad2d, kStore2d) &&
      message.payload_bytes >= 32) {
    if (message.enabled) SendBlock2d(message, opcode == kStore2d, site);
  } else if (goes_on && message.function == kGateway && message.descriptor == kBarrierSignal &&
             message.payload_bytes >= 12) {
    const uint32_t word = PayloadWord(message, 2);
    if (message.enabled) {
      intrinsics::SignalNamedBarrier(BitField(word, 0, 8), BitField(word, 14, 2),
                                     BitField(word, 16, 8), BitField(word, 24, 8), site);
    }
  } else {
#ifdef SYCLEMU_SPIRV
    intrinsics::EmulatorOnly("raw_send, with a message that may be other than a 2D block");
#else
    intrinsics::host::ReportFatal(
        syclemu::ReportKind::kUnsupported, site,
        "raw_send to shared function 0x%x with descriptor 0x%x%s; only 2D block messages and "
        "named-barrier signals are emulated",
        message.function, message.descriptor, goes_on ? "" : ", ending the thread");
#endif
  }
}

// Sends `payload` and, unless it is None, `data`. The reply goes to `result`, unless that is None.
template <class Result, class Payload, class Data, int kLanes>
SYCLEMU_INLINE void SendVectors([[maybe_unused]] Result&& result, const Payload& payload,
                                [[maybe_unused]] const Data& data, uint32_t function,
                                uint32_t descriptor, bool ends_thread,
                                const simd_mask<kLanes>& mask, CallSite site) {
  RawMessage message = {function,       descriptor,     ends_thread, Lanes(mask)[0] != 0,
                        Lanes(payload), sizeof(payload)};
  if constexpr (kIsOperand<Data>) {
    message.data = Lanes(data);
    message.data_bytes = sizeof(data);
  }
  if constexpr (kIsOperand<std::decay_t<Result>>) {
    message.result = Lanes(result);
    message.result_bytes = sizeof(result);
  }
  Send(message, site);
}

}  // namespace sycl::ext::intel::esimd::detail
