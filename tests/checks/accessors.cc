// Indexes outside an accessor that stay inside an allocation, which need --check.
#include <algorithm>
#include <numeric>
#include <vector>

#include "planted.h"

using sycl::range;

template <int D>
static sycl::buffer<int, D> ZeroBuffer(range<D> size) {
  sycl::buffer<int, D> buffer(size);
  const sycl::host_accessor all(buffer);
  std::fill(all.begin(), all.end(), 0);
  return buffer;
}

CASE(PastARangedAccessor) {  // says at index (8) of an accessor whose range is (8)
  sycl::buffer buffer = ZeroBuffer(range(32));
  q.submit([&](sycl::handler& h) {
    const sycl::accessor a(buffer, h, range(8), sycl::id(4));
    h.parallel_for(8, [=](size_t i) { a[i + bug] = 1; });  // error[out-of-bounds]
  });
}

CASE(BeforeARangedAccessor) {  // says at index (-1)
  sycl::buffer buffer = ZeroBuffer(range(32));
  q.submit([&](sycl::handler& h) {
    const sycl::accessor a(buffer, h, range(8), sycl::id(4));
    h.single_task([=] { a[1] = a[-bug]; });  // error[out-of-bounds]
  });
}

CASE(BesideARangedBox) {
  sycl::buffer buffer = ZeroBuffer(range(4, 4, 4));
  q.submit([&](sycl::handler& h) {
    const sycl::accessor a(buffer, h, range(2, 2, 2), sycl::id(1, 1, 1));
    h.single_task([=] { a[0][1 + bug][0] = 1; });  // error[out-of-bounds]
  });
}

CASE(PastASubBuffer) {
  sycl::buffer whole = ZeroBuffer(range(128));
  sycl::buffer part(whole, sycl::id(0), range(64));
  q.submit([&](sycl::handler& h) {
    const sycl::accessor a(part, h);
    h.parallel_for(64 + bug, [=](sycl::id<1> i) { a[i] = 1; });  // error[out-of-bounds]
  });
}

CASE(PointerPastASubBuffer) {  // says outside the range of each of the kernel's accessors
  sycl::buffer whole = ZeroBuffer(range(128));
  sycl::buffer part(whole, sycl::id(64), range(32));
  q.submit([&](sycl::handler& h) {
    const sycl::accessor a(part, h);
    h.single_task([=] { std::fill_n(a.begin(), 32 + bug, 1); });  // error[out-of-bounds]
  });
}

CASE(PointerLacksTheOffset) {
  sycl::buffer buffer = ZeroBuffer(range(4, 8));
  q.submit([&](sycl::handler& h) {
    const sycl::accessor a(buffer, h, range(2, 2), sycl::id(1, 1));
    h.single_task([=] {
      int* p = a.get_multi_ptr<sycl::access::decorated::no>().get();
      p[bug ? 0 : 9] = p[18];  // warning[out-of-bounds]
    });
  });
}

CASE(IntoTheNextRow) {  // says at index (1, 8) of an accessor whose range is (4, 8)
  q.submit([&](sycl::handler& h) {
    const sycl::local_accessor<int, 2> tile({4, 8}, h);
    h.parallel_for(sycl::nd_range<1>(1, 1), [=](Item) {
      tile[sycl::id(1, 7 + bug)] = 1;  // warning[out-of-bounds]
    });
  });
}

CASE(FarIntoAnotherBuffer) {
  sycl::buffer first = ZeroBuffer(range(4));
  sycl::buffer second = ZeroBuffer(range(4));
  q.submit([&](sycl::handler& h) {
    const sycl::accessor a(first, h);
    const sycl::accessor b(second, h);
    h.single_task([=] { a[bug * (&b[0] - &a[0])] = 1; });  // error[out-of-bounds]
  });
}

CASE(PastAHostAccessor) {
  std::vector<int> data(16);
  sycl::buffer buffer(data.data(), range(8));
  const sycl::host_accessor a(buffer);
  a[7 + bug] = 1;  // error[out-of-bounds]
}

CASE(EndPointers) {
  sycl::buffer buffer = ZeroBuffer(range(4, 8));
  int* out = Zeros(4, q);
  q.submit([&](sycl::handler& h) {
    const sycl::accessor a(buffer, h);
    const sycl::accessor top(buffer, h, range(2, 8));
    h.single_task([=] {
      for (int y = 0; y < 4; ++y) out[y] = std::accumulate(&a[y][0], &a[y][8], 0);
      std::copy(&top[0][0], &top[2][0], &a[2][0]);
    });
  });
}
