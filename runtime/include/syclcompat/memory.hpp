// Static local memory, arrays that own device memory, and queries about pointers.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <stdexcept>
#include <string>
#include <sycl/sycl.hpp>
#include <syclcompat/device.hpp>
#include <syclcompat/memory_operations.hpp>
#include <type_traits>

namespace syclcompat {

// A T in local memory for each call in the source. An array decays to a pointer to its first row.
template <class T>
SYCLEMU_INLINE std::remove_extent_t<T>* local_mem(syclemu::intrinsics::LocalSite site) {
  return reinterpret_cast<std::remove_extent_t<T>*>(sycl::detail::DefaultInitializeLocal<T>(
      site, sycl::ext::oneapi::this_work_item::get_work_group<3>()));
}
template <class T, int Use = syclemu::intrinsics::NextUse<T>()>
SYCLEMU_INLINE std::remove_extent_t<T>* local_mem(SYCLEMU_CALL_SITE) {
  return local_mem<T>(sycl::detail::UnnamedSite<T, Use>(site));
}

enum class memory_region { global = 0, constant, local, usm_shared };

using byte_t = uint8_t;
using buffer_t = sycl::buffer<byte_t>;

namespace detail {

template <memory_region Memory, class T = byte_t>
struct memory_traits {
  static constexpr bool kLocal = Memory == memory_region::local;
  static constexpr bool kConstant = Memory == memory_region::constant;
  static constexpr auto asp =
      kLocal ? sycl::access::address_space::local_space : sycl::access::address_space::global_space;
  static constexpr auto target = kLocal ? sycl::target::local : sycl::target::device;
  static constexpr auto mode = kConstant ? sycl::access_mode::read : sycl::access_mode::read_write;
  static constexpr size_t type_size = sizeof(T);

  using value_t = std::remove_cv_t<T>;
  using element_t = std::conditional_t<kConstant, const T, T>;
  using pointer_t = element_t*;
  template <size_t Dimensions = 1>
  using accessor_t = std::conditional_t<kLocal, sycl::local_accessor<T, int{Dimensions}>,
                                        sycl::accessor<T, int{Dimensions}, mode>>;
};

}  // namespace detail

// A pointer that is indexed like an array of two or three dimensions.
template <class T, memory_region Memory, size_t Dimensions>
class accessor {
  static constexpr int kRank = static_cast<int>(Dimensions);

 public:
  using memory_t = detail::memory_traits<Memory, T>;
  using element_t = typename memory_t::element_t;
  using pointer_t = typename memory_t::pointer_t;
  using accessor_t = typename memory_t::template accessor_t<Dimensions>;

  accessor(pointer_t data, const sycl::range<kRank>& extent) : data_(data), range_(extent) {}
  accessor(const accessor_t& source, const sycl::range<kRank>& extent)
      : accessor(source.template get_multi_ptr<sycl::access::decorated::no>().get(), extent) {}
  accessor(const accessor_t& source) : accessor(source, source.get_range()) {}

  auto operator[](size_t index) const {
    if constexpr (Dimensions == 3) {
      return accessor<T, Memory, 2>(data_ + index * range_[1] * range_[2], {range_[1], range_[2]});
    } else {
      static_assert(Dimensions == 2, "An accessor has two or three dimensions");
      return data_ + index * range_[1];
    }
  }
  pointer_t get_ptr() const { return data_; }

 private:
  pointer_t data_;
  sycl::range<kRank> range_;
};

inline namespace SYCLEMU_COMPAT_MEMORY {

// An array in device or shared memory that is allocated at its first use, so it may be a global
// variable. Elements that have no initial value are zero.
template <class T, memory_region Memory, size_t Dimensions>
class device_memory {
  static constexpr int kRank = static_cast<int>(Dimensions);
  using Range = sycl::range<kRank>;

 public:
  using value_t = std::remove_cv_t<T>;
  using accessor_t = typename accessor<T, Memory, Dimensions>::accessor_t;
  using syclcompat_accessor_t = accessor<T, Memory, Dimensions>;

  device_memory(const Range& extent, sycl::queue q = get_default_queue())
      : range_(extent), bytes_(extent.size() * sizeof(T)), queue_(std::move(q)) {}
  device_memory(sycl::queue q = get_default_queue()) : device_memory(Range() + 1, std::move(q)) {}

  template <class... Sizes,
            std::enable_if_t<sizeof...(Sizes) == Dimensions && (std::is_integral_v<Sizes> && ...),
                             int> = 0>
  device_memory(Sizes... sizes) : device_memory(Range(sizes...)) {}

  device_memory(const Range& extent, std::initializer_list<value_t>&& values,
                sycl::queue q = get_default_queue())
      : device_memory(extent, std::move(q)) {
    SetInitial(0, values, extent.size());
  }

  template <size_t D = Dimensions, std::enable_if_t<D == 2, int> = 0>
  device_memory(const Range& extent, std::initializer_list<std::initializer_list<value_t>>&& rows,
                sycl::queue q = get_default_queue())
      : device_memory(extent, std::move(q)) {
    CheckCount(rows.size(), extent[0]);
    size_t row = 0;
    for (const auto& values : rows) SetInitial(row++ * extent[1], values, extent[1]);
  }

  void init() { init(queue_); }
  void init(sycl::queue q) {
    if (data_ != nullptr || bytes_ == 0) return;
    const auto kind =
        Memory == memory_region::usm_shared ? sycl::usm::alloc::shared : sycl::usm::alloc::device;
    data_ = detail::memory::Allocate<value_t>(range_.size(), q, kind);
    if (data_ == nullptr) {
      throw sycl::exception(
          sycl::make_error_code(sycl::errc::memory_allocation),
          "device_memory could not allocate " + std::to_string(bytes_) + " bytes");
    }
    owner_.reset(data_,
                 [context = q.get_context()](void* data) { detail::memory::Free(data, context); });
    if (initial_) {
      syclcompat::memcpy(data_, initial_.get(), bytes_, q);
    } else {
      syclcompat::memset(data_, 0, bytes_, q);
    }
    initial_.reset();
  }

  // From now on refers to `bytes` at `data`, which the caller owns.
  void assign(value_t* data, size_t bytes) {
    owner_.reset();
    data_ = data;
    bytes_ = bytes;
    if constexpr (Dimensions == 1) range_ = Range(bytes / sizeof(T));
  }

  value_t* get_ptr() { return get_ptr(queue_); }
  value_t* get_ptr(sycl::queue q) {
    init(std::move(q));
    return data_;
  }
  size_t get_size() const { return bytes_; }

  template <size_t D = Dimensions, std::enable_if_t<D == 1, int> = 0>
  T& operator[](size_t index) {
    return *detail::memory::OnHost(get_ptr() + index);
  }

#ifdef SYCLCOMPAT_USM_LEVEL_NONE
  accessor_t get_access(sycl::handler& group) {
    auto elements = syclcompat::get_buffer(get_ptr()).template reinterpret<T, kRank>(range_);
    return {elements, group};
  }
#else
  template <size_t D = Dimensions, std::enable_if_t<D != 1, int> = 0>
  syclcompat_accessor_t get_access(sycl::handler& /*group*/) {
    return {get_ptr(), range_};
  }
#endif

 private:
  static void CheckCount(size_t given, size_t room) {
    if (given <= room) return;
    throw std::invalid_argument("device_memory was given " + std::to_string(given) +
                                " initial values where " + std::to_string(room) + " fit");
  }

  void SetInitial(size_t start, std::initializer_list<value_t> values, size_t room) {
    CheckCount(values.size(), room);
    if (!initial_) initial_.reset(new value_t[range_.size()]());
    std::copy(values.begin(), values.end(), initial_.get() + start);
  }

  Range range_;
  size_t bytes_;
  sycl::queue queue_;
  std::shared_ptr<value_t[]> initial_;
  std::shared_ptr<void> owner_;
  value_t* data_ = nullptr;
};

template <class T, memory_region Memory>
class device_memory<T, Memory, 0> : public device_memory<T, Memory, 1> {
 public:
  using base = device_memory<T, Memory, 1>;
  using typename base::value_t;
  using accessor_t = typename detail::memory_traits<Memory, T>::template accessor_t<0>;

  device_memory(sycl::queue q = get_default_queue()) : base(std::move(q)) {}
  device_memory(const value_t& value, sycl::queue q = get_default_queue())
      : base(sycl::range<1>(1), {value}, std::move(q)) {}

#ifdef SYCLCOMPAT_USM_LEVEL_NONE
  accessor_t get_access(sycl::handler& group) {
    auto element = syclcompat::get_buffer(this->get_ptr()).template reinterpret<T, 1>(1);
    return {element, group};
  }
#endif
};

}  // namespace SYCLEMU_COMPAT_MEMORY

template <class T, size_t Dimensions>
using global_memory = device_memory<T, memory_region::global, Dimensions>;
template <class T, size_t Dimensions>
using constant_memory = device_memory<T, memory_region::constant, Dimensions>;
template <class T, size_t Dimensions>
using shared_memory = device_memory<T, memory_region::usm_shared, Dimensions>;

class pointer_attributes {
 public:
  // Throws when `address` is not USM of the queue's context.
  void init(const void* address, const sycl::queue& q = get_default_queue()) {
    device_id_ = syclcompat::get_device_id(sycl::get_pointer_device(address, q.get_context()));
    kind_ = sycl::get_pointer_type(address, q.get_context());
    address_ = address;
  }

  sycl::usm::alloc get_memory_type() const { return kind_; }
  const void* get_device_pointer() const { return address_; }
  const void* get_host_pointer() const {
    return kind_ == sycl::usm::alloc::device ? nullptr : address_;
  }
  bool is_memory_shared() const { return kind_ == sycl::usm::alloc::shared; }
  unsigned get_device_id() const { return device_id_; }

 private:
  sycl::usm::alloc kind_ = sycl::usm::alloc::unknown;
  const void* address_ = nullptr;
  unsigned device_id_ = 0;
};

}  // namespace syclcompat
