// Bugs that optimisation, -flto and _FORTIFY_SOURCE could hide from --check.
#include <cstring>

#include "planted.h"

CASE(OverrunUnderLto) {
  int* p = Zeros(64, q);
  q.parallel_for(64 + bug, [=](size_t i) { p[i] = 1; });  // error[out-of-bounds]
}

CASE(FortifiedMemcpy) {
  char* p = Zeros<char>(24, q);
  const size_t bytes = 24 + bug;
  q.single_task([=] {
    char own[32] = {};
    std::memcpy(own, p, bytes);  // error[out-of-bounds]
    p[0] = own[bytes - 1];
  });
}

CASE(BuiltInMemcpy) {
  char* p = Zeros<char>(48 - bug, q);
  q.single_task([=] { __builtin_memcpy(p + 24, p, 24); });  // error[out-of-bounds]
}

CASE(WideVectorType) {  // device pass only
  using Wide = int __attribute__((vector_size(32)));
  auto* p = reinterpret_cast<Wide*>(Zeros(16 - bug, q));
  q.single_task([=] { p[0] = p[1] + 1; });  // error[out-of-bounds]
}
