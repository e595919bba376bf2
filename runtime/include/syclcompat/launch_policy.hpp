// A launch's range, properties and local memory as one value.
#pragma once

#include <cstddef>
#include <sycl/sycl.hpp>
#include <syclcompat/dims.hpp>
#include <syclcompat/traits.hpp>
#include <type_traits>

namespace syclcompat {
namespace experimental {

namespace sycl_exp = sycl::ext::oneapi::experimental;

// Each wraps a property list, given whole or as its values, and says what the list is for.
#define SYCLEMU_PROPERTY_WRAPPER(name)           \
  template <class Properties>                    \
  struct name {                                  \
    using Props = Properties;                    \
    template <class... Values>                   \
    name(Values... values) : props(values...) {} \
    Properties props;                            \
  };                                             \
  template <class... Values>                     \
  name(Values... values) -> name<decltype(sycl_exp::properties{values...})>;
SYCLEMU_PROPERTY_WRAPPER(kernel_properties)
SYCLEMU_PROPERTY_WRAPPER(launch_properties)
#undef SYCLEMU_PROPERTY_WRAPPER

struct local_mem_size {
  local_mem_size(size_t bytes = 0) : size(bytes) {}
  size_t size;
};

}  // namespace experimental

namespace detail {

// In 64 bits, where dim3's own product would wrap.
inline sycl::nd_range<3> GridRange(const dim3& groups, const dim3& items) {
  const sycl::range<3> group_count = groups;
  const sycl::range<3> group_size = items;
  return {group_count * group_size, group_size};
}

// The list inside the Wrapper among `options`, or an empty one.
template <template <class> class Wrapper>
struct Unwrap {
  static experimental::sycl_exp::empty_properties_t From() { return {}; }
  template <class Properties, class... Rest>
  static Properties From(Wrapper<Properties> found, Rest... /*rest*/) {
    return found.props;
  }
  template <class First, class... Rest>
  static auto From(First /*other*/, Rest... rest) {
    return From(rest...);
  }
};

inline size_t LocalBytes(experimental::local_mem_size option) { return option.size; }
template <class Properties>
size_t LocalBytes(experimental::kernel_properties<Properties> /*option*/) {
  return 0;
}
template <class Properties>
size_t LocalBytes(experimental::launch_properties<Properties> /*option*/) {
  return 0;
}

template <class Range>
inline constexpr bool kHasGroups = false;
template <int Dimensions>
inline constexpr bool kHasGroups<sycl::nd_range<Dimensions>> = true;

template <class Option, class = void>
inline constexpr bool kIsOption = std::is_same_v<Option, experimental::local_mem_size>;
template <class Option>
inline constexpr bool kIsOption<Option, std::void_t<typename Option::Props>> = true;
template <class... Options>
using IfOptions = std::enable_if_t<(kIsOption<Options> && ...), int>;

}  // namespace detail

namespace experimental {

template <class Range, class KProps, class LProps, bool LocalMem>
class launch_policy {
  static_assert(detail::kHasGroups<Range> || !LocalMem, "Local memory needs an nd_range");

 public:
  using RangeT = Range;
  using KPropsT = KProps;
  using LPropsT = LProps;
  static constexpr bool HasLocalMem = LocalMem;

  template <class... Options, detail::IfOptions<Options...> = 0>
  launch_policy(type_identity_t<Range> range, Options... options)
      : range_(range),
        kernel_properties_(detail::Unwrap<kernel_properties>::From(options...)),
        launch_properties_(detail::Unwrap<launch_properties>::From(options...)),
        local_bytes_((size_t{0} + ... + detail::LocalBytes(options))) {}

  template <class... Options, detail::IfOptions<Options...> = 0>
  launch_policy(dim3 groups, dim3 items, Options... options)
      : launch_policy(detail::GridRange(groups, items), options...) {}

  Range get_range() const { return range_; }
  KProps get_kernel_properties() const { return kernel_properties_; }
  LProps get_launch_properties() const { return launch_properties_; }
  size_t get_local_mem_size() const { return local_bytes_; }

 private:
  Range range_;
  KProps kernel_properties_;
  LProps launch_properties_;
  size_t local_bytes_;
};

#define SYCLEMU_POLICY(Range)                                                         \
  launch_policy<Range, decltype(detail::Unwrap<kernel_properties>::From(options...)), \
                decltype(detail::Unwrap<launch_properties>::From(options...)),        \
                (std::is_same_v<Options, local_mem_size> || ...)>
template <int D, class... Options, detail::IfOptions<Options...> = 0>
launch_policy(sycl::range<D>, Options... options)->SYCLEMU_POLICY(sycl::range<D>);
template <int D, class... Options, detail::IfOptions<Options...> = 0>
launch_policy(sycl::nd_range<D>, Options... options)->SYCLEMU_POLICY(sycl::nd_range<D>);
template <class... Options, detail::IfOptions<Options...> = 0>
launch_policy(dim3, Options... options)->SYCLEMU_POLICY(sycl::range<3>);
template <class... Options, detail::IfOptions<Options...> = 0>
launch_policy(dim3, dim3, Options... options)->SYCLEMU_POLICY(sycl::nd_range<3>);
#undef SYCLEMU_POLICY

}  // namespace experimental
}  // namespace syclcompat
