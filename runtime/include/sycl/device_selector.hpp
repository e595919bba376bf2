#pragma once

#include <sycl/aspects.hpp>
#include <sycl/detail/function_ref.hpp>
#include <sycl/detail/handle.hpp>
#include <type_traits>
#include <vector>

namespace sycl {

int default_selector_v(const device& dev);
int gpu_selector_v(const device& dev);
int cpu_selector_v(const device& dev);
int accelerator_selector_v(const device& dev);

class device_selector;

namespace detail {

class AspectSelector {
 public:
  AspectSelector(std::vector<aspect> wanted, std::vector<aspect> denied);
  int operator()(const device& dev) const;

 private:
  std::vector<aspect> wanted_;
  std::vector<aspect> denied_;
};

// A class derived from device_selector may keep its operator() private.
template <class T>
using AsSelector = std::conditional_t<std::is_base_of_v<device_selector, T>, device_selector, T>;

template <class T>
using IfSelector =
    std::enable_if_t<std::is_invocable_r_v<int, const AsSelector<T>&, const device&>, int>;

// The first device with the highest score. Throws errc::runtime if every score is negative.
const runtime::Device* SelectDevice(FunctionRef<int(const device&)> score);

template <class Selector>
const runtime::Device* Select(const Selector& selector) {
  const AsSelector<Selector>& score = selector;
  return SelectDevice([&score](const device& dev) -> int { return score(dev); });
}

}  // namespace detail

detail::AspectSelector aspect_selector(const std::vector<aspect>& aspect_list,
                                       const std::vector<aspect>& deny_list = {});

template <class... Aspects, std::enable_if_t<(std::is_same_v<Aspects, aspect> && ...), int> = 0>
detail::AspectSelector aspect_selector(aspect first, Aspects... rest) {
  return aspect_selector(std::vector<aspect>{first, rest...});
}

template <aspect... Aspects>
detail::AspectSelector aspect_selector() {
  return aspect_selector(std::vector<aspect>{Aspects...});
}

// SYCL 1.2.1's selector classes.
class device_selector {
 public:
  virtual ~device_selector() = default;

  virtual device select_device() const;
  virtual int operator()(const device& dev) const = 0;
};

namespace detail {
template <int (*Score)(const device&)>
class SelectorClass : public device_selector {
 public:
  int operator()(const device& dev) const override { return Score(dev); }
};
}  // namespace detail

class default_selector : public detail::SelectorClass<default_selector_v> {};
class gpu_selector : public detail::SelectorClass<gpu_selector_v> {};
class cpu_selector : public detail::SelectorClass<cpu_selector_v> {};
class accelerator_selector : public detail::SelectorClass<accelerator_selector_v> {};

}  // namespace sycl
