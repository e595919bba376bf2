// Work that a library such as oneMKL would do on the device, and that host code does here.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

namespace syclemu::backend {

// `count` runs of `bytes` each, `pitch` apart, starting `offset` bytes into an operand.
struct Runs {
  size_t offset;
  size_t bytes;  // Above zero, as `count` is.
  size_t count = 1;
  size_t pitch = 0;  // At least `bytes` if there are several runs.
};

// The bytes of USM, or of a buffer's device memory, that a call uses.
struct Operand {
  std::byte* address;
  size_t bytes;  // Above zero. All of them must exist, but only the parts matter.
  std::vector<Runs> parts;
  bool reads;
  bool writes;
};

// A running call's only way to device memory. Used by one thread.
class OperandAccess {
 public:
  virtual ~OperandAccess() = default;

  // Gives where the host can use the operand's parts, at the same offsets, until Close.
  virtual std::byte* Open(const Operand& operand) = 0;
  // Makes what was written to the open operands visible to the device.
  virtual void Close() = 0;

  // How many threads the call may use. Zero if the device sets no limit.
  virtual uint32_t threads() const = 0;
};

struct LibraryCall {
  const char* name;  // For reports and traces. It lives for ever.
  // May run many times. What it throws becomes an asynchronous error.
  std::function<void(OperandAccess&)> run;
};

}  // namespace syclemu::backend
