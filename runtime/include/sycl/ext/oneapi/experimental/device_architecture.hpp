#pragma once

#include <cstdint>
#include <sycl/info/info_desc.hpp>

namespace sycl::ext::oneapi::experimental {

// Intel's GPUs from oldest to newest, each with the short name that its tools use.
#define SYCLEMU_INTEL_GPUS(X) \
  X(bdw)                      \
  X(skl)                      \
  X(kbl)                      \
  X(cfl)                      \
  X(apl)                      \
  X(glk)                      \
  X(whl)                      \
  X(aml)                      \
  X(cml)                      \
  X(icllp)                    \
  X(ehl)                      \
  X(tgllp)                    \
  X(rkl)                      \
  X(adl_s)                    \
  X(adl_p)                    \
  X(adl_n)                    \
  X(dg1)                      \
  X(acm_g10)                  \
  X(acm_g11)                  \
  X(acm_g12)                  \
  X(pvc)                      \
  X(pvc_vg)                   \
  X(mtl_u)                    \
  X(mtl_h)                    \
  X(arl_h)                    \
  X(bmg_g21)                  \
  X(bmg_g31)                  \
  X(lnl_m)                    \
  X(ptl_h)                    \
  X(ptl_u)                    \
  X(wcl)

enum class architecture : uint64_t {
  unknown,
  x86_64,
  intel_cpu_spr,
  intel_cpu_gnr,
#define SYCLEMU_ENUMERATOR(name) intel_gpu_##name,
  SYCLEMU_INTEL_GPUS(SYCLEMU_ENUMERATOR)
#undef SYCLEMU_ENUMERATOR
      intel_gpu_bxt = intel_gpu_apl,
  intel_gpu_icl = intel_gpu_icllp,
  intel_gpu_jsl = intel_gpu_ehl,
  intel_gpu_tgl = intel_gpu_tgllp,
  intel_gpu_rpl_s = intel_gpu_adl_s,
  intel_gpu_dg2_g10 = intel_gpu_acm_g10,
  intel_gpu_dg2_g11 = intel_gpu_acm_g11,
  intel_gpu_dg2_g12 = intel_gpu_acm_g12,
  intel_gpu_mtl_s = intel_gpu_mtl_u,
  intel_gpu_arl_u = intel_gpu_mtl_u,
  intel_gpu_arl_s = intel_gpu_mtl_u,
};

enum class arch_category { intel_gpu, nvidia_gpu, amd_gpu };

namespace info::device {
SYCLEMU_INFO(device, architecture, experimental::architecture);
}  // namespace info::device

}  // namespace sycl::ext::oneapi::experimental
