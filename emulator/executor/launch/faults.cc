#include "emulator/executor/launch/faults.h"

#include <pthread.h>
#include <ucontext.h>

#include <csignal>
#include <cstdint>
#include <cstdio>
#include <span>
#include <string>

#include "emulator/executor/launch/kernel_report.h"
#include "emulator/executor/launch/worker.h"

namespace syclemu::emulator {
namespace {

constexpr size_t kSignalStackBytes = size_t{96} << 10;

struct sigaction previous_segv;
struct sigaction previous_fpe;

std::span<std::byte> CurrentStack() {
  if (!Fiber::Current().stack().empty()) return Fiber::Current().stack();
  pthread_attr_t attributes;
  void* bottom = nullptr;
  size_t bytes = 0;
  if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
    pthread_attr_getstack(&attributes, &bottom, &bytes);
    pthread_attr_destroy(&attributes);
  }
  return {static_cast<std::byte*>(bottom), bytes};
}

// Takes the place of the DIV or IDIV that has trapped, with a divisor of one.
void DivideByOne(greg_t* registers) {
  const auto* next = reinterpret_cast<const uint8_t*>(registers[REG_RIP]);
  while ((*next & 0xfe) != 0xf6) ++next;  // Prefixes.
  if (*next++ == 0xf6) {
    registers[REG_RAX] &= ~0xff00;  // A byte's remainder.
  } else {
    registers[REG_RDX] = 0;
  }
  const int mode = *next >> 6;
  int base = *next++ & 7;
  if (mode != 3 && base == 4) base = *next++ & 7;
  next += mode == 1 ? 1 : mode == 2 || (mode == 0 && base == 5) ? 4 : 0;  // The displacement.
  registers[REG_RIP] = reinterpret_cast<greg_t>(next);
}

void ExplainSegmentationFault(const siginfo_t& info, uintptr_t stack_pointer) {
  const std::span<std::byte> stack = CurrentStack();
  if (stack_pointer < reinterpret_cast<uintptr_t>(stack.data()) + 4096) {
    const size_t bytes =
        Fiber::Current().stack().empty() ? stack.size() : Worker::Current().run().stack_bytes();
    FailInKernel(ReportKind::kStackOverflow, Place::Of({}),
                 "a work-item needs more than its " + std::to_string(bytes >> 10) +
                     "K of stack; SYCLEMU_STACK_SIZE raises that");
  }
  char address[32];
  std::snprintf(address, sizeof address, "%#zx", reinterpret_cast<uintptr_t>(info.si_addr));
  ReportInKernel(ReportKind::kOutOfBounds, Severity::kFatal, Place::Of({}),
                 std::string("segmentation fault at address ") + address);
}

void OnSignal(int signal, siginfo_t* info, void* context) {
  const bool is_fault = info->si_code > 0;  // Rather than sent by a process.
  if (is_fault && intrinsics::host::current_item != nullptr) {
    greg_t* const registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
    if (signal == SIGSEGV) {
      ExplainSegmentationFault(*info, registers[REG_RSP]);
    } else if (info->si_code == FPE_INTDIV) {
      ReportDivisionByZero(Place::Of({}));
      return DivideByOne(registers);
    }
  }
  const struct sigaction& previous = signal == SIGFPE ? previous_fpe : previous_segv;
  if ((previous.sa_flags & SA_SIGINFO) != 0) return previous.sa_sigaction(signal, info, context);
  if (previous.sa_handler != SIG_DFL && previous.sa_handler != SIG_IGN) {
    return previous.sa_handler(signal);
  }
  // A fault happens again on return, and then has its usual effect.
  sigaction(signal, &previous, nullptr);
  if (!is_fault) raise(signal);
}

bool InstallHandlers() {
  struct sigaction action = {};
  action.sa_sigaction = OnSignal;
  // The handler may never return, so the signal is not blocked meanwhile.
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  sigaction(SIGSEGV, &action, &previous_segv);
  sigaction(SIGFPE, &action, &previous_fpe);
  return true;
}

}  // namespace

FaultHandlers::FaultHandlers() {
  [[maybe_unused]] static const bool installed = InstallHandlers();
  stack_t stack;
  if (sigaltstack(nullptr, &stack) != 0 || (stack.ss_flags & SS_DISABLE) == 0) return;
  signal_stack_ = std::make_unique_for_overwrite<std::byte[]>(kSignalStackBytes);
  stack = {.ss_sp = signal_stack_.get(), .ss_flags = 0, .ss_size = kSignalStackBytes};
  sigaltstack(&stack, nullptr);
}

FaultHandlers::~FaultHandlers() {
  if (signal_stack_ == nullptr) return;
  const stack_t none = {.ss_sp = nullptr, .ss_flags = SS_DISABLE, .ss_size = 0};
  sigaltstack(&none, nullptr);
}

}  // namespace syclemu::emulator
