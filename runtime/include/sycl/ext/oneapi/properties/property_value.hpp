// The keys and values of sycl_ext_oneapi_properties.
#pragma once

#include <type_traits>

namespace sycl::ext::oneapi::experimental {
namespace detail {

// A key derives from one of these. A property with a run-time value is its own key.
struct CompileTimeKey {};
struct RunTimeKey {};

template <class... Arguments>
struct PropertyArguments {};

template <class Argument>
struct PropertyArguments<Argument> {
  using value_t = Argument;
};

template <class T, T Value>
struct PropertyArguments<std::integral_constant<T, Value>> {
  using value_t = std::integral_constant<T, Value>;
  static constexpr T value = Value;
};

template <class Value, class = void>
struct KeyOf {
  using type = std::conditional_t<std::is_base_of_v<RunTimeKey, Value>, Value, void>;
};

template <class Value>
struct KeyOf<Value, std::void_t<typename Value::key_t>> {
  using type = typename Value::key_t;
};

}  // namespace detail

template <class Key, class... Arguments>
struct property_value : detail::PropertyArguments<Arguments...> {
  using key_t = Key;
};

template <class Key, class... Left, class... Right>
constexpr bool operator==(property_value<Key, Left...> /*left*/,
                          property_value<Key, Right...> /*right*/) {
  return std::is_same_v<property_value<Key, Left...>, property_value<Key, Right...>>;
}

template <class Key, class... Left, class... Right>
constexpr bool operator!=(property_value<Key, Left...> left, property_value<Key, Right...> right) {
  return !(left == right);
}

template <class Key>
struct is_property_key : std::bool_constant<std::is_base_of_v<detail::CompileTimeKey, Key> ||
                                            std::is_base_of_v<detail::RunTimeKey, Key>> {};

template <class Key, class Object>
struct is_property_key_of : std::false_type {};

template <class Value>
struct is_property_value : is_property_key<typename detail::KeyOf<std::remove_cv_t<Value>>::type> {
};

template <class Value, class Object>
struct is_property_value_of
    : is_property_key_of<typename detail::KeyOf<std::remove_cv_t<Value>>::type, Object> {};

template <class Key>
inline constexpr bool is_property_key_v = is_property_key<Key>::value;
template <class Key, class Object>
inline constexpr bool is_property_key_of_v = is_property_key_of<Key, Object>::value;
template <class Value>
inline constexpr bool is_property_value_v = is_property_value<Value>::value;
template <class Value, class Object>
inline constexpr bool is_property_value_of_v = is_property_value_of<Value, Object>::value;

}  // namespace sycl::ext::oneapi::experimental
