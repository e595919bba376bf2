#pragma once

#include <map>
#include <string>

#include "compiler/support/files.h"
#include "compiler/support/text.h"

namespace syclemu::compiler {

// For each descriptor of a new program, the descriptor of ours that it is a copy of.
using Redirections = std::map<int, int>;

// Runs programs, with no shell in between. Several threads may use it at once.
class Runner {
 public:
  // From now on, SIGINT, SIGTERM and SIGHUP stop the running programs and so unwind their callers.
  static void ForwardSignals();
  // Ends this process by the signal that was forwarded, if there was one.
  static void RaiseForwardedSignal();

  Runner(Scratch& scratch, bool verbose) : scratch_(scratch), verbose_(verbose) {}

  // A runner whose programs write their messages to `descriptor`.
  Runner WithMessagesTo(int descriptor) const;

  // These two throw ToolFailure if the program fails. Capture returns its standard output.
  void Run(const Arguments& command, const Redirections& redirections = {}) const;
  std::string Capture(const Arguments& command) const;
  // Discards the program's messages, and returns whether it succeeded.
  bool Try(const Arguments& command) const;

  Scratch& scratch() const { return scratch_; }

 private:
  int Spawn(Arguments command, Redirections redirections) const;

  Scratch& scratch_;
  bool verbose_;
  Redirections always_;
};

}  // namespace syclemu::compiler
