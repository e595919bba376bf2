#include "emulator/library_call.h"

#include <string>

#include "emulator/checks/checks.h"
#include "emulator/memory.h"
#include "emulator/report/allocations.h"
#include "emulator/report/pause.h"
#include "runtime/backend/error.h"

namespace syclemu::emulator {
namespace {

class DirectAccess final : public backend::OperandAccess {
 public:
  DirectAccess(const char* name, const Place& place, uint32_t threads)
      : name_(name), place_(place), threads_(threads) {}

  std::byte* Open(const backend::Operand& operand) override {
    if (operand.bytes > RoomAt(operand.address)) {
      const std::string action = std::string(name_) + (operand.writes ? " writes" : " reads");
      if (!ReportOverrun(action.c_str(), operand.address, operand.bytes, place_,
                         Severity::kFatal)) {
        throw backend::Error(backend::Error::Code::kKernel,
                             action + " past the end of an allocation");
      }
    }
    if (checks::Enabled()) checks::CheckOperand(operand);
    return operand.address;
  }

  void Close() override {}
  uint32_t threads() const override { return threads_; }

 private:
  const char* name_;
  const Place& place_;
  uint32_t threads_;
};

}  // namespace

void RunLibraryCall(const backend::LibraryCall& call, const Place& submitted_at, uint32_t threads) {
  const PauseChecks pause;
  DirectAccess access(call.name, submitted_at, threads);
  call.run(access);
}

}  // namespace syclemu::emulator
