// What the device pass and a hardware backend agree on.
#pragma once

namespace syclemu::backend {

// A device_global that an image uses. The image knows it by `key` alone.
struct DeviceGlobalUse {
  unsigned long long key;
  void* variable;                // The host's object.
  decltype(sizeof 0) bytes;      // Of the value.
  decltype(sizeof 0) alignment;  // Of the value.
};

// Where that variable's value is on one device.
struct DeviceGlobalPlace {
  unsigned long long key;
  void* value;
};

// A SPIR-V module with some of one translation unit's kernels, or with its SYCL_EXTERNAL functions.
//
// An entry point takes the closure by value, then for an nd_range kernel a pointer to local memory,
// a pointer to a KernelFailure, and last one to a DeviceGlobalPlace for each use in its module.
struct DeviceImage {
  const char* source;
  const unsigned char* spirv;
  decltype(sizeof 0) size;
  // The signatures of SYCL_EXTERNAL functions, one a line.
  const char* imports;
  const char* exports;
  const DeviceGlobalUse* device_globals = nullptr;
  decltype(sizeof 0) device_global_count = 0;
};

// Offer an image's exports to other images, and withdraw them. The device pass writes the calls.
extern "C" void SyclemuRegisterImage(const DeviceImage* image);
extern "C" void SyclemuUnregisterImage(const DeviceImage* image);

// All zero before a launch. The first work-item to fail fills it in, with terminated strings.
struct KernelFailure {
  unsigned failed;
  unsigned line;
  char kind[32];
  char message[256];
  char file[216];
};

}  // namespace syclemu::backend
