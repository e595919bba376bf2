#pragma once

#include <cstdint>
#include <memory>
#include <sycl/exception.hpp>
#include <type_traits>

namespace sycl {
namespace detail {

enum class PropertyKey : uint32_t {
  kNoInit,
  kUseHostPtr,
  kUseMutex,
  kContextBound,
  kEnableProfiling,
  kInOrder,
  kInitializeToIdentity,
  kDiscardEvents,
  kPriorityLow,
  kPriorityNormal,
  kPriorityHigh,
  kImmediateCommandList,
  kNoImmediateCommandList,
  kDeviceReadOnly,
  kBufferLocation,
  kNoCycleCheck,
  kAssumeBufferOutlivesGraph,
  kUpdatable,
  kEnableGraphProfiling,
  kDependsOn,
  kDependsOnAllLeaves,
};

struct PropertyBase {};

// The base of each property.
template <PropertyKey Key>
struct Property : PropertyBase {
  static constexpr uint32_t kBit = uint32_t{1} << static_cast<uint32_t>(Key);
};

[[noreturn]] void ThrowMissingProperty();

}  // namespace detail

template <class Property>
struct is_property : std::is_base_of<detail::PropertyBase, Property> {};
template <class Property>
inline constexpr bool is_property_v = is_property<Property>::value;

template <class Property, class SyclObject>
struct is_property_of : std::false_type {};
template <class Property, class SyclObject>
inline constexpr bool is_property_of_v = is_property_of<Property, SyclObject>::value;

class property_list {
 public:
  property_list() = default;
  template <class... Properties, std::enable_if_t<(is_property_v<Properties> && ...), int> = 0>
  property_list(Properties... properties) {
    (Add(properties), ...);
  }

  template <class Property>
  bool has_property() const noexcept {
    return (present_ & Property::kBit) != 0;
  }

  template <class Property>
  Property get_property() const {
    if (!has_property<Property>()) detail::ThrowMissingProperty();
    if constexpr (std::is_empty_v<Property>) {
      return Property();
    } else {
      const Value* value = values_.get();
      while (value->bit != Property::kBit) value = value->next.get();
      return *static_cast<const Property*>(value->property.get());
    }
  }

 private:
  struct Value {
    uint32_t bit;
    std::shared_ptr<const void> property;
    std::shared_ptr<const Value> next;
  };

  template <class Property>
  void Add([[maybe_unused]] const Property& property) {
    present_ |= Property::kBit;
    if constexpr (!std::is_empty_v<Property>) {
      AddValue(Property::kBit, std::make_shared<Property>(property));
    }
  }
  void AddValue(uint32_t bit, std::shared_ptr<const void> property);

  uint32_t present_ = 0;
  std::shared_ptr<const Value> values_;  // Only for properties that hold something.
};

namespace detail {

// SYCL's property interface, for a class with `const property_list& Properties() const`.
template <class Derived>
class HasProperties {
 public:
  template <class Property>
  bool has_property() const noexcept {
    return List().template has_property<Property>();
  }
  template <class Property>
  Property get_property() const {
    return List().template get_property<Property>();
  }

 private:
  const property_list& List() const { return static_cast<const Derived*>(this)->Properties(); }
};

}  // namespace detail
}  // namespace sycl
