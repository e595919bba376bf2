#pragma once

#include <sycl/sycl.hpp>
#include <vector>

namespace syclemu::tests {

// `function` of each input, worked out by a kernel.
template <typename In, typename Function>
auto MapOnDevice(const std::vector<In>& inputs, Function function) {
  using Out = decltype(function(inputs[0]));
  std::vector<Out> outputs(inputs.size());
  sycl::queue queue{sycl::property::queue::in_order()};
  In* in = sycl::malloc_device<In>(inputs.size(), queue);
  Out* out = sycl::malloc_device<Out>(inputs.size(), queue);
  queue.memcpy(in, inputs.data(), inputs.size() * sizeof(In));
  queue.parallel_for(sycl::range<1>(inputs.size()),
                     [=](sycl::id<1> i) { out[i] = function(in[i]); });
  queue.memcpy(outputs.data(), out, inputs.size() * sizeof(Out)).wait();
  sycl::free(in, queue);
  sycl::free(out, queue);
  return outputs;
}

// `function(input)`, worked out by a kernel.
template <typename In, typename Function>
auto OnDevice(const In& input, Function function) {
  return MapOnDevice(std::vector<In>{input}, function)[0];
}

// The elements of a vec, swizzle or marray, in a form that GoogleTest compares and prints.
template <typename Array>
std::vector<double> Elements(const Array& array) {
  std::vector<double> elements(array.size());
  for (size_t i = 0; i < elements.size(); ++i) elements[i] = static_cast<double>(array[i]);
  return elements;
}

using Are = std::vector<double>;

}  // namespace syclemu::tests
