// Builds a kernel's description from what the compiler made of it.
#include "runtime/intrinsics/kernel_entry.h"

namespace syclemu::intrinsics::host {
namespace {

[[noreturn]] void FailWithoutDeviceCode() {
  ReportFatal(
      ReportKind::kUnsupported, {},
      "this kernel was not compiled for the device: the device pass must see its launch, so "
      "that cannot be under `#ifndef __SYCL_DEVICE_ONLY__`");
}

}  // namespace

backend::Kernel Describe(const char* signature, size_t closure_size,
                         const backend::KernelAttributes& attributes, bool grouped,
                         backend::KernelForms forms) {
  const backend::ItemForm item =
      forms.item != nullptr ? *forms.item : backend::ItemForm{FailWithoutDeviceCode};
  const backend::SpirvForm spirv = forms.spirv != nullptr ? *forms.spirv : backend::SpirvForm{};
  return {
      .signature = signature,
      .closure_size = closure_size,
      .attributes = item.needs != nullptr ? *item.needs->attributes : attributes,
      .run_flat = grouped ? nullptr : reinterpret_cast<backend::Kernel::FlatEntry>(item.loop),
      .run_grouped = grouped ? reinterpret_cast<backend::Kernel::GroupedEntry>(item.loop) : nullptr,
      .needs = item.needs,
      .image = spirv.image,
      .entry_point = spirv.entry_point,
      .module = item.module,
      .index_in_module = item.index_in_module,
      .items_are_lanes = item.items_are_lanes};
}

}  // namespace syclemu::intrinsics::host
