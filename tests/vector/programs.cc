// The programs of executor_test.py. The first argument names one, and the second is its size.
#include <sys/wait.h>
#include <unistd.h>
#include <sycl/ext/intel/esimd.hpp>
#include <sycl/sycl.hpp>

#include <cstdio>
#include <map>
#include <numeric>
#include <string>

namespace {

constexpr size_t kGroup = 64;
using Atomic = sycl::atomic_ref<unsigned, sycl::memory_order::acq_rel, sycl::memory_scope::device>;

// Gives each item's place in `out` a value, in one launch of `items`.
using Program = void (*)(sycl::queue& queue, unsigned* out, size_t items);

void Waves(sycl::queue& queue, unsigned* out, size_t items) {
  queue.parallel_for(sycl::nd_range<1>(items, kGroup), [=](sycl::nd_item<1> item) {
    auto x = static_cast<float>(item.get_global_id(0));
    for (int i = 0; i < 20; ++i) {
      x += sycl::sin(sycl::reduce_over_group(item.get_group(), sycl::cos(x), sycl::plus<>()));
    }
    out[item.get_global_id(0)] = sycl::bit_cast<unsigned>(x);
  });
}

void Forked(sycl::queue& queue, unsigned* out, size_t items) {
  Waves(queue, out, items);
  queue.wait();
  const pid_t child = fork();
  if (child != 0) waitpid(child, nullptr, 0);
  Waves(queue, out, items);
  queue.wait();
  if (child == 0) _exit(0);
}

void Esimd(sycl::queue& queue, unsigned* out, size_t items) {
  queue.parallel_for(items / 16, [=](sycl::id<1> i) SYCL_ESIMD_KERNEL {
    const sycl::ext::intel::esimd::simd<unsigned, 16> ids(i[0] * 16, 1);
    (ids * ids).copy_to(out + i[0] * 16);
  });
}

void Spins(sycl::queue& queue, unsigned* out, size_t items) {
  queue.parallel_for(sycl::nd_range<1>(items, kGroup), [=](sycl::nd_item<1> item) {
    const size_t id = item.get_global_id(0);
    while (id % 2 == 0 && Atomic(out[id + 1]).load() == 0) {
    }
    Atomic(out[id]).store(id);
  });
}

void Divides(sycl::queue& queue, unsigned* out, size_t items) {
  queue.parallel_for(items, [=](size_t i) { out[i] = 1000 / (static_cast<unsigned>(i) - 77); });
}

void DividesByOne(sycl::queue& queue, unsigned* out, size_t items) {
  queue.parallel_for(
      items, [=](size_t i) { out[i] = 1000 / (i == 77 ? 1 : static_cast<unsigned>(i) - 77); });
}

void Prints(sycl::queue& queue, unsigned* out, size_t items) {
  queue.parallel_for(items, [=](size_t i) {
    out[i] = i;
    if (i % 50 == 7) sycl::ext::oneapi::experimental::printf("%zu %.1f\n", i, out[i] * 0.5F);
  });
}

void Mix(sycl::nd_item<1> item, unsigned* __restrict values) {
  const size_t own = item.get_local_id(0);
  values[own] = own + 2;
  for (int round = 0; round < 3; ++round) {
    sycl::group_barrier(item.get_group());
    const unsigned sum = values[own] + values[kGroup - 1 - own] * values[0];
    sycl::group_barrier(item.get_group());
    values[own] = sum;
  }
}

void SharesRestrictedMemory(sycl::queue& queue, unsigned* out, size_t items) {
  queue.parallel_for(sycl::nd_range<1>(items, kGroup),
                     [=](sycl::nd_item<1> item) { Mix(item, out + item.get_group(0) * kGroup); });
}

void SomeLanesLeave(sycl::queue& queue, unsigned* out, size_t items) {
  queue.parallel_for(sycl::nd_range<1>(items, kGroup), [=](sycl::nd_item<1> item) {
    if (item.get_global_id(0) == 70) return;
    sycl::group_barrier(item.get_group());  // Item 70 has left.
    out[item.get_global_id(0)] = 1;
  });
}

void ASubGroupLeaves(sycl::queue& queue, unsigned* out, size_t items) {
  queue.parallel_for(sycl::nd_range<1>(items, kGroup), [=](sycl::nd_item<1> item) {
    if (item.get_local_id(0) >= kGroup / 2) return;
    out[item.get_global_id(0)] = sycl::any_of_group(item.get_group(), true) ? 1 : 2;
  });
}

void Misaligned(sycl::queue& queue, unsigned* out, size_t items) {
  queue.parallel_for(items, [=](size_t i) {
    ++Atomic(*reinterpret_cast<unsigned*>(reinterpret_cast<char*>(out) + (i == 77 ? 1 : 0)));
  });
}

void ReadsUnsetLocalMemory(sycl::queue& queue, unsigned* out, size_t items) {
  queue.parallel_for(sycl::nd_range<1>(items, kGroup), [=](sycl::nd_item<1> item) {
    auto& tile =
        *sycl::ext::oneapi::group_local_memory_for_overwrite<unsigned[kGroup]>(item.get_group());
    out[item.get_global_id(0)] = std::exchange(tile[item.get_local_id(0)], 1);
  });
}

}  // namespace

int main(int /*argc*/, char** argv) {
  const std::map<std::string, Program> programs = {{"waves", Waves},
                                                   {"forked", Forked},
                                                   {"esimd", Esimd},
                                                   {"spins", Spins},
                                                   {"prints", Prints},
                                                   {"restricted", SharesRestrictedMemory},
                                                   {"divides", Divides},
                                                   {"divides_by_one", DividesByOne},
                                                   {"some_lanes_leave", SomeLanesLeave},
                                                   {"a_sub_group_leaves", ASubGroupLeaves},
                                                   {"misaligned", Misaligned},
                                                   {"unset", ReadsUnsetLocalMemory}};
  const size_t items = std::stoul(argv[2]);
  sycl::queue queue;
  auto* const out = sycl::malloc_shared<unsigned>(items, queue);
  queue.fill(out, 0U, items).wait();
  programs.at(argv[1])(queue, out, items);
  queue.wait_and_throw();
  std::printf("%u\n", std::accumulate(out, out + items, 0U, [](unsigned hash, unsigned value) {
                return hash * 31 + value;
              }));
  sycl::free(out, queue);
}
