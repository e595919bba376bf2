// No device has aspect::image. The image classes are only declared, so that traits can name them
// and any use of one fails to compile.
#pragma once

#include <sycl/access/access.hpp>
#include <sycl/properties/accessor_properties.hpp>
#include <sycl/properties/buffer_properties.hpp>

namespace sycl {

enum class image_target { device, host_task };

class image_allocator;

template <int Dimensions = 1, class AllocatorT = image_allocator>
class unsampled_image;
template <int Dimensions = 1, class AllocatorT = image_allocator>
class sampled_image;

template <class DataT, int Dimensions, access_mode AccessMode,
          image_target AccessTarget = image_target::device>
class unsampled_image_accessor;
template <class DataT, int Dimensions = 1, access_mode AccessMode = detail::kDefaultMode<DataT>>
class host_unsampled_image_accessor;

namespace property::image {
using buffer::context_bound;
using buffer::use_host_ptr;
using buffer::use_mutex;
}  // namespace property::image

template <class Property, int D, class A>
struct is_property_of<Property, unsampled_image<D, A>>
    : is_property_of<Property, buffer<char, D, A>> {};
template <class Property, int D, class A>
struct is_property_of<Property, sampled_image<D, A>>
    : is_property_of<Property, buffer<char, D, A>> {};

template <class T, int D, access_mode Mode, image_target Target>
struct is_property_of<property::no_init, unsampled_image_accessor<T, D, Mode, Target>>
    : std::true_type {};
template <class T, int D, access_mode Mode>
struct is_property_of<property::no_init, host_unsampled_image_accessor<T, D, Mode>>
    : std::true_type {};

}  // namespace sycl
