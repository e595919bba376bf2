#include "compiler/driver/side_by_side.h"

#include <filesystem>
#include <future>
#include <iostream>
#include <vector>

#include "compiler/support/error.h"
#include "compiler/support/files.h"
#include "compiler/support/plugin_protocol.h"

namespace syclemu::compiler {

void RunSideBySide(const Runner& runner, std::size_t count,
                   const std::function<void(std::size_t, const Runner&)>& run) {
  struct Running {
    std::filesystem::path messages;
    std::future<void> done;
  };
  std::vector<Running> devices;
  for (std::size_t pass = 1; pass < count; ++pass) {
    const std::filesystem::path messages = runner.scratch().NewPath("messages");
    devices.push_back({messages, std::async(std::launch::async,
                                            [&, pass, file = Descriptor::ForWriting(messages)] {
                                              run(pass, runner.WithMessagesTo(file.get()));
                                            })});
  }
  bool host_finished = true;
  try {
    run(0, runner);
  } catch (const ToolFailure& failure) {
    if (failure.status() != protocol::kDevicePassFailed) throw;
    host_finished = false;
  }
  for (Running& device : devices) {
    device.done.wait();
    std::cerr << ReadFile(device.messages);
    device.done.get();
  }
  if (!host_finished) throw Error("the device pass wrote no code");
}

}  // namespace syclemu::compiler
