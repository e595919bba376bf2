#include "emulator/checks/order/vector_clock.h"

#include <algorithm>
#include <array>
#include <utility>

namespace syclemu::emulator::checks {
namespace {

constexpr int kLeafBits = 5;
constexpr int kBranchBits = 3;

using Node = std::shared_ptr<void>;
using Leaf = std::array<uint32_t, 1 << kLeafBits>;
using Branch = std::array<Node, 1 << kBranchBits>;

int KeyBits(int height) { return kLeafBits + height * kBranchBits; }
size_t ChildOf(uint64_t key, int height) {
  return (key >> KeyBits(height - 1)) % std::tuple_size_v<Branch>;
}

template <class T>
const T& As(const Node& node) {
  return *static_cast<const T*>(node.get());
}

// Makes or copies the node, unless this is its only owner.
template <class T>
T& Own(Node& node) {
  if (node.use_count() != 1) node = std::make_shared<T>(node == nullptr ? T{} : As<T>(node));
  return *static_cast<T*>(node.get());
}

// Keeps one of the two if it can, so that later joins find the node shared.
template <class T, class Combine>
Node MergeEntries(const Node& a, const Node& b, const Combine& combine) {
  T merged;
  std::ranges::transform(As<T>(a), As<T>(b), merged.begin(), combine);
  if (merged == As<T>(b)) return b;
  return merged == As<T>(a) ? a : std::make_shared<T>(std::move(merged));
}

Node Merge(const Node& a, const Node& b, int height, size_t& compared) {
  if (a == b || b == nullptr) return a;
  if (a == nullptr) return b;
  ++compared;
  if (height == 0) return MergeEntries<Leaf>(a, b, std::ranges::max);
  return MergeEntries<Branch>(
      a, b, [&](const Node& x, const Node& y) { return Merge(x, y, height - 1, compared); });
}

}  // namespace

uint32_t VectorClock::At(uint64_t key) const {
  if (key >> KeyBits(height_) != 0) return 0;
  const Node* node = &root_;
  for (int height = height_; height > 0 && *node != nullptr; --height) {
    node = &As<Branch>(*node)[ChildOf(key, height)];
  }
  return *node == nullptr ? 0 : As<Leaf>(*node)[key % std::tuple_size_v<Leaf>];
}

void VectorClock::Raise(uint64_t key, uint32_t time) {
  if (time <= At(key)) return;
  while (key >> KeyBits(height_) != 0) Grow();
  Node* node = &root_;
  for (int height = height_; height > 0; --height) node = &Own<Branch>(*node)[ChildOf(key, height)];
  Own<Leaf>(*node)[key % std::tuple_size_v<Leaf>] = time;
}

size_t VectorClock::JoinSome(VectorClock other) {
  while (height_ < other.height_) Grow();
  while (other.height_ < height_) other.Grow();
  size_t compared = 0;
  root_ = Merge(root_, other.root_, height_, compared);
  return compared;
}

void VectorClock::Grow() {
  if (!empty()) root_ = std::make_shared<Branch>(Branch{std::move(root_)});
  ++height_;
}

}  // namespace syclemu::emulator::checks
