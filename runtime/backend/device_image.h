// What the device pass and a hardware backend agree on. This includes nothing, since it comes
// before the user's source.
#pragma once

namespace syclemu::backend {

// A SPIR-V module with some of one translation unit's kernels, or with its SYCL_EXTERNAL functions.
//
// An entry point takes the closure by value, then for an nd_range kernel a pointer to local memory,
// and last a pointer to a KernelFailure.
struct DeviceImage {
  const char* source;
  const unsigned char* spirv;
  decltype(sizeof 0) size;
  // The signatures of SYCL_EXTERNAL functions, one a line.
  const char* imports;
  const char* exports;
};

// Offers an image's exports to other images for as long as it lives.
class ImageRegistration {
 public:
  explicit ImageRegistration(const DeviceImage& image);
  ImageRegistration(const ImageRegistration&) = delete;
  ImageRegistration& operator=(const ImageRegistration&) = delete;
  ~ImageRegistration();

 private:
  const DeviceImage& image_;
};

// All zero before a launch. The first work-item to fail fills it in, with terminated strings.
struct KernelFailure {
  unsigned failed;
  unsigned line;
  char kind[32];
  char message[256];
  char file[216];
};

}  // namespace syclemu::backend
