// sycl_ext_oneapi_properties: a list of properties whose type does not depend on their order.
#pragma once

#include <string_view>
#include <sycl/ext/oneapi/properties/property_value.hpp>
#include <type_traits>

#define SYCL_EXT_ONEAPI_PROPERTIES 1

namespace sycl::ext::oneapi::experimental {
namespace detail {

template <class... Values>
struct properties_type_list {};

template <class Key>
constexpr std::string_view SortingName() {
  return __PRETTY_FUNCTION__;
}

template <class First, class... Rest>
properties_type_list<First, Rest...> Prepend(properties_type_list<Rest...>);

template <class Value>
properties_type_list<Value> Insert(properties_type_list<>);

template <class Value, class First, class... Rest>
auto Insert(properties_type_list<First, Rest...> /*sorted*/) {
  using Key = typename KeyOf<Value>::type;
  using FirstKey = typename KeyOf<First>::type;
  static_assert(!std::is_same_v<Key, FirstKey>, "A property list names each property once");
  if constexpr (SortingName<Key>() < SortingName<FirstKey>()) {
    return properties_type_list<Value, First, Rest...>();
  } else {
    return decltype(Prepend<First>(Insert<Value>(properties_type_list<Rest...>())))();
  }
}

template <class... Values>
struct Sorted {
  using type = properties_type_list<>;
};

template <class First, class... Rest>
struct Sorted<First, Rest...> {
  using type = decltype(Insert<std::remove_cv_t<First>>(typename Sorted<Rest...>::type()));
};

template <class... Values>
using IfPropertyValues = std::enable_if_t<(is_property_value_v<Values> && ...)>;

// The one of `Values` that has `Key`, or void.
template <class Key, class... Values>
struct ValueFor {
  using type = void;
};

template <class Key, class First, class... Rest>
struct ValueFor<Key, First, Rest...>
    : std::conditional_t<std::is_same_v<typename KeyOf<First>::type, Key>,
                         std::enable_if<true, First>, ValueFor<Key, Rest...>> {};

// A base class of its own for each value, so that only run-time values take room.
template <class Value, bool kRunTime = std::is_base_of_v<RunTimeKey, Value>>
struct HeldProperty {
  template <class... Given>
  constexpr explicit HeldProperty(const Given&... /*given*/) {}
};

template <class Value>
struct HeldProperty<Value, true> {
  template <class... Rest>
  constexpr explicit HeldProperty(const Value& first, const Rest&... /*rest*/) : held(first) {}
  template <class Other, class... Rest>
  constexpr explicit HeldProperty(const Other& /*other*/, const Rest&... rest)
      : HeldProperty(rest...) {}

  Value held;
};

}  // namespace detail

template <class List>
class properties;

template <class... Values>
class properties<detail::properties_type_list<Values...>> : detail::HeldProperty<Values>... {
  template <class Key>
  using ValueFor = typename detail::ValueFor<Key, Values...>::type;

 public:
  // Compile-time values may be left out, since the type holds them.
  template <class... Given, class = detail::IfPropertyValues<Given...>>
  constexpr properties([[maybe_unused]] Given... given)
      : detail::HeldProperty<Values>(given...)... {
    static_assert((std::is_same_v<ValueFor<typename detail::KeyOf<Given>::type>, Given> && ...),
                  "The list's type has no such property value");
  }

  template <class Key>
  static constexpr bool has_property() {
    return !std::is_void_v<ValueFor<Key>>;
  }

  template <class Key, std::enable_if_t<!std::is_base_of_v<detail::RunTimeKey, Key>, int> = 0>
  static constexpr auto get_property() {
    static_assert(has_property<Key>(), "The list has no such property");
    return ValueFor<Key>();
  }

  template <class Key, std::enable_if_t<std::is_base_of_v<detail::RunTimeKey, Key>, int> = 0>
  constexpr Key get_property() const {
    static_assert(has_property<Key>(), "The list has no such property");
    return detail::HeldProperty<Key>::held;
  }
};

template <class... Values, class = detail::IfPropertyValues<Values...>>
properties(Values...) -> properties<typename detail::Sorted<Values...>::type>;

namespace detail {
template <class... Values>
using properties_t = properties<typename Sorted<Values...>::type>;
}  // namespace detail

using empty_properties_t = detail::properties_t<>;

template <class T>
struct is_property_list : std::false_type {};
template <class List>
struct is_property_list<properties<List>> : std::true_type {};
template <class T>
struct is_property_list<const T> : is_property_list<T> {};
template <class T>
inline constexpr bool is_property_list_v = is_property_list<T>::value;

// The promised alignment of an address, in bytes.
struct alignment_key : detail::CompileTimeKey {
  template <int Bytes>
  using value_t = property_value<alignment_key, std::integral_constant<int, Bytes>>;
};

template <int Bytes>
inline constexpr alignment_key::value_t<Bytes> alignment;

}  // namespace sycl::ext::oneapi::experimental
