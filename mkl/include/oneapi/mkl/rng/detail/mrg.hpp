// MRG32k3a, from L'Ecuyer, "Good parameters and implementations for combined multiple recursive
// random number generators" (1999).
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace syclemu::mkl {

// x[n + 3] = A2 x[n + 2] + A1 x[n + 1] + A0 x[n], modulo M.
template <std::uint64_t M, std::uint64_t A0, std::uint64_t A1, std::uint64_t A2>
class Recurrence {
 public:
  // Takes three of the seeds, from `first` on. A missing one is 1.
  Recurrence(std::initializer_list<std::uint32_t> seeds, std::size_t first) {
    for (std::size_t i = 0; i < 3; ++i)
      x_[i] = first + i < seeds.size() ? seeds.begin()[first + i] % M : 1;
    if ((x_[0] | x_[1] | x_[2]) == 0) x_[0] = 1;
  }

  std::uint32_t Next() {
    const std::uint32_t next = Combine({{A0, A1, A2}});
    x_[0] = x_[1];
    x_[1] = x_[2];
    return x_[2] = next;
  }

  // If t^n is c0 + c1 t + c2 t^2 modulo the characteristic polynomial, then x[n] is
  // c0 x[0] + c1 x[1] + c2 x[2].
  void Skip(std::initializer_list<std::uint64_t> count) {
    Polynomial power = {{1, 0, 0}};
    for (std::size_t digit = count.size(); digit-- > 0;) {
      const std::uint64_t bits = count.begin()[digit];
      for (int bit = 63; bit >= 0; --bit) {
        if (digit + 1 == count.size() && bits >> bit == 0) continue;
        power = Square(power);
        if ((bits >> bit & 1) != 0) power = TimesT(power);
      }
    }
    const std::uint32_t first = Combine(power);
    const std::uint32_t second = Combine(TimesT(power));
    x_[2] = Combine(TimesT(TimesT(power)));
    x_[0] = first;
    x_[1] = second;
  }

 private:
  struct Polynomial {
    std::uint64_t c[3];  // Each below M, so that a product and a sum fit.
  };

  std::uint32_t Combine(const Polynomial& p) const {
    return (p.c[0] * x_[0] % M + p.c[1] * x_[1] % M + p.c[2] * x_[2] % M) % M;
  }

  static Polynomial TimesT(const Polynomial& p) {
    return {{p.c[2] * A0 % M, (p.c[2] * A1 + p.c[0]) % M, (p.c[2] * A2 + p.c[1]) % M}};
  }

  static Polynomial Square(const Polynomial& p) {
    Polynomial sum = {};
    for (int i = 2; i >= 0; --i) {
      sum = TimesT(sum);
      for (int j = 0; j < 3; ++j) sum.c[j] = (sum.c[j] + p.c[i] * p.c[j]) % M;
    }
    return sum;
  }

  std::uint32_t x_[3];
};

// The members are as Philox's.
class Mrg {
 public:
  using Seed = std::uint32_t;
  static constexpr std::uint64_t kModulus = 4294967087;
  static constexpr bool kIsSigned = false;

  explicit Mrg(std::initializer_list<Seed> seeds) : first_(seeds, 0), second_(seeds, 3) {}

  std::uint32_t Next() { return (kModulus + first_.Next() - second_.Next()) % kModulus; }

  void Skip(std::initializer_list<std::uint64_t> count) {
    first_.Skip(count);
    second_.Skip(count);
  }

 private:
  static constexpr std::uint64_t kSecondModulus = 4294944443;

  Recurrence<kModulus, kModulus - 810728, 1403580, 0> first_;
  Recurrence<kSecondModulus, kSecondModulus - 1370589, 0, 527612> second_;
};

}  // namespace syclemu::mkl
