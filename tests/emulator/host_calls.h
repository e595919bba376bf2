// What a kernel cannot do, for tests of how the emulator copes with it. The device pass takes an
// undefined function of namespace syclemu for one of the emulator's, and links the host's
// definition.
#pragma once

#include <chrono>
#include <stdexcept>
#include <thread>

namespace syclemu {

void ThrowFromKernel(const char* message);
void SleepInKernel(std::chrono::milliseconds pause);

#ifndef __SYCL_DEVICE_ONLY__
// NOLINTBEGIN(misc-definitions-in-headers): each test has one source.
void ThrowFromKernel(const char* message) { throw std::runtime_error(message); }
void SleepInKernel(std::chrono::milliseconds pause) { std::this_thread::sleep_for(pause); }
// NOLINTEND(misc-definitions-in-headers)
#endif

}  // namespace syclemu
