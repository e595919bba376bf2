// Objects that are made at first use, so that a program may fork before that, and never destroyed,
// since SYCL objects in statics may outlive every exit handler.
#pragma once

#include "runtime/backend/happens_before.h"

namespace syclemu::backend {

// The one result of `make`, which is a lambda.
template <class Make>
auto& Immortal(Make make) {
  static auto* const object = [&make] {
    auto* const made = new auto(make());
    HappensBefore(made);
    return made;
  }();
  HappensAfter(object);
  return *object;
}

// The process's one T.
template <class T>
T& Immortal() {
  return Immortal([] { return T(); });
}

}  // namespace syclemu::backend
