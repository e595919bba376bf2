// Many small commands.
#include "suite.h"

namespace {

constexpr int kCommands = 1500;

void Kernels(Suite& suite) {
  int* const cells = suite.Array<int>(256);
  sycl::queue unordered(suite.queue.get_context(), suite.queue.get_device());
  suite.Time(
      "submit_events",
      [&] {
        sycl::event last = unordered.fill(cells, 0, 32);
        for (int i = 0; i < kCommands; ++i) {
          last = unordered.parallel_for(sycl::range<1>(32), last,
                                        [=](sycl::id<1> j) { cells[j] += 2; });
        }
        last.wait();
      },
      [&] { return cells[31] == 2 * kCommands; });

  suite.Time(
      "submit_independent",
      [&] {
        for (int i = 0; i < 256 * 6; ++i) {
          unordered.single_task([=] {
            if (i < 256) cells[i] = i;
          });
        }
        unordered.wait();
      },
      [&] { return cells[255] == 255; });

  suite.Time(
      "submit_nd_range",
      [&] {
        for (int i = 0; i < kCommands; ++i) {
          suite.queue.parallel_for(sycl::nd_range<2>({16, 16}, {8, 8}), [=](sycl::nd_item<2> item) {
            cells[item.get_global_linear_id()] = i;
          });
        }
      },
      [&] { return cells[255] == kCommands - 1; });

  suite.Time(
      "submit_reduction",
      [&] {
        cells[0] = 0;
        for (int i = 0; i < kCommands; ++i) {
          suite.queue
              .parallel_for(sycl::range<1>(300), sycl::reduction(cells, sycl::plus<>()),
                            [=](sycl::id<1> j, auto& sum) { sum += static_cast<int>(j[0] & 1); })
              .wait();
        }
      },
      [&] { return cells[0] == 150 * kCommands; });
}

void Memory(Suite& suite) {
  int* const cells = suite.Array<int>(32);
  int seen = 0;
  suite.Time(
      "submit_small_copies",
      [&] {
        for (int i = 0; i < kCommands; ++i) {
          suite.queue.memcpy(cells, &i, sizeof(i));
          suite.queue.memcpy(&seen, cells, sizeof(i)).wait();
        }
      },
      [&] { return seen == kCommands - 1; });

  suite.Time(
      "submit_small_fills",
      [&] {
        for (int i = 0; i < kCommands; ++i) suite.queue.fill(cells, i, 32);
      },
      [&] { return cells[31] == kCommands - 1; });

  suite.Time(
      "submit_allocations",
      [&] {
        for (int i = 0; i < kCommands; ++i) {
          int* const scratch = sycl::malloc_device<int>(64, suite.queue);
          suite.queue.single_task([=] { scratch[5] = i; });
          suite.queue.memcpy(&seen, scratch + 5, sizeof(i)).wait();
          sycl::free(scratch, suite.queue);
        }
      },
      [&] { return seen == kCommands - 1; });

  sycl::buffer<int> buffer{sycl::range<1>(32)};
  suite.Time(
      "submit_host_accessor",
      [&] {
        for (int i = 0; i < kCommands; ++i) {
          suite.queue.submit([&](sycl::handler& cgh) {
            const sycl::accessor out(buffer, cgh, sycl::write_only, sycl::no_init);
            cgh.parallel_for(sycl::range<1>(32), [=](sycl::id<1> j) { out[j] = i; });
          });
          seen = sycl::host_accessor(buffer, sycl::read_only)[7];
        }
      },
      [&] { return seen == kCommands - 1; });

  suite.Time(
      "submit_new_buffers",
      [&] {
        seen = 0;
        for (int i = 0; i < kCommands; ++i) {
          sycl::buffer<int> brief(&seen, sycl::range<1>(1));
          suite.queue.submit([&](sycl::handler& cgh) {
            const sycl::accessor both(brief, cgh);
            cgh.single_task([=] { ++both[0]; });
          });
        }
      },
      [&] { return seen == kCommands; });
}

}  // namespace

int main(int argc, char** argv) {
  Suite suite(argc, argv);
  Kernels(suite);
  Memory(suite);
  return suite.ExitStatus();
}
