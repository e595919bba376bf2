#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <sycl/detail/shape.hpp>
#include <sycl/detail/stream_log.hpp>
#include <sycl/h_item.hpp>
#include <sycl/half_type.hpp>
#include <sycl/multi_ptr.hpp>
#include <sycl/nd_item.hpp>
#include <sycl/property_list.hpp>
#include <type_traits>

namespace sycl {

// clang-format off
#define SYCLEMU_MANIPULATORS(X) \
  X(flush) X(dec) X(hex) X(oct) X(noshowbase) X(showbase) X(noshowpos) X(showpos) X(endl) \
  X(fixed) X(scientific) X(hexfloat) X(defaultfloat)
// clang-format on
#define SYCLEMU_ENUMERATOR(name) name,
#define SYCLEMU_CONSTANT(name) inline constexpr stream_manipulator name = stream_manipulator::name;
enum class stream_manipulator { SYCLEMU_MANIPULATORS(SYCLEMU_ENUMERATOR) };
SYCLEMU_MANIPULATORS(SYCLEMU_CONSTANT)
#undef SYCLEMU_CONSTANT
#undef SYCLEMU_ENUMERATOR
#undef SYCLEMU_MANIPULATORS

namespace detail {

struct StreamSetting {
  StreamRecord::Kind kind;
  int value;
};

// A manipulator as a temporary, whose destructor marks the end of the statement that it governs.
class StatementScope {
 public:
  StatementScope(StreamSetting setting) : setting_(setting) {}
  StatementScope(stream_manipulator manipulator)
      : setting_{StreamRecord::Kind::kManipulator, static_cast<int>(manipulator)},
        lasts_(manipulator != flush && manipulator != endl) {}
  StatementScope(const StatementScope&) = delete;
  StatementScope& operator=(const StatementScope&) = delete;
  ~StatementScope() {
    if (lasts_ && log_ != nullptr) log_->Append(StreamRecord::Kind::kStatementEnd, 0);
  }

  void Open(StreamLog* log) {
    log_ = log;
    log->Append(setting_.kind, static_cast<uint64_t>(setting_.value));
  }

 private:
  StreamSetting setting_;
  bool lasts_ = true;
  StreamLog* log_ = nullptr;
};

}  // namespace detail

constexpr detail::StreamSetting setprecision(int precision) {
  return {detail::StreamRecord::Kind::kPrecision, precision};
}
constexpr detail::StreamSetting setw(int width) {
  return {detail::StreamRecord::Kind::kWidth, width};
}

class stream : public detail::HasProperties<stream> {
  using Kind = detail::StreamRecord::Kind;

 public:
  stream(size_t total_buffer_size, size_t work_item_buffer_size, handler& cgh,
         const property_list& /*properties*/ = {})
      : impl_(detail::OpenStreamLog(cgh, total_buffer_size, work_item_buffer_size)),
        total_size_(total_buffer_size),
        item_size_(work_item_buffer_size) {}

  size_t size() const noexcept { return total_size_; }
  size_t get_size() const { return total_size_; }
  size_t get_work_item_buffer_size() const { return item_size_; }
  size_t get_max_statement_size() const { return item_size_; }

  friend bool operator==(const stream& a, const stream& b) { return a.impl_ == b.impl_; }
  friend bool operator!=(const stream& a, const stream& b) { return a.impl_ != b.impl_; }

  friend const stream& operator<<(const stream& out, detail::StatementScope&& manipulator) {
    manipulator.Open(out.impl_);
    return out;
  }

  friend const stream& operator<<(const stream& out, const char* text) {
    return out.Text(Kind::kText, text);
  }
  friend const stream& operator<<(const stream& out, const void* address) {
    return out.Value(Kind::kPointer, reinterpret_cast<uintptr_t>(address));
  }
  template <class T, access::address_space Space, access::decorated D>
  friend const stream& operator<<(const stream& out, const multi_ptr<T, Space, D>& address) {
    return out << static_cast<const void*>(address.get());
  }

  template <class T, std::enable_if_t<std::is_arithmetic_v<T> || std::is_same_v<T, half>, int> = 0>
  friend const stream& operator<<(const stream& out, const T& value) {
    if constexpr (std::is_same_v<T, bool>) {
      return out << (value ? "true" : "false");
    } else if constexpr (std::is_same_v<T, char>) {
      out.impl_->Append(Kind::kText, 1, 0, &value);
      return out;
    } else if constexpr (std::is_integral_v<T>) {
      return out.Value(std::is_signed_v<T> ? Kind::kSigned : Kind::kUnsigned,
                       static_cast<uint64_t>(value), sizeof(T));
    } else if constexpr (sizeof(T) <= sizeof(float)) {
      return out.Value(Kind::kFloat, bit_cast<uint32_t>(static_cast<float>(value)));
    } else {
      return out.Value(Kind::kDouble, bit_cast<uint64_t>(value));
    }
  }

  // A vec, a swizzle or an marray.
  template <class T, std::enable_if_t<!detail::kIsScalar<T>, int> = 0>
  friend const stream& operator<<(const stream& out, const T& values) {
    return out.List(values, detail::Shape<T>::kSize);
  }

  template <class Index, int D>
  friend const stream& operator<<(const stream& out, const detail::Coordinates<Index, D>& index) {
    return out.Mark("{").List(index, D).Mark("}");
  }
  template <int D>
  friend const stream& operator<<(const stream& out, const nd_range<D>& r) {
    return out.Field("nd_range(global_range: ", r.get_global_range())
        .Field(", local_range: ", r.get_local_range())
        .Field(", offset: ", r.get_offset())
        .Mark(")");
  }
  template <int D, bool WithOffset>
  friend const stream& operator<<(const stream& out, const item<D, WithOffset>& it) {
    out.Field("item(range: ", it.get_range()).Field(", id: ", it.get_id());
    if constexpr (WithOffset) out.Field(", offset: ", it.get_offset());
    return out.Mark(")");
  }
  template <int D>
  friend const stream& operator<<(const stream& out, const nd_item<D>& it) {
    return out.Field("nd_item(global_id: ", it.get_global_id())
        .Field(", local_id: ", it.get_local_id())
        .Mark(")");
  }
  template <int D>
  friend const stream& operator<<(const stream& out, const group<D>& g) {
    return out.Field("group(id: ", g.get_group_id())
        .Field(", global_range: ", g.get_global_range())
        .Field(", local_range: ", g.get_local_range())
        .Field(", group_range: ", g.get_group_range())
        .Mark(")");
  }
  template <int D>
  friend const stream& operator<<(const stream& out, const h_item<D>& it) {
    return out.Field("h_item(\n  global ", it.get_global())
        .Field("\n  logical local ", it.get_logical_local())
        .Field("\n  physical local ", it.get_physical_local())
        .Mark("\n)");
  }

 private:
  friend struct detail::Internal;
  friend class detail::HasProperties<stream>;

  // SYCL defines no property of a stream.
  static const property_list& Properties() {
    static const property_list none;
    return none;
  }

  const stream& Value(Kind kind, uint64_t bits, uint32_t bytes = 0) const {
    impl_->Append(kind, bits, bytes);
    return *this;
  }
  const stream& Text(Kind kind, const char* text) const {
    impl_->Append(kind, __builtin_strlen(text), 0, text);
    return *this;
  }
  const stream& Mark(const char* text) const { return Text(Kind::kPunctuation, text); }

  template <class T>
  const stream& Field(const char* label, const T& value) const {
    return Mark(label) << value;
  }
  template <class T>
  const stream& List(const T& values, int count) const {
    for (int i = 0; i < count; ++i) Field(i == 0 ? "" : ", ", values[i]);
    return *this;
  }

  detail::StreamLog* impl_;
  size_t total_size_;
  size_t item_size_;
};

}  // namespace sycl

template <>
struct std::hash<sycl::stream> {
  size_t operator()(const sycl::stream& out) const {
    return std::hash<const void*>()(sycl::detail::Internal::Impl(out));
  }
};
