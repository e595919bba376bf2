// One fault behind a helper, for reports_test.py. The argument says how the program then ends.
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <sycl/sycl.hpp>

[[gnu::always_inline]] inline void Store(int* data, size_t index) {
  data[index] = 1;  // store
}

[[gnu::always_inline]] inline void Legacy(int* data) {
  Store(data, 4);  // legacy
}

int main(int argc, char** argv) {
  const std::string ending = argc > 1 ? argv[1] : "";
  sycl::queue queue;
  int* const data = sycl::malloc_shared<int>(4, queue);
  queue.single_task([=] { Legacy(data); }).wait();  // kernel
  if (ending == "second") queue.single_task([=] { Store(data, 5); }).wait();
  if (ending == "fork") {
    if (fork() == 0) {
      sycl::free(data + 1, queue);
      _exit(0);
    }
    int status = 0;
    wait(&status);
    std::printf("child %d\n", WEXITSTATUS(status));
  }
  std::puts("ended");
  std::fflush(stdout);
  if (ending == "_exit") _exit(0);
  if (ending == "_Exit") std::_Exit(0);
  if (ending == "quick_exit") std::quick_exit(0);
  if (ending == "seven") _exit(7);
  return 0;
}
