#pragma once

namespace sycl::detail {

template <class Signature>
class FunctionRef;

// Passes a callable down to the library without a copy. The callable must outlive it.
template <class Result, class Argument>
class FunctionRef<Result(Argument)> {
 public:
  template <class Callable>
  FunctionRef(const Callable& callable)
      : callable_(&callable), call_([](const void* erased, Argument argument) -> Result {
          return (*static_cast<const Callable*>(erased))(argument);
        }) {}

  Result operator()(Argument argument) const { return call_(callable_, argument); }

 private:
  const void* callable_;
  Result (*call_)(const void*, Argument);
};

}  // namespace sycl::detail
