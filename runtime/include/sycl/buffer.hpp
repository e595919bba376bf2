#pragma once

#include <algorithm>
#include <iterator>
#include <memory>
#include <sycl/access/access.hpp>
#include <sycl/detail/buffer_core.hpp>
#include <sycl/id.hpp>
#include <sycl/is_device_copyable.hpp>
#include <sycl/properties/buffer_properties.hpp>
#include <sycl/range.hpp>
#include <type_traits>
#include <vector>

namespace sycl {

template <class T>
class buffer_allocator : public std::allocator<T> {
 public:
  template <class U>
  struct rebind {
    using other = buffer_allocator<U>;
  };

  buffer_allocator() noexcept = default;
  template <class U>
  buffer_allocator(const buffer_allocator<U>&) noexcept {}
};

template <class T, int Dimensions = 1, class AllocatorT = buffer_allocator<std::remove_const_t<T>>>
class buffer : public detail::Handle<buffer<T, Dimensions, AllocatorT>, detail::BufferPtr>,
               public detail::HasProperties<buffer<T, Dimensions, AllocatorT>> {
  using Base = detail::Handle<buffer, detail::BufferPtr>;
  using Element = std::remove_const_t<T>;
  using Range = range<Dimensions>;
  using Use = detail::HostData::Use;

  template <class Container>
  using IfContainer =
      std::enable_if_t<Dimensions == 1 &&
                           std::is_convertible_v<std::remove_pointer_t<decltype(std::data(
                                                     std::declval<Container&>()))> (*)[],
                                                 const T (*)[]>,
                       decltype(std::size(std::declval<Container&>()), 0)>;
  template <class Iterator>
  using IfIterator = std::enable_if_t<
      Dimensions == 1 &&
          std::is_base_of_v<std::input_iterator_tag,
                            typename std::iterator_traits<Iterator>::iterator_category>,
      int>;
  template <class U, int D>
  using Reinterpreted = buffer<
      U, D,
      typename std::allocator_traits<AllocatorT>::template rebind_alloc<std::remove_const_t<U>>>;

  // Any of the pointers that a buffer can start from.
  struct Source : detail::HostData {
    Source(std::nullptr_t) {}
    Source(const T* data) : HostData{std::is_const_v<T> ? Use::kReadOnly : Use::kCopy, data} {}
    Source(Element* data) : HostData{std::is_const_v<T> ? Use::kReadOnly : Use::kWriteBack, data} {}
    template <class U, class = decltype(Source(std::declval<std::shared_ptr<U>>().get()))>
    Source(const std::shared_ptr<U>& data) : Source(data.get()) {
      this->owner = data;
    }
    template <class U, class Deleter>
    Source(std::unique_ptr<U, Deleter>&& data) : Source(std::shared_ptr<U>(std::move(data))) {}
  };

 public:
  using value_type = T;
  using reference = value_type&;
  using const_reference = const value_type&;
  using allocator_type = AllocatorT;

  buffer(const Range& size, const property_list& properties = {})
      : buffer(size, AllocatorT(), properties) {}
  buffer(const Range& size, AllocatorT allocator, const property_list& properties = {})
      : buffer(Source(nullptr), size, std::move(allocator), properties) {}

  // `host_data` is a pointer, a pointer to const, a std::shared_ptr or a std::unique_ptr.
  buffer(Source host_data, const Range& size, const property_list& properties = {})
      : buffer(std::move(host_data), size, AllocatorT(), properties) {}
  buffer(Source host_data, const Range& size, AllocatorT allocator,
         const property_list& properties = {})
      : Base(detail::MakeBuffer(Spec(size, allocator), std::move(host_data), properties)),
        range_(size),
        allocator_(std::move(allocator)) {}

  template <class Container, IfContainer<Container> = 0>
  buffer(Container& container, const property_list& properties = {})
      : buffer(container, AllocatorT(), properties) {}
  template <class Container, IfContainer<Container> = 0>
  buffer(Container& container, AllocatorT allocator, const property_list& properties = {})
      : buffer(Source(std::data(container)), Range(std::size(container)), std::move(allocator),
               properties) {}

  template <class Iterator, IfIterator<Iterator> = 0>
  buffer(Iterator first, Iterator last, const property_list& properties = {})
      : buffer(first, last, AllocatorT(), properties) {}
  template <class Iterator, IfIterator<Iterator> = 0>
  buffer(Iterator first, Iterator last, AllocatorT allocator, const property_list& properties = {})
      : Base(nullptr), allocator_(std::move(allocator)) {
    using Category = typename std::iterator_traits<Iterator>::iterator_category;
    if constexpr (std::is_base_of_v<std::forward_iterator_tag, Category>) {
      CopyFrom(first, last, properties);
    } else {
      const std::vector<Element> once(first, last);
      CopyFrom(once.begin(), once.end(), properties);
    }
  }

  buffer(buffer& parent, const id<Dimensions>& base, const Range& size)
      : Base(detail::MakeSubBuffer(parent.impl_, detail::ToExtent(parent.range_),
                                   detail::ToExtent(base, 0), detail::ToExtent(size), sizeof(T))),
        range_(size),
        allocator_(parent.allocator_) {}

  Range get_range() const { return range_; }
  size_t size() const noexcept { return range_.size(); }
  size_t byte_size() const noexcept { return size() * sizeof(T); }
  size_t get_count() const { return size(); }
  size_t get_size() const { return byte_size(); }
  AllocatorT get_allocator() const { return allocator_; }
  bool is_sub_buffer() const { return detail::IsSubBuffer(*this->impl_); }

  template <access_mode Mode = detail::kDefaultMode<T>, target Target = target::device>
  accessor<T, Dimensions, Mode, Target> get_access(handler& cgh) {
    return {*this, cgh};
  }
  template <access_mode Mode = detail::kDefaultMode<T>, target Target = target::device>
  accessor<T, Dimensions, Mode, Target> get_access(handler& cgh, Range size,
                                                   id<Dimensions> offset = {}) {
    return {*this, cgh, size, offset};
  }
  template <access_mode Mode>
  accessor<T, Dimensions, Mode, target::host_buffer> get_access() {
    return {*this};
  }
  template <access_mode Mode>
  accessor<T, Dimensions, Mode, target::host_buffer> get_access(Range size,
                                                                id<Dimensions> offset = {}) {
    return {*this, size, offset};
  }
  template <class... Args>
  auto get_access(Args&&... args);
  template <class... Args>
  auto get_host_access(Args&&... args);

  template <class Destination = std::nullptr_t>
  void set_final_data(Destination destination = nullptr) {
    detail::SetFinalData(*this->impl_, WriterTo(std::move(destination), size()));
  }
  void set_write_back(bool flag = true) { detail::SetWriteBack(*this->impl_, flag); }

  template <class U, int D>
  Reinterpreted<U, D> reinterpret(range<D> size) const {
    detail::CheckReinterpret(byte_size(), detail::ToExtent(size), sizeof(U));
    return detail::Internal::Make<Reinterpreted<U, D>>(
        detail::FromImpl(), this->impl_, size,
        typename Reinterpreted<U, D>::allocator_type(allocator_));
  }
  template <class U, int D = Dimensions,
            std::enable_if_t<D == 1 || (D == Dimensions && sizeof(U) == sizeof(T)), int> = 0>
  Reinterpreted<U, D> reinterpret() const {
    if constexpr (D == 1) {
      return reinterpret<U, 1>(range<1>(byte_size() / sizeof(U)));
    } else {
      return reinterpret<U, D>(range_);
    }
  }

 private:
  friend struct detail::Internal;
  friend class detail::HasProperties<buffer>;
  using Writer = std::function<void(const void*)>;

  buffer(detail::FromImpl, detail::BufferPtr impl, const Range& size, AllocatorT allocator)
      : Base(std::move(impl)), range_(size), allocator_(std::move(allocator)) {}

  const property_list& Properties() const { return detail::PropertiesOf(*this->impl_); }

  static detail::BufferSpec Spec(const Range& size, [[maybe_unused]] const AllocatorT& allocator) {
    static_assert(is_device_copyable_v<T>, "a buffer's elements must be device copyable");
    detail::BufferSpec spec = {detail::ToExtent(size), sizeof(T), alignof(T), nullptr};
    if constexpr (!std::is_same_v<AllocatorT, buffer_allocator<Element>>) {
      constexpr size_t kUnit = sizeof(typename AllocatorT::value_type);
      spec.allocate = [own = allocator,
                       count = (size.size() * sizeof(T) + kUnit - 1) / kUnit]() mutable {
        auto* memory = own.allocate(count);
        return std::shared_ptr<void>(memory,
                                     [own, count](auto* p) mutable { own.deallocate(p, count); });
      };
    }
    return spec;
  }

  template <class Iterator>
  void CopyFrom(Iterator first, Iterator last, const property_list& properties) {
    range_ = Range(std::distance(first, last));
    this->impl_ = detail::MakeBuffer(Spec(range_, allocator_), {}, properties);
    std::uninitialized_copy(first, last,
                            static_cast<Element*>(detail::InitialContents(*this->impl_)));
  }

  static Writer WriterTo(std::nullptr_t, size_t) { return nullptr; }
  template <class U>
  static Writer WriterTo(std::weak_ptr<U> to, size_t count) {
    return [to, count](const void* contents) {
      if (const auto alive = to.lock()) WriterTo(alive.get(), count)(contents);
    };
  }
  template <class U>
  static Writer WriterTo(std::shared_ptr<U> to, size_t count) {
    return WriterTo(std::weak_ptr<U>(to), count);
  }
  static Writer WriterTo(void* to, size_t count) {
    return WriterTo(static_cast<Element*>(to), count);
  }
  template <class OutputIterator>
  static Writer WriterTo(OutputIterator to, size_t count) {
    if constexpr (std::is_pointer_v<OutputIterator>) {
      if (to == nullptr) return nullptr;
    }
    return [to, count](const void* contents) {
      const auto* element = static_cast<const Element*>(contents);
      OutputIterator out = to;
      for (size_t i = 0; i < count; ++i) *out++ = element[i];  // May be the same memory.
    };
  }

  Range range_;
  AllocatorT allocator_;
};

template <class Iterator, class Allocator, class = typename Allocator::value_type>
buffer(Iterator, Iterator, Allocator, const property_list& = {})
    -> buffer<typename std::iterator_traits<Iterator>::value_type, 1, Allocator>;
template <class Iterator>
buffer(Iterator, Iterator, const property_list& = {})
    -> buffer<typename std::iterator_traits<Iterator>::value_type, 1>;
template <class T, int D, class Allocator, class = typename Allocator::value_type>
buffer(const T*, const range<D>&, Allocator, const property_list& = {}) -> buffer<T, D, Allocator>;
template <class T, int D>
buffer(const T*, const range<D>&, const property_list& = {}) -> buffer<T, D>;
template <class T>
buffer(const T*, const range<1>&, const property_list& = {}) -> buffer<T, 1>;
template <class T, int D, class Allocator, class = typename Allocator::value_type>
buffer(const std::shared_ptr<T>&, const range<D>&, Allocator, const property_list& = {})
    -> buffer<std::remove_extent_t<T>, D, Allocator>;
template <class T, int D>
buffer(const std::shared_ptr<T>&, const range<D>&, const property_list& = {})
    -> buffer<std::remove_extent_t<T>, D>;
template <class Container, class Allocator, class = typename Allocator::value_type,
          class = decltype(std::declval<Container&>().data())>
buffer(Container&, Allocator, const property_list& = {})
    -> buffer<typename Container::value_type, 1, Allocator>;
template <class Container, class = decltype(std::declval<Container&>().data())>
buffer(Container&, const property_list& = {}) -> buffer<typename Container::value_type, 1>;

}  // namespace sycl

template <class T, int Dimensions, class AllocatorT>
struct std::hash<sycl::buffer<T, Dimensions, AllocatorT>> : sycl::detail::HandleHash {};
