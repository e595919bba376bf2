#pragma once

#include <cstdint>
#include <cstring>
#include <sycl/specialization_id.hpp>
#include <vector>

namespace syclemu::runtime {

// Values of specialization constants, laid out as specialization_id.hpp reads them.
class ConstantTable {
 public:
  using Setting = sycl::detail::SpecializationSetting;

  bool empty() const { return words_.empty(); }
  const std::vector<uint64_t>& words() const { return words_; }
  const uint64_t* data() const { return empty() ? nullptr : words_.data(); }

  // False if a value was set by code that was built without the device pass.
  bool named_for_hardware() const { return named_for_hardware_; }

  void Set(const Setting& setting) {
    if (empty()) words_.push_back(0);
    size_t at = 0;
    while (words_[at] != 0 && words_[at] != setting.address) at = Next(at);
    if (words_[at] == 0) {
      const size_t length = (setting.size + sizeof(uint64_t) - 1) / sizeof(uint64_t);
      words_.insert(words_.end() - 1, {setting.address, setting.name_hash, length});
      words_.resize(words_.size() + length);
    }
    std::memcpy(&words_[at + kHeading], setting.value, setting.size);
    named_for_hardware_ = named_for_hardware_ && setting.name_hash != 0;
  }

  void SetAll(const ConstantTable& other) {
    const std::vector<uint64_t>& from = other.words_;
    for (size_t at = 0; at + 1 < from.size(); at = other.Next(at)) {
      Set({from[at], from[at + 1], &from[at + kHeading], from[at + 2] * sizeof(uint64_t)});
    }
  }

 private:
  static constexpr size_t kHeading = sycl::detail::kSpecializationHeadingWords;

  size_t Next(size_t at) const { return at + kHeading + words_[at + 2]; }

  std::vector<uint64_t> words_;
  bool named_for_hardware_ = true;
};

}  // namespace syclemu::runtime
