// sycl_ext_oneapi_forward_progress: a kernel says which of its parts wait for one another.
#pragma once

#include <sycl/detail/launch_properties.hpp>
#include <sycl/exception.hpp>
#include <sycl/ext/oneapi/properties/properties.hpp>
#include <type_traits>
#include <vector>

namespace sycl {

class device;

namespace ext::oneapi::experimental {

enum class forward_progress_guarantee { concurrent, parallel, weakly_parallel };
enum class execution_scope { work_item, sub_group, work_group, root_group };

namespace detail {

// The lanes of a sub-group run together, so one of them cannot go on while another waits.
constexpr bool CanGuarantee(forward_progress_guarantee guarantee, execution_scope of) {
  return of != execution_scope::work_item ||
         guarantee == forward_progress_guarantee::weakly_parallel;
}

template <execution_scope Of>
struct ProgressKey : CompileTimeKey {
  template <forward_progress_guarantee Guarantee, execution_scope Within>
  using value_t =
      property_value<ProgressKey, std::integral_constant<forward_progress_guarantee, Guarantee>,
                     std::integral_constant<execution_scope, Within>>;
};

template <execution_scope Of, execution_scope Within>
struct ProgressCapabilities {
  static_assert(Of < Within, "The coordination scope must be wider than what makes progress");

  using return_type = std::vector<forward_progress_guarantee>;
  static return_type Query(const sycl::device& /*device*/) {
    return_type guarantees;
    for (const auto each :
         {forward_progress_guarantee::weakly_parallel, forward_progress_guarantee::parallel,
          forward_progress_guarantee::concurrent}) {
      if (CanGuarantee(each, Of)) guarantees.push_back(each);
    }
    return guarantees;
  }
};

}  // namespace detail

template <execution_scope Of, forward_progress_guarantee Guarantee, execution_scope Within>
struct property_value<detail::ProgressKey<Of>,
                      std::integral_constant<forward_progress_guarantee, Guarantee>,
                      std::integral_constant<execution_scope, Within>> {
  using key_t = detail::ProgressKey<Of>;
  static constexpr forward_progress_guarantee guarantee = Guarantee;
  static constexpr execution_scope coordinationScope = Within;
};

#define SYCLEMU_PROGRESS(scope)                                                       \
  using scope##_progress_key = detail::ProgressKey<execution_scope::scope>;           \
  template <forward_progress_guarantee Guarantee, execution_scope Within>             \
  inline constexpr scope##_progress_key::value_t<Guarantee, Within> scope##_progress; \
  namespace info::device {                                                            \
  template <execution_scope Within>                                                   \
  using scope##_progress_capabilities =                                               \
      experimental::detail::ProgressCapabilities<execution_scope::scope, Within>;     \
  }
SYCLEMU_PROGRESS(work_group)
SYCLEMU_PROGRESS(sub_group)
SYCLEMU_PROGRESS(work_item)
#undef SYCLEMU_PROGRESS

}  // namespace ext::oneapi::experimental

namespace detail {

template <ext::oneapi::experimental::execution_scope Of, class Guarantee, class Within>
using ProgressValue =
    ext::oneapi::experimental::property_value<ext::oneapi::experimental::detail::ProgressKey<Of>,
                                              Guarantee, Within>;

// All work-groups must then be resident at once, which is what use_root_sync asks for.
template <ext::oneapi::experimental::execution_scope Of, class Guarantee, class Within>
struct PropertyAttributes<ProgressValue<Of, Guarantee, Within>> {
  static constexpr bool kRootSync = Guarantee::value == Guarantee::value_type::concurrent &&
                                    Within::value == Within::value_type::root_group;
  static constexpr void Apply(syclemu::backend::KernelAttributes& to) { to.root_sync |= kRootSync; }
};

template <ext::oneapi::experimental::execution_scope Of, class Guarantee, class Within>
struct LaunchProperty<ProgressValue<Of, Guarantee, Within>> {
  static void Apply(handler& cgh, ProgressValue<Of, Guarantee, Within> /*value*/) {
    if (!ext::oneapi::experimental::detail::CanGuarantee(Guarantee::value, Of)) {
      throw exception(errc::feature_not_supported,
                      "work_item_progress: work-items are only weakly_parallel");
    }
    if (PropertyAttributes<ProgressValue<Of, Guarantee, Within>>::kRootSync) UseRootSync(cgh);
  }
};

}  // namespace detail
}  // namespace sycl
