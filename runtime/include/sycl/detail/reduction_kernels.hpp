// The kernels of a reduction. The user's kernel leaves a row of partial results for each worker or
// work-group, and later launches fold the rows. On one backend the order is the same in every run.
#pragma once

#include <cstddef>
#include <new>
#include <sycl/detail/launch.hpp>
#include <sycl/reducer.hpp>
#include <utility>

#include "runtime/intrinsics/scheduling.h"

namespace sycl::detail {

// What sycl::reduction gives. Dimensions is 1 for a span of Count variables, and otherwise 0.
template <class T, class Op, int Dimensions, size_t Count, bool HasIdentity>
struct Reduction {
  using Cell = typename Monoid<T, Op, HasIdentity>::Cell;
  using Reducer = reducer<T, Op, Dimensions, HasIdentity>;
  static constexpr size_t kCount = Count;

  SYCLEMU_INLINE Reducer Into(Cell* cells) const { return Internal::Make<Reducer>(monoid, cells); }
  SYCLEMU_INLINE Cell* Row(size_t row) const { return rows + row * Count; }
  SYCLEMU_INLINE void Clear(Cell* cells, size_t count) const {
    for (size_t i = 0; i < count; ++i) new (cells + i) Cell(monoid.identity);
  }

  Monoid<T, Op, HasIdentity> monoid;
  T* variables;
  bool overwrite;  // Whether the variables' old values are left out.
  Cell* rows = nullptr;
};

template <class Cell, size_t Count>
union UninitializedCells {
  SYCLEMU_INLINE UninitializedCells() {}
  Cell cells[Count];
};

// A tuple that is plain bytes.
template <size_t Index, class T>
struct PackEntry {
  T value;
};
template <class Indices, class... Ts>
struct Pack;
template <size_t... Indices, class... Ts>
struct Pack<std::index_sequence<Indices...>, Ts...> : PackEntry<Indices, Ts>... {
  template <class Body, class... Args>
  SYCLEMU_INLINE void PassTo(const Body& body, Args... args) const {
    body.Run(args..., PackEntry<Indices, Ts>::value...);
  }
};
template <class... Ts>
using PackOf = Pack<std::index_sequence_for<Ts...>, Ts...>;

// One worker's partial results for one reduction. A small scalar has several, which consecutive
// items take in turn: that lets them be the lanes of a vector.
template <class Reduction, size_t Lanes>
class WorkerCells {
  static constexpr bool kInRow = Reduction::kCount != 1;

 public:
  WorkerCells(const Reduction& reduction, size_t worker, size_t lanes)
      : reduction_(reduction), row_(reduction.Row(worker)), lanes_(lanes) {
    reduction.Clear(row_, Reduction::kCount);
    if constexpr (!kInRow) reduction.Clear(own_.cells, lanes);
  }

  SYCLEMU_INLINE typename Reduction::Reducer For(size_t lane) {
    return reduction_.Into(kInRow ? row_ : &own_.cells[lane]);
  }

  void Finish() {
    for (size_t lane = 0; !kInRow && lane < lanes_; ++lane) {
      *row_ = reduction_.monoid(*row_, own_.cells[lane]);
    }
  }

 private:
  const Reduction& reduction_;
  typename Reduction::Cell* row_;
  size_t lanes_;
  UninitializedCells<typename Reduction::Cell, Lanes> own_;
};

// Each point of the launch is a worker, which runs many of the user's items.
template <int D, class Kernel, class... Reductions>
struct RangeReductionBody {
  using Item = ItemFor<D, Kernel, typename Reductions::Reducer&...>;
  static constexpr bool kInterleave = intrinsics::kItemsRunInLockstep;
  static constexpr size_t kLanes =
      !kInterleave && ((sizeof(typename Reductions::Cell) <= 16) && ...) ? 64 : 1;

  SYCLEMU_INLINE void operator()(size_t worker, size_t, size_t) const {
    reductions.PassTo(*this, worker);
  }
  bool Contains(size_t worker, size_t, size_t) const { return worker < workers; }

  void Run(size_t worker, const Reductions&... each) const {
    const size_t items = size.size();
    const size_t share = (items - 1) / workers + 1;
    const size_t begin = kInterleave ? worker : Min(worker * share, items);
    const size_t end = kInterleave ? items : Min(begin + share, items);
    Visit(begin, end, WorkerCells<Reductions, kLanes>(each, worker, Min(kLanes, end - begin))...);
  }

  SYCLEMU_INLINE void Visit(size_t position, size_t end,
                            WorkerCells<Reductions, kLanes>&&... cells) const {
    while (position < end) {
      const id<D> first = Delinearize<id<D>>(position, size);
      const size_t run = Min(Min(kLanes, end - position), size[D - 1] - first[D - 1]);
      const auto call_for = [&](size_t lane) SYCLEMU_INLINE_LAMBDA {
        id<D> index = first;
        index[D - 1] += lane;
        Call(index, cells.For(lane)...);
      };
      if constexpr (kLanes > 1 && ((Reductions::kCount == 1) && ...)) {
        intrinsics::ForEachIndependent(run, call_for);
      } else {  // The items share their partial results.
        for (size_t lane = 0; lane < run; ++lane) call_for(lane);
      }
      position += kInterleave ? workers : run;
    }
    (cells.Finish(), ...);
  }

  SYCLEMU_INLINE void Call(const id<D>& index, typename Reductions::Reducer&&... reducers) const {
    call(Internal::Make<Item>(index, size), reducers...);
  }

  static SYCLEMU_INLINE size_t Min(size_t a, size_t b) { return a < b ? a : b; }

  KernelCall<Kernel, Item, typename Reductions::Reducer&...> call;
  PackOf<Reductions...> reductions;
  range<D> size;
  size_t workers;
};

// One work-item's partial results for one reduction, in an nd_range kernel.
template <class Reduction>
class ItemCells {
 public:
  SYCLEMU_INLINE explicit ItemCells(const Reduction& reduction) : reduction_(reduction) {
    reduction.Clear(own_.cells, Reduction::kCount);
  }

  SYCLEMU_INLINE typename Reduction::Reducer For() { return reduction_.Into(own_.cells); }

  SYCLEMU_INLINE void Finish(size_t group) const {
    const bool leads =
        (intrinsics::LocalId(0) | intrinsics::LocalId(1) | intrinsics::LocalId(2)) == 0;
    for (size_t i = 0; i < Reduction::kCount; ++i) {
      const auto of_group =
          intrinsics::Reduce(intrinsics::Members::WorkGroup(), own_.cells[i], reduction_.monoid);
      auto& total = reduction_.Row(group)[i];
      if (leads) total = reduction_.monoid(total, of_group);
    }
  }

 private:
  const Reduction& reduction_;
  UninitializedCells<typename Reduction::Cell, Reduction::kCount> own_;
};

template <int D, class Kernel, class... Reductions>
struct NdRangeReductionBody {
  SYCLEMU_INLINE void operator()() const { reductions.PassTo(*this); }

  SYCLEMU_INLINE void Run(const Reductions&... each) const {
    Visit(ItemCells<Reductions>(each)...);
  }

  SYCLEMU_INLINE void Visit(ItemCells<Reductions>&&... cells) const {
    Call(cells.For()...);
    const size_t group = Internal::Make<nd_item<D>>().get_group_linear_id();
    (cells.Finish(group), ...);
  }

  SYCLEMU_INLINE void Call(typename Reductions::Reducer&&... reducers) const {
    call(Internal::Make<nd_item<D>>(), reducers...);
  }

  KernelCall<Kernel, nd_item<D>, typename Reductions::Reducer&...> call;
  PackOf<Reductions...> reductions;
};

// Folds the first `from` rows into the first `to`, and so clears them when `from` is zero. When
// `to` is zero, it folds them into the variables.
template <class Reduction>
struct FoldBody {
  void operator()(size_t column, size_t row, size_t) const {
    const auto& monoid = reduction.monoid;
    auto total = monoid.identity;
    for (size_t i = row; i < from; i += Rows()) total = monoid(total, reduction.Row(i)[column]);
    if (to != 0) {
      new (reduction.Row(row) + column) decltype(total)(total);
    } else {
      auto& variable = reduction.variables[column];
      monoid.Extract(reduction.overwrite ? total : monoid(variable, total), variable);
    }
  }
  bool Contains(size_t column, size_t row, size_t) const {
    return column < Reduction::kCount && row < Rows();
  }
  size_t Rows() const { return to == 0 ? 1 : to; }

  Reduction reduction;
  size_t from;
  size_t to;
};

template <class Reduction>
inline constexpr bool kIsLibraryKernel<FoldBody<Reduction>> = true;

}  // namespace sycl::detail

template <int D, class Kernel, class... Reductions>
inline constexpr bool syclemu::intrinsics::kLoopsOverItems<
    sycl::detail::RangeReductionBody<D, Kernel, Reductions...>> = true;
