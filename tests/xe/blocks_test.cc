// Each form of block message, against the element that each lane should get.
#include <gtest/gtest.h>

#include <array>
#include <cstdint>

#include "tests/xe/lanes.h"

namespace syclemu::tests {
namespace {

constexpr int kWidth = 144;  // In bytes, like the pitch.
constexpr int kHeight = 40;
constexpr int kPitch = 160;

#define LESS_ONE(base) reinterpret_cast<long>(base), kWidth - 1, kHeight - 1, kPitch - 1
#define WHOLE(base) base, kWidth, kHeight, kPitch

class XeBlocksTest : public ::testing::Test {
 protected:
  // Where blocks of T start: inside, over two edges, and over the other two.
  template <class T>
  static std::vector<std::array<int, 2>> Corners() {
    return {{4, 3},
            {sizeof(T) == 8 ? 0 : -4, -1},
            {static_cast<int>(kWidth / sizeof(T)) - 4, kHeight - 1}};
  }

  template <class T>
  static bool IsInside(int x, int y) {
    return x >= 0 && y >= 0 && x * sizeof(T) < kWidth && y < kHeight;
  }

  // `load(base, position)` must give `expected(at, lane, i)`, where `at(x, y)` is the T at that
  // distance from the position.
  template <class T, class Element, class Kernel, class Expected>
  void ExpectLoads(Kernel load, Expected expected) {
    for (const auto [left, top] : Corners<T>()) {
      const auto at = [&, left = left, top = top](int x, int y) -> uint64_t {
        T value = 0;
        if (IsInside<T>(left + x, top + y)) {
          std::memcpy(&value, &bytes_[(top + y) * kPitch + (left + x) * sizeof(T)], sizeof value);
        }
        return value;
      };
      const auto loaded =
          InEachLane<Element>(queue_, [load, base = memory_.data(), x = left, y = top](int) {
            return load(base, Position{x, y});
          });
      EXPECT_EQ(loaded, Tabulate<Element>(loaded.size() / 16,
                                          [&](int lane, int i) { return expected(at, lane, i); }))
          << "at " << left << ", " << top;
    }
  }

  // `store(base, position, data)` must put row i of the block, with `kPerLane` Ts from each lane.
  template <class T, int kPerLane, class Data, class Kernel>
  void ExpectStores(Kernel store) {
    constexpr int kCount = sizeof(Data) / sizeof(T);
    const PerLane<T> values = SeededBits<T>(16 * kCount, 2);
    const SharedArray<T> data(queue_, values);
    for (const auto [left, top] : Corners<T>()) {
      InEachLane<int>(
          queue_, [store, base = memory_.data(), in = data.data(), x = left, y = top](int lane) {
            store(base, Position{x, y}, Load<Data>(in, lane));
            return 0;
          });
      for (int i = 0; i < 16 * kCount; ++i) {
        const int x = left + i / kCount * kPerLane + i % kPerLane;
        const int y = top + i % kCount / kPerLane;
        if (IsInside<T>(x, y))
          std::memcpy(&bytes_[y * kPitch + x * sizeof(T)], &values[i], sizeof(T));
      }
      EXPECT_EQ(memory_.Read(), bytes_);
    }
  }

  sycl::queue queue_ = QueueOn("bmg");
  std::vector<uint8_t> bytes_ = SeededBits<uint8_t>(size_t{kPitch} * kHeight, 1);
  SharedArray<uint8_t> memory_{queue_, bytes_};
};

#define AT(expression) [](auto at, int lane, int i) { return expression; }
#define LOADS(expression) [](uint8_t* base, Position position) { return expression; }
#define FILLS(T, count, ...)             \
  [](uint8_t* base, Position position) { \
    std::array<T, count> to;             \
    __VA_ARGS__;                         \
    return to;                           \
  }

TEST_F(XeBlocksTest, IgcLoads) {
  ExpectLoads<uint16_t, uint16_t>(
      LOADS(__builtin_IB_subgroup_block_read_flat_u16_m8k16v2(LESS_ONE(base), position)),
      AT(at(i / 8 * 16 + lane, i % 8)));
  ExpectLoads<uint16_t, uint16_t>(
      LOADS(__builtin_IB_subgroup_block_read_flat_u16_m1k16v2(LESS_ONE(base), position)),
      AT(at(i * 16 + lane, 0)));
  ExpectLoads<uint8_t, uint8_t>(
      LOADS(__builtin_IB_subgroup_block_read_cacheopts_u8_m4k32v1(LESS_ONE(base), position, 0)),
      AT(at(2 * lane + i % 2, i / 2)));
  ExpectLoads<uint32_t, uint32_t>(
      LOADS(__builtin_IB_subgroup_block_read_flat_u32_m4k8v1(LESS_ONE(base), position)),
      AT(at(lane % 8, 2 * i + lane / 8)));
}

TEST_F(XeBlocksTest, IgcLoadsThatRearrange) {
  ExpectLoads<uint8_t, uint8_t>(
      LOADS(__builtin_IB_subgroup_block_read_flat_transform_u8_k32v2(LESS_ONE(base), position)),
      AT(at(i / 32 * 16 + lane, i % 32)));
  ExpectLoads<uint32_t, uint32_t>(
      LOADS(__builtin_IB_subgroup_block_read_flat_transpose_u32_k4(LESS_ONE(base), position)),
      AT(at(i, lane)));
  ExpectLoads<uint8_t, uint8_t>(LOADS(__builtin_IB_subgroup_block_read_cacheopts_transpose_u8_m32k4(
                                    LESS_ONE(base), position, 0)),
                                AT(at(i / 2, 2 * lane + i % 2)));
}

TEST_F(XeBlocksTest, PortableLoads) {
  ExpectLoads<uint8_t, uint8_t>(
      FILLS(uint8_t, 4, __spirv_Subgroup2DBlockLoadINTEL(1, 32, 1, 2, WHOLE(base), position, &to)),
      AT(at(i / 2 * 32 + 2 * lane + i % 2, 0)));
  ExpectLoads<uint32_t, uint32_t>(
      FILLS(uint32_t, 2, __spirv_Subgroup2DBlockLoadINTEL(4, 8, 1, 2, WHOLE(base), position, &to)),
      AT(lane < 8 ? at(8 * i + lane, 0) : 0));
  ExpectLoads<uint16_t, uint16_t>(
      FILLS(uint16_t, 3, __spirv_Subgroup2DBlockLoadINTEL(2, 12, 3, 1, WHOLE(base), position, &to)),
      AT(lane < 12 ? at(lane, i) : 0));
  ExpectLoads<uint16_t, uint16_t>(
      FILLS(uint16_t, 32,
            __spirv_Subgroup2DBlockLoadTransformINTEL(2, 16, 16, 2, WHOLE(base), position, &to)),
      AT(at(i / 16 * 16 + lane, i % 16)));
  ExpectLoads<uint32_t, uint32_t>(
      FILLS(uint32_t, 4,
            __spirv_Subgroup2DBlockLoadTransposeINTEL(4, 2, 32, 1, WHOLE(base), position, &to)),
      AT(at(i / 2, 2 * lane + i % 2)));
  ExpectLoads<uint64_t, uint64_t>(
      FILLS(uint64_t, 2,
            __spirv_Subgroup2DBlockLoadTransposeINTEL(8, 4, 8, 1, WHOLE(base), position, &to)),
      AT(lane < 8 ? at(2 * i, lane) : at(2 * i + 1, lane - 8)));
}

TEST_F(XeBlocksTest, OpenClLoads) {
  ExpectLoads<uint16_t, uint16_t>(
      FILLS(uint16_t, 8,
            intel_sub_group_2d_block_read_16b_4r16x2c(WHOLE(base), position, to.data())),
      AT(at(i / 4 * 16 + lane, i % 4)));
}

TEST_F(XeBlocksTest, VisaLoads) {
  ExpectLoads<uint16_t, uint16_t>(
      [](uint8_t* base, Position position) {
        Vec<uint32_t, 4> packed;
        VISA(
            "lsc_load_block2d.ugm.ca.uc (M1_NM, 1) %0:d16.1x16x8nt flat[%1, %2, 39, 0x9f:ud, %3, "
            "%4]" : "=rw"(packed) : "rw.u"(base),
            "P"(kWidth - 1), "rw.u"(position.x), "rw.u"(position.y));
        return packed;
      },
      AT(at(lane, i)));
}

// The payload outlives the constructor, and each object has its own.
struct Rows {
  [[gnu::noinline]] Rows(uint8_t* base, int y)
      : payload(__builtin_IB_subgroup_createBlock2DAddressPayload(LESS_ONE(base), 0, y, 16, 2, 1)) {
  }
  int* payload;
};

TEST_F(XeBlocksTest, AddressPayloads) {
  ExpectLoads<uint32_t, uint32_t>(
      [](uint8_t* base, Position position) {
        const Rows first(base, position.y);
        const Rows second(base, position.y + 1);
        __builtin_IB_subgroup_setBlock2DAddressPayloadBlockX(first.payload, position.x);
        __builtin_IB_subgroup_setBlock2DAddressPayloadBlockX(second.payload, position.x + 3);
        int* const third = __builtin_IB_subgroup_copyBlock2DAddressPayload(first.payload);
        __builtin_IB_subgroup_addBlock2DAddressPayloadBlockY(third, 4);
        std::array<Vec<uint32_t, 2>, 3> rows;
        rows[0] = __builtin_IB_subgroup_block_read_ap_u32_m2k16v1(first.payload, 0, 0, 0);
        rows[1] = __builtin_IB_subgroup_block_read_ap_u32_m2k16v1(second.payload, -3, 1, 0);
        Vec<uint32_t, 2> last;
        VISA("lsc_load_block2d.ugm (M1, 1) %0:d32.16x2nn flat[%1+(0,0)]" : "=rw"(last) : "rw.u"(
            third));
        rows[2] = last;
        return rows;
      },
      AT(at(lane, i)));
}

TEST_F(XeBlocksTest, Stores) {
  ExpectStores<uint32_t, 1, Vec<uint32_t, 4>>([](uint8_t* base, Position position, auto data) {
    __builtin_IB_subgroup_block_write_flat_u32_m4k16v1(LESS_ONE(base), position, data);
  });
  ExpectStores<uint16_t, 2, Vec<uint16_t, 16>>([](uint8_t* base, Position position, auto data) {
    __spirv_Subgroup2DBlockStoreINTEL(2, 32, 8, 1, &data, WHOLE(base), position);
  });
  ExpectStores<uint8_t, 2, std::array<uint16_t, 2>>(
      [](uint8_t* base, Position position, auto data) {
        intel_sub_group_2d_block_write_8b_2r32x1c(WHOLE(base), position, data.data());
      });
  ExpectStores<uint32_t, 1, Vec<uint32_t, 2>>([](uint8_t* base, Position position, auto data) {
    const Rows rows(base, position.y - 2);
    __builtin_IB_subgroup_setBlock2DAddressPayloadBlockX(rows.payload, position.x + 1);
    VISA("lsc_store_block2d.ugm (M1, 1) flat[%1+(-1,2)] %0:d32.16x2nn" ::"rw"(data),
         "rw.u"(rows.payload));
  });
}

TEST_F(XeBlocksTest, RowsSuitAnySubGroupSize) {
  const std::vector<uint16_t> values = SeededBits<uint16_t>(128, 3);
  const SharedArray<uint16_t> from(queue_, values);
  SharedArray<uint16_t> to(queue_, 128);
  const auto loaded = InEachLane<uint16_t, 32>(queue_, [in = from.data(), out = to.data()](int) {
    const auto row = intel_sub_group_block_read_us4(in);
    __spirv_SubgroupBlockWriteINTEL(out, row);
    return row;
  });
  EXPECT_EQ(loaded,
            Tabulate<uint16_t>(4, [&](int lane, int i) { return values[i * 32 + lane]; }, 32));
  EXPECT_EQ(to.Read(), values);
}

TEST_F(XeBlocksTest, BrokenRulesAreReported) {
  uint8_t* const base = memory_.data();
  const auto load_from = [](uint8_t* from) {
    return [from](int) {
      return __builtin_IB_subgroup_block_read_flat_u32_m4k8v1(LESS_ONE(from), Position{});
    };
  };
  SYCLEMU_EXPECT_REPORT("block-2d", InEachLane<int>(queue_, load_from(base + 16)));
  SYCLEMU_EXPECT_REPORT("unsupported", InEachLane<int, 32>(queue_, load_from(base)));
  SYCLEMU_EXPECT_REPORT(
      "misaligned", InEachLane<int>(queue_, [base](int) {
        return intel_sub_group_block_read_us4(reinterpret_cast<uint16_t*>(base + 2));
      }));
  SYCLEMU_EXPECT_REPORT("block-2d", InEachLane<int>(queue_, [base](int) {
                          int row = 0;
                          VISA("lsc_load_block2d.ugm (M1, 1) %0:d32.16x1nn flat[%1]" : "=rw"(
                              row) : "rw.u"(Rows(base, 0).payload));
                          return row;
                        }));
}

TEST_F(XeBlocksTest, PrefetchesNeedAGpuWithBlocks) {
  const auto prefetch = [](int lane) {
    __builtin_IB_subgroup_block_read_prefetch_u16_m8k16v2(LESS_ONE(nullptr), Position{}, 4);
    __spirv_Subgroup2DBlockPrefetchINTEL(2, 32, 8, 1, WHOLE(nullptr), Position{});
    return lane;
  };
  EXPECT_EQ(InEachLane<int>(queue_, prefetch).back(), 15);
  sycl::queue older = QueueOn("dg2");
  SYCLEMU_EXPECT_REPORT("unsupported", InEachLane<int>(older, prefetch));
}

}  // namespace
}  // namespace syclemu::tests
