#include "runtime/core/support/errors.h"

#include <array>
#include <cstddef>
#include <new>
#include <optional>
#include <string>
#include <sycl/context.hpp>
#include <sycl/property_list.hpp>
#include <utility>

namespace sycl {
namespace {

class Category : public std::error_category {
 public:
  const char* name() const noexcept override { return "sycl"; }

  std::string message(int code) const override {
    static constexpr std::array kMessages = {
        "success",
        "runtime error",
        "error in a kernel",
        "invalid accessor",
        "invalid nd_range",
        "invalid event",
        "invalid kernel argument",
        "a kernel failed to build",
        "invalid argument",
        "memory allocation failed",
        "platform error",
        "profiling error",
        "the device lacks a feature",
        "the device cannot run the kernel",
        "the object belongs to another backend",
    };
    const auto index = static_cast<size_t>(code);
    return index < kMessages.size() ? kMessages[index] : "unknown error";
  }
};

}  // namespace

const std::error_category& sycl_category() noexcept {
  // Never destroyed: statics may throw while the process exits.
  alignas(Category) static std::array<std::byte, sizeof(Category)> storage;
  static const auto* const category = new (storage.data()) Category;
  return *category;
}

std::error_code make_error_code(errc e) noexcept { return {static_cast<int>(e), sycl_category()}; }

struct exception::Details {
  std::string message;
  std::optional<context> origin;
};

exception::exception() : exception(errc::invalid) {}
exception::exception(std::error_code ec, const std::string& what_arg)
    : code_(ec), details_(new Details{what_arg, std::nullopt}) {}
exception::exception(std::error_code ec, const char* what_arg)
    : exception(ec, std::string(what_arg)) {}
exception::exception(std::error_code ec) : exception(ec, ec.message()) {}
exception::exception(int ev, const std::error_category& ecat, const std::string& what_arg)
    : exception(std::error_code(ev, ecat), what_arg) {}
exception::exception(int ev, const std::error_category& ecat, const char* what_arg)
    : exception(std::error_code(ev, ecat), what_arg) {}
exception::exception(int ev, const std::error_category& ecat)
    : exception(std::error_code(ev, ecat)) {}

exception::exception(const context& ctx, std::error_code ec, const std::string& what_arg)
    : code_(ec), details_(new Details{what_arg, ctx}) {}
exception::exception(const context& ctx, std::error_code ec, const char* what_arg)
    : exception(ctx, ec, std::string(what_arg)) {}
exception::exception(const context& ctx, std::error_code ec) : exception(ctx, ec, ec.message()) {}
exception::exception(const context& ctx, int ev, const std::error_category& ecat,
                     const std::string& what_arg)
    : exception(ctx, std::error_code(ev, ecat), what_arg) {}
exception::exception(const context& ctx, int ev, const std::error_category& ecat,
                     const char* what_arg)
    : exception(ctx, std::error_code(ev, ecat), what_arg) {}
exception::exception(const context& ctx, int ev, const std::error_category& ecat)
    : exception(ctx, std::error_code(ev, ecat)) {}

const char* exception::what() const noexcept {
  return details_ != nullptr ? details_->message.c_str() : "";
}

bool exception::has_context() const noexcept {
  return details_ != nullptr && details_->origin.has_value();
}

context exception::get_context() const {
  if (details_ != nullptr) {
    if (const std::optional<context>& origin = details_->origin) return *origin;
  }
  throw exception(errc::invalid, "this exception has no context");
}

void detail::Throw(errc code, const char* message) { throw exception(code, message); }

void detail::ThrowMissingProperty() {
  throw exception(errc::invalid, "get_property: the object was not constructed with that property");
}

void property_list::AddValue(uint32_t bit, std::shared_ptr<const void> property) {
  values_ = std::make_shared<Value>(Value{bit, std::move(property), values_});
}

}  // namespace sycl

namespace syclemu::runtime {

sycl::exception ToSycl(const backend::Error& error) {
  using Code = backend::Error::Code;
  const auto as = [&error](sycl::errc code) { return sycl::exception(code, error.what()); };
  switch (error.code()) {
    case Code::kRuntime:
      break;
    case Code::kKernel:
      return as(sycl::errc::kernel);
    case Code::kNdRange:
      return as(sycl::errc::nd_range);
    case Code::kKernelArgument:
      return as(sycl::errc::kernel_argument);
    case Code::kBuild:
      return as(sycl::errc::build);
    case Code::kInvalid:
      return as(sycl::errc::invalid);
    case Code::kMemoryAllocation:
      return as(sycl::errc::memory_allocation);
    case Code::kFeatureNotSupported:
      return as(sycl::errc::feature_not_supported);
    case Code::kKernelNotSupported:
      return as(sycl::errc::kernel_not_supported);
  }
  return as(sycl::errc::runtime);
}

std::exception_ptr ToSycl(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const backend::Error& ours) {
    return std::make_exception_ptr(ToSycl(ours));
  } catch (...) {
    return error;
  }
}

}  // namespace syclemu::runtime
