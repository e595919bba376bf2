// Setting aside shared local memory, which the slm_ operations address by byte offsets.
#pragma once

#include <cstdint>
#include <sycl/ext/intel/esimd/detail/memory_access.hpp>

namespace sycl::ext::intel::esimd {

// Gives the work-group the offsets below `bytes`. On hardware the size must be a constant.
SYCLEMU_INLINE void slm_init(uint32_t bytes,
                             [[maybe_unused]] detail::CallSite site = detail::CallSite::Here()) {
#ifdef SYCLEMU_SPIRV
  __syclemu_reserve_local(bytes);
#else
  syclemu::intrinsics::host::ReserveLocalMemory(bytes, site);
#endif
}

template <uint32_t Bytes>
SYCLEMU_INLINE void slm_init(detail::CallSite site = detail::CallSite::Here()) {
  slm_init(Bytes, site);
}

// A block that lasts for a scope, above slm_init's area and the blocks of the enclosing scopes.
template <int Bytes>
class slm_allocator {
 public:
#ifdef SYCLEMU_SPIRV
  slm_allocator() {
    syclemu::intrinsics::EmulatorOnly("slm_allocator, which needs Intel's ESIMD compiler");
  }
#else
  slm_allocator(detail::CallSite site = detail::CallSite::Here())
      : offset_(syclemu::intrinsics::host::PushLocalMemory(Bytes, site)) {}
  ~slm_allocator() { syclemu::intrinsics::host::PopLocalMemory(Bytes); }
#endif
  slm_allocator(const slm_allocator&) = delete;
  slm_allocator& operator=(const slm_allocator&) = delete;

  int get_offset() const { return static_cast<int>(offset_); }

 private:
  uint32_t offset_ = 0;
};

}  // namespace sycl::ext::intel::esimd
