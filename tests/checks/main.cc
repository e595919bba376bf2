#include <string>

#include "planted.h"

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  // The report alone must fail the process.
  sycl::queue q([](const sycl::exception_list&) {});
  Cases().at(argv[1])(q, std::string(argv[2]) == "bug" ? 1 : 0);
  q.wait();
}
