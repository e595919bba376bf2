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
  intel_cpu_dmr,
  // No device is one of these, but programs compare with them.
  // clang-format off
  nvidia_gpu_sm_50, nvidia_gpu_sm_52, nvidia_gpu_sm_53, nvidia_gpu_sm_60, nvidia_gpu_sm_61,
  nvidia_gpu_sm_62, nvidia_gpu_sm_70, nvidia_gpu_sm_72, nvidia_gpu_sm_75, nvidia_gpu_sm_80,
  nvidia_gpu_sm_86, nvidia_gpu_sm_87, nvidia_gpu_sm_89, nvidia_gpu_sm_90, nvidia_gpu_sm_90a,
  amd_gpu_gfx700, amd_gpu_gfx701, amd_gpu_gfx702, amd_gpu_gfx703, amd_gpu_gfx704, amd_gpu_gfx705,
  amd_gpu_gfx801, amd_gpu_gfx802, amd_gpu_gfx803, amd_gpu_gfx805, amd_gpu_gfx810, amd_gpu_gfx900,
  amd_gpu_gfx902, amd_gpu_gfx904, amd_gpu_gfx906, amd_gpu_gfx908, amd_gpu_gfx909, amd_gpu_gfx90a,
  amd_gpu_gfx90c, amd_gpu_gfx940, amd_gpu_gfx941, amd_gpu_gfx942, amd_gpu_gfx1010, amd_gpu_gfx1011,
  amd_gpu_gfx1012, amd_gpu_gfx1013, amd_gpu_gfx1030, amd_gpu_gfx1031, amd_gpu_gfx1032,
  amd_gpu_gfx1033, amd_gpu_gfx1034, amd_gpu_gfx1035, amd_gpu_gfx1036, amd_gpu_gfx1100,
  amd_gpu_gfx1101, amd_gpu_gfx1102, amd_gpu_gfx1103, amd_gpu_gfx1150, amd_gpu_gfx1151,
  amd_gpu_gfx1200, amd_gpu_gfx1201,
// clang-format on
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
