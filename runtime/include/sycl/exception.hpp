#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <sycl/detail/handle.hpp>
#include <system_error>
#include <vector>

namespace sycl {

enum class errc {
  success = 0,
  runtime,
  kernel,
  accessor,
  nd_range,
  event,
  kernel_argument,
  build,
  invalid,
  memory_allocation,
  platform,
  profiling,
  feature_not_supported,
  kernel_not_supported,
  backend_mismatch,
};

}  // namespace sycl

template <>
struct std::is_error_code_enum<sycl::errc> : std::true_type {};

namespace sycl {

const std::error_category& sycl_category() noexcept;
std::error_code make_error_code(errc e) noexcept;

class exception : public virtual std::exception {
 public:
  exception();
  exception(std::error_code ec, const std::string& what_arg);
  exception(std::error_code ec, const char* what_arg);
  exception(std::error_code ec);
  exception(int ev, const std::error_category& ecat, const std::string& what_arg);
  exception(int ev, const std::error_category& ecat, const char* what_arg);
  exception(int ev, const std::error_category& ecat);

  exception(const context& ctx, std::error_code ec, const std::string& what_arg);
  exception(const context& ctx, std::error_code ec, const char* what_arg);
  exception(const context& ctx, std::error_code ec);
  exception(const context& ctx, int ev, const std::error_category& ecat,
            const std::string& what_arg);
  exception(const context& ctx, int ev, const std::error_category& ecat, const char* what_arg);
  exception(const context& ctx, int ev, const std::error_category& ecat);

  const std::error_code& code() const noexcept { return code_; }
  const std::error_category& category() const noexcept { return code_.category(); }
  const char* what() const noexcept override;

  bool has_context() const noexcept;
  context get_context() const;

 private:
  struct Details;

  std::error_code code_;
  std::shared_ptr<const Details> details_;  // Shared, so that copying cannot throw.
};

class exception_list {
 public:
  using value_type = std::exception_ptr;
  using reference = value_type&;
  using const_reference = const value_type&;
  using size_type = size_t;
  using iterator = std::vector<std::exception_ptr>::const_iterator;
  using const_iterator = iterator;

  exception_list() = default;

  size_type size() const { return impl_.size(); }
  iterator begin() const { return impl_.begin(); }
  iterator end() const { return impl_.end(); }

 private:
  friend struct detail::Internal;

  std::vector<std::exception_ptr> impl_;
};

using async_handler = std::function<void(exception_list)>;

namespace detail {

// Keeps the code for throwing out of templates.
[[noreturn]] void Throw(errc code, const char* message);

}  // namespace detail
}  // namespace sycl
