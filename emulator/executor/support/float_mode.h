// A kernel computes in the GPU's floating-point mode, whatever mode its thread had: it rounds to
// nearest, keeps denormals, and never traps.
#pragma once

#include <cfenv>

#ifdef __x86_64__
#include <fpu_control.h>
#include <xmmintrin.h>
#endif

namespace syclemu::emulator {

// Gives the thread that mode. Afterwards the thread has its own again, and its own exception flags.
class GpuFloatMode {
 public:
  GpuFloatMode() {
    if (SetSseAlone()) return;
    saved_whole_ = true;
    std::fegetenv(&whole_);
    std::fesetenv(FE_DFL_ENV);
  }
  GpuFloatMode(const GpuFloatMode&) = delete;
  GpuFloatMode& operator=(const GpuFloatMode&) = delete;

  ~GpuFloatMode() {
    if (saved_whole_) {
      std::fesetenv(&whole_);
    } else {
      RestoreSse();
    }
  }

 private:
#ifdef __x86_64__
  // Saving the x87 unit's state is slow, and few programs change that unit's mode.
  bool SetSseAlone() {
    fpu_control_t x87 = 0;
    _FPU_GETCW(x87);
    if (x87 != _FPU_DEFAULT) return false;
    if ((sse_ & ~_MM_EXCEPT_MASK) != _MM_MASK_MASK) _mm_setcsr(_MM_MASK_MASK);
    return true;
  }
  void RestoreSse() const {
    if (_mm_getcsr() != sse_) _mm_setcsr(sse_);
  }

  const unsigned sse_ = _mm_getcsr();
#else
  static bool SetSseAlone() { return false; }
  static void RestoreSse() {}
#endif

  bool saved_whole_ = false;
  std::fenv_t whole_ = {};
};

}  // namespace syclemu::emulator
