#pragma once

// matrix_params: what an architecture can multiply, at compile time.

#include <cstddef>
#include <sycl/ext/oneapi/experimental/device_architecture.hpp>
#include <sycl/ext/oneapi/matrix/joint_matrix.hpp>

namespace sycl::detail::xmx {

// The lanes of its matrix engine, or zero if it has none.
constexpr size_t WidthOf(ext::oneapi::experimental::architecture name) {
  using Name = decltype(name);
  if (name >= Name::intel_gpu_bmg_g21 || name == Name::intel_gpu_pvc) return 16;
  const bool is_dg2 = name >= Name::intel_gpu_dg2_g10 && name <= Name::intel_gpu_dg2_g12;
  return is_dg2 || name == Name::intel_gpu_arl_h ? 8 : 0;
}

}  // namespace sycl::detail::xmx

namespace sycl::ext::oneapi::experimental::matrix {

// Without sizes, gives those of one instruction. Fails to compile for what the architecture lacks.
template <architecture Arch, typename A, typename B, typename C, typename D = C, size_t SizeM = 0,
          size_t SizeN = 0, size_t SizeK = 0>
struct matrix_params {
  static constexpr size_t M = SizeM != 0 ? SizeM : 8;
  static constexpr size_t N = SizeN != 0 ? SizeN : sycl::detail::xmx::WidthOf(Arch);
  static constexpr size_t K = SizeK != 0 ? SizeK : 32 / sizeof(sycl::detail::xmx::Stored<A>);
  static_assert(
      sycl::detail::xmx::CanMultiply<A, B, C, D>(sycl::detail::xmx::WidthOf(Arch), M, N, K),
      "these types and sizes are not among the matrix_combinations of this Intel architecture");

  template <typename Group, layout Layout>
  using joint_matrix_a = joint_matrix<Group, A, use::a, M, K, Layout>;
  template <typename Group, layout Layout>
  using joint_matrix_b = joint_matrix<Group, B, use::b, K, N, Layout>;
  template <typename Group>
  using joint_matrix_c = joint_matrix<Group, C, use::accumulator, M, N>;
  template <typename Group>
  using joint_matrix_d = joint_matrix<Group, D, use::accumulator, M, N>;
};

}  // namespace sycl::ext::oneapi::experimental::matrix
