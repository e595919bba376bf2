// The constructors that accessor and host_accessor share, and what their arguments deduce.
#pragma once

#include <sycl/buffer.hpp>
#include <sycl/detail/accessor_base.hpp>

namespace sycl::detail {

// A deduction tag that agrees with the accessor's type.
template <access_mode Mode, target Target>
struct TagFor {
  TagFor(mode_tag_t<Mode>) {}
  TagFor(mode_target_tag_t<Mode, Target>) {}
};

template <target Target>
using BindingFor = std::conditional_t<Target == target::host_buffer, HostBinding, BufferBinding>;

template <class Derived, class DataT, int Dimensions, access_mode Mode, target Target>
class BufferAccessor
    : public AccessorBase<Derived, BindingFor<Target>, BufferShape<kShapeDimensions<Dimensions>>,
                          DataT, Dimensions, Mode> {
  static constexpr int kD = kShapeDimensions<Dimensions>;
  using Base = AccessorBase<Derived, BindingFor<Target>, BufferShape<kD>, DataT, Dimensions, Mode>;
  using Range = range<kD>;
  using Id = id<kD>;
  using Tag = TagFor<Mode, Target>;
  using Properties = const property_list&;

  // Any buffer that this accessor can read or write.
  struct Source {
    template <class T, class Allocator,
              std::enable_if_t<std::is_same_v<const T, const DataT>, int> = 0>
    Source(buffer<T, kD, Allocator>& from) : impl(Internal::Impl(from)), size(from.get_range()) {
      static_assert(!std::is_const_v<T> || Mode == access_mode::read,
                    "a buffer of const elements allows only access_mode::read");
    }

    const BufferPtr& impl;
    Range size;
  };

  // A template of its own, so that `accessor a = buffer` needs only one conversion.
  template <class Buffer>
  using IfSource = std::enable_if_t<std::is_convertible_v<Buffer&, Source>, int>;

 public:
  BufferAccessor() = default;

  template <class Buffer, IfSource<Buffer> = 0>
  BufferAccessor(Buffer& from, Properties properties = {})
      : BufferAccessor(from, nullptr, properties) {}
  BufferAccessor(Source from, Tag, Properties properties = {})
      : BufferAccessor(from, nullptr, properties) {}
  BufferAccessor(Source from, Range size, Properties properties = {})
      : BufferAccessor(from, size, Id(), properties) {}
  BufferAccessor(Source from, Range size, Tag, Properties properties = {})
      : BufferAccessor(from, size, Id(), properties) {}
  BufferAccessor(Source from, Range size, Id offset, Properties properties = {})
      : Base(Make(from, nullptr, size, offset, properties)) {}
  BufferAccessor(Source from, Range size, Id offset, Tag, Properties properties = {})
      : BufferAccessor(from, size, offset, properties) {}

  BufferAccessor(Source from, handler& cgh, Properties properties = {})
      : BufferAccessor(from, &cgh, properties) {}
  BufferAccessor(Source from, handler& cgh, Tag, Properties properties = {})
      : BufferAccessor(from, &cgh, properties) {}
  BufferAccessor(Source from, handler& cgh, Range size, Properties properties = {})
      : BufferAccessor(from, cgh, size, Id(), properties) {}
  BufferAccessor(Source from, handler& cgh, Range size, Tag, Properties properties = {})
      : BufferAccessor(from, cgh, size, Id(), properties) {}
  BufferAccessor(Source from, handler& cgh, Range size, Id offset, Properties properties = {})
      : Base(Make(from, &cgh, size, offset, properties)) {}
  BufferAccessor(Source from, handler& cgh, Range size, Id offset, Tag, Properties properties = {})
      : BufferAccessor(from, cgh, size, offset, properties) {}

  template <int D = Dimensions, std::enable_if_t<(D > 0), int> = 0>
  Id get_offset() const {
    return this->impl_.shape.offset;
  }

 protected:
  explicit BufferAccessor(typename Base::State state) : Base(std::move(state)) {}

 private:
  BufferAccessor(Source from, handler* cgh, Properties properties)
      : Base(Make(from, cgh, Dimensions == 0 ? Range() + (from.size.size() > 0) : from.size, Id(),
                  properties)) {}

  static typename Base::State Make(const Source& from, handler* cgh, const Range& size,
                                   const Id& offset, Properties properties) {
    const Region region = {ToExtent(from.size), ToExtent(size), ToExtent(offset, 0), sizeof(DataT)};
    const bool no_init = properties.has_property<property::no_init>();
    const BufferShape<kD> shape = {size, from.size, offset};
    if constexpr (Target != target::host_buffer) {
      return {Bind(from.impl, cgh, region, {Mode, Target}, no_init), shape};
    } else if (cgh != nullptr) {  // DPC++ takes this for an accessor of a host task.
      return {{Bind(from.impl, cgh, region, {Mode, target::host_task}, no_init), nullptr}, shape};
    } else {
      return {BindHost(from.impl, region, Mode, no_init), shape};
    }
  }
};

// The mode and target that a list of constructor arguments asks for.
template <class T, class... Args>
struct Deduced {
  static constexpr access_mode kMode = kDefaultMode<T>;
  static constexpr target kTarget = target::device;
};
template <class T, class First, class... Rest>
struct Deduced<T, First, Rest...> : Deduced<T, Rest...> {};
template <class T, access_mode Mode, class... Rest>
struct Deduced<T, mode_tag_t<Mode>, Rest...> : Deduced<T> {
  static constexpr access_mode kMode = Mode;
};
template <class T, access_mode Mode, target Target, class... Rest>
struct Deduced<T, mode_target_tag_t<Mode, Target>, Rest...> {
  static constexpr access_mode kMode = Mode;
  static constexpr target kTarget = Target;
};

// For parameters of deduction guides that may be given as braced lists.
template <int D>
using BracedRange = std::enable_if_t<(D > 0), range<D>>;
template <int D>
using BracedId = std::enable_if_t<(D > 0), id<D>>;

template <class Accessor>
Region RegionOf(const Accessor& object) {
  const auto& shape = Internal::Impl(object).shape;
  return {ToExtent(shape.whole), ToExtent(shape.size), ToExtent(shape.offset, 0),
          sizeof(typename Accessor::value_type)};
}

}  // namespace sycl::detail
