// Checks the commands that run no code of the program's: copies, fills and library calls.
#pragma once

#include "emulator/checks/checkers/command_checker.h"
#include "runtime/backend/command.h"

namespace syclemu::emulator::checks {

// Call these before the memory is touched. The first does nothing for other commands than copies
// and fills.
void CheckTransfer(CommandChecker& checker, const backend::Command& command);
void CheckOperand(CommandChecker& checker, const backend::Operand& operand);

}  // namespace syclemu::emulator::checks
