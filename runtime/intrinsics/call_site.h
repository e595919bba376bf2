// Names the place in the user's source from which a function was called.
#pragma once

#if __cplusplus >= 202002L
#include <source_location>
#else
// Both compilers offer __builtin_source_location in C++17 once its result type exists, and g++ has
// no other way to tell columns and template instantiations apart.
namespace std {
struct source_location {
  struct __impl {
    const char* _M_file_name;
    const char* _M_function_name;
    unsigned _M_line;
    unsigned _M_column;
  };
};
}  // namespace std
#endif

namespace syclemu::intrinsics {

// Take one as a defaulted parameter: `CallSite site = CallSite::Here()`. One site may have several
// records, one in each translation unit, so compare contents where the addresses differ.
struct CallSite {
  struct Record {
    const char* file;
    const char* function;
    unsigned line;
    unsigned column;
  };

  static constexpr CallSite Here(const void* location = __builtin_source_location()) {
    return {location};
  }
  const Record& record() const { return *static_cast<const Record*>(location); }

  const void* location;
};

}  // namespace syclemu::intrinsics
