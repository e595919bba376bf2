#pragma once

#include <memory>
#include <sycl/accessor.hpp>
#include <sycl/detail/command_group.hpp>
#include <sycl/detail/device_global_copies.hpp>
#include <sycl/detail/hierarchical_launch.hpp>
#include <sycl/detail/launch.hpp>
#include <sycl/detail/launch_properties.hpp>
#include <sycl/event.hpp>
#include <sycl/ext/oneapi/experimental/graph/common.hpp>
#include <sycl/interop_handle.hpp>
#include <type_traits>
#include <vector>

namespace sycl {

class kernel;
enum class bundle_state { input, object, executable };
template <bundle_state State>
class kernel_bundle;

namespace detail {

template <class T, int D>
struct FillKernel {
  void operator()(id<D> index) const { first[Linearize(index, whole)] = value; }

  T* first;
  range<D> whole;
  T value;
};

}  // namespace detail

#define SYCLEMU_ACCESSOR_PARAMETERS(n) \
  class T##n, int D##n, access_mode Mode##n, target Target##n, access::placeholder Placeholder##n
#define SYCLEMU_ACCESSOR(n) accessor<T##n, D##n, Mode##n, Target##n, Placeholder##n>

class handler : public detail::DeviceGlobalCopies<handler, detail::NoEvents> {
 public:
  handler(const handler&) = delete;
  handler& operator=(const handler&) = delete;

  template <SYCLEMU_ACCESSOR_PARAMETERS(1)>
  void require(SYCLEMU_ACCESSOR(1) acc) {
    Require(acc);
  }

  void depends_on(detail::Events events);

  template <class Name = detail::Unnamed, class Kernel>
  void single_task(const Kernel& kernel_function) {
    detail::BeginAction(*this);
    detail::LaunchCall<Name>(*this, detail::SingleTaskBody<Kernel>{{kernel_function}}, range<1>(1));
  }
  template <class Name = detail::Unnamed, class Properties, class Kernel>
  void single_task(const ext::oneapi::experimental::properties<Properties>& properties,
                   const Kernel& kernel_function) {
    using Extra = detail::PropertyAttributes<std::decay_t<decltype(properties)>>;
    detail::BeginAction(*this);
    detail::LaunchCall<Name, Extra>(*this, detail::SingleTaskBody<Kernel>{{kernel_function}},
                                    range<1>(1));
  }

  // `rest` is any reductions, and then the kernel. Each range has its own overload, so that a
  // number or a braced list converts to it.
#define SYCLEMU_PARALLEL_FOR(Range)                      \
  template <class Name = detail::Unnamed, class... Rest> \
  void parallel_for(Range size, Rest&&... rest) {        \
    detail::BeginAction(*this);                          \
    ParallelFor<Name>(size, rest...);                    \
  }
  SYCLEMU_PARALLEL_FOR(range<1>)
  SYCLEMU_PARALLEL_FOR(range<2>)
  SYCLEMU_PARALLEL_FOR(range<3>)
#undef SYCLEMU_PARALLEL_FOR

  template <class Name = detail::Unnamed, int D, class... Rest>
  void parallel_for(nd_range<D> size, Rest&&... rest) {
    detail::BeginAction(*this);
    (detail::ApplyLaunchProperties(*this, rest, 0), ...);
    ParallelFor<Name>(size, rest...);
  }

  template <class Name = detail::Unnamed, class Kernel, int D>
  void parallel_for_work_group(range<D> groups, const Kernel& kernel_function) {
    detail::BeginAction(*this);
    detail::HierarchicalLauncher<Name>::Launch(*this, groups, kernel_function);
  }
  template <class Name = detail::Unnamed, class Kernel, int D>
  void parallel_for_work_group(range<D> groups, range<D> group_size,
                               const Kernel& kernel_function) {
    detail::BeginAction(*this);
    detail::HierarchicalLauncher<Name>::Launch(*this, groups, group_size, kernel_function);
  }

  // Only built-in and native kernels can be launched as objects, and there are none: these throw
  // errc::invalid, as does parallel_for with a sycl::kernel.
  void single_task(const kernel&) { RefuseKernelObject(); }
  template <class T>
  void set_arg(int, T&&) {
    RefuseKernelObject();
  }
  template <class... Ts>
  void set_args(Ts&&...) {
    RefuseKernelObject();
  }

  template <class Callable>
  void host_task(Callable&& callable) {
    using Task = std::decay_t<Callable>;
    constexpr bool kTakesHandle = !std::is_invocable_v<Task&>;
    const auto call = [](void* task, [[maybe_unused]] const interop_handle& handle) {
      if constexpr (kTakesHandle) {
        (*static_cast<Task*>(task))(handle);
      } else {
        (*static_cast<Task*>(task))();
      }
    };
    const auto destroy = [](void* task) { delete static_cast<Task*>(task); };
    detail::AddHostTask(*this, {new Task(std::forward<Callable>(callable)), sizeof(Task), call,
                                destroy, kTakesHandle});
  }

  using DeviceGlobalCopies::copy;
  using DeviceGlobalCopies::memcpy;

  // USM.
  void memcpy(void* dest, const void* src, size_t bytes);
  void memset(void* ptr, int value, size_t bytes);
  void prefetch(const void* ptr, size_t bytes);
  void mem_advise(const void* ptr, size_t bytes, int advice);
  template <class T>
  void copy(const T* src, T* dest, size_t count) {
    ext_oneapi_copy2d(src, count, dest, count, count, 1);
  }
  template <class T>
  void fill(void* ptr, const T& pattern, size_t count) {
    ext_oneapi_fill2d(ptr, count, pattern, count, 1);
  }

  // USM in two dimensions. Pitches and widths count bytes, or elements in the typed forms.
  void ext_oneapi_memcpy2d(void* dest, size_t dest_pitch, const void* src, size_t src_pitch,
                           size_t width, size_t height);
  void ext_oneapi_memset2d(void* dest, size_t dest_pitch, int value, size_t width, size_t height);
  template <class T>
  void ext_oneapi_copy2d(const T* src, size_t src_pitch, T* dest, size_t dest_pitch, size_t width,
                         size_t height) {
    detail::AddCopy2D(*this, dest, dest_pitch, src, src_pitch, sizeof(T), width, height);
  }
  template <class T>
  void ext_oneapi_fill2d(void* dest, size_t dest_pitch, const T& pattern, size_t width,
                         size_t height) {
    detail::AddFill2D(*this, dest, dest_pitch, std::addressof(pattern), sizeof(T), width, height);
  }

  // Buffers.
  template <SYCLEMU_ACCESSOR_PARAMETERS(1), class U>
  void copy(SYCLEMU_ACCESSOR(1) src, U* dest) {
    const detail::Region region = detail::RegionOf(src);
    detail::AddCopy(*this, {dest, nullptr}, {Source(src), &region});
  }
  template <class U, SYCLEMU_ACCESSOR_PARAMETERS(1)>
  void copy(const U* src, SYCLEMU_ACCESSOR(1) dest) {
    const detail::Region region = detail::RegionOf(dest);
    detail::AddCopy(*this, {Destination(dest), &region}, {const_cast<U*>(src), nullptr});
  }
  template <SYCLEMU_ACCESSOR_PARAMETERS(1), class U>
  void copy(SYCLEMU_ACCESSOR(1) src, std::shared_ptr<U> dest) {
    copy(src, dest.get());
    detail::KeepAlive(*this, std::move(dest));
  }
  template <class U, SYCLEMU_ACCESSOR_PARAMETERS(1)>
  void copy(std::shared_ptr<U> src, SYCLEMU_ACCESSOR(1) dest) {
    copy(src.get(), dest);
    detail::KeepAlive(*this, std::move(src));
  }
  template <SYCLEMU_ACCESSOR_PARAMETERS(1), SYCLEMU_ACCESSOR_PARAMETERS(2)>
  void copy(SYCLEMU_ACCESSOR(1) src, SYCLEMU_ACCESSOR(2) dest) {
    const detail::Region from = detail::RegionOf(src);
    const detail::Region to = detail::RegionOf(dest);
    detail::AddCopy(*this, {Destination(dest), &to}, {Source(src), &from});
  }

  template <SYCLEMU_ACCESSOR_PARAMETERS(1)>
  void fill(SYCLEMU_ACCESSOR(1) dest, const T1& value) {
    detail::BeginAction(*this, detail::Action::memfill);
    void* const data = Destination(dest);
    [[maybe_unused]] const bool done =
        detail::AddContiguousFill(*this, data, detail::RegionOf(dest), std::addressof(value));
    if constexpr (D1 > 1) {
      if (done) return;
      const auto& shape = detail::Internal::Impl(dest).shape;
      ParallelFor<detail::Unnamed>(
          shape.size,
          detail::FillKernel<T1, D1>{static_cast<T1*>(data) + shape.Origin(), shape.whole, value});
    }
  }

  template <SYCLEMU_ACCESSOR_PARAMETERS(1)>
  void update_host(SYCLEMU_ACCESSOR(1) acc) {
    detail::BeginAction(*this, detail::Action::memcpy);
    detail::Require(*this, detail::Internal::Impl(acc).binding,
                    {access_mode::read, target::host_task});
  }

  // Later commands of the queue wait for the earlier ones, or only for `events`.
  void ext_oneapi_barrier();
  void ext_oneapi_barrier(const std::vector<event>& events);

  void ext_oneapi_graph(const detail::ExecutableGraph& graph);

  void use_kernel_bundle(const kernel_bundle<bundle_state::executable>& bundle);

  template <auto& SpecName>
  void set_specialization_constant(detail::SpecializationValue<SpecName> value) {
    detail::SetSpecialization(*this, detail::SpecializationSetting::Of<SpecName>(value));
  }
  template <auto& SpecName>
  detail::SpecializationValue<SpecName> get_specialization_constant() const {
    return detail::ReadSpecialization<SpecName>(detail::Specializations(*this));
  }

 private:
  friend struct detail::Internal;
  explicit handler(detail::runtime::CommandGroup* impl) : impl_(impl) {}

  template <class Name, int D, class Kernel>
  void ParallelFor(range<D> size, const Kernel& kernel_function) {
    detail::LaunchCall<Name>(*this, detail::RangeBody<D, Kernel>{{kernel_function}, size}, size);
  }
  template <class Name, int D, class Kernel>
  void ParallelFor(nd_range<D> size, const Kernel& kernel_function) {
    detail::LaunchCall<Name>(*this, detail::NdRangeBody<D, Kernel>{{kernel_function}}, size);
  }
  template <class Name, int D>
  void ParallelFor(range<D>, const kernel&) {
    RefuseKernelObject();
  }
  template <class Name, int D>
  void ParallelFor(nd_range<D>, const kernel&) {
    RefuseKernelObject();
  }
  [[noreturn]] static void RefuseKernelObject();
  template <class Name, class Range, class First, class Second, class... Rest>
  void ParallelFor(Range size, First& first, Second& second, Rest&... rest) {
    constexpr int kD = Range::dimensions;
    if constexpr (std::is_convertible_v<First&, id<kD>>) {
      using Body = detail::OffsetRangeBody<kD, std::remove_const_t<Second>>;
      detail::LaunchCall<Name>(*this, Body{{{second}, size}, first}, size);
    } else {
      detail::ReductionLauncher<Name>::Launch(*this, size, first, second, rest...);
    }
  }

  template <SYCLEMU_ACCESSOR_PARAMETERS(1)>
  void* Require(const SYCLEMU_ACCESSOR(1) & acc) {
    static_assert(Target1 != target::local && Target1 != target::host_buffer,
                  "a command group can only require an accessor for commands");
    return detail::Require(*this, detail::Internal::Impl(acc).binding, {Mode1, Target1});
  }
  template <SYCLEMU_ACCESSOR_PARAMETERS(1)>
  void* Source(const SYCLEMU_ACCESSOR(1) & acc) {
    static_assert(Mode1 == access_mode::read || Mode1 == access_mode::read_write,
                  "the source of a copy needs access_mode::read or read_write");
    return Require(acc);
  }
  template <SYCLEMU_ACCESSOR_PARAMETERS(1)>
  void* Destination(const SYCLEMU_ACCESSOR(1) & acc) {
    static_assert(Mode1 != access_mode::read && Mode1 != access_mode::atomic,
                  "the destination of a copy or a fill needs a mode that writes");
    return Require(acc);
  }

  detail::runtime::CommandGroup* impl_;
};

}  // namespace sycl
