// What kernel-side code can ask for when a vector of work-items runs it at once.
//
// The device pass compiles both sides of SYCLEMU_IF_VECTOR_FORM. The item form keeps only the
// second, and the vectorizer only the first. compiler/passes/vector/ implements the built-ins
// below. In a kernel that uses one, a vector is exactly one sub-group, and between two barriers a
// group's sub-groups run one after another, in the order of their ids.
#pragma once

#include <cstddef>
#include <cstdint>

extern "C" {

bool __syclemu_in_vector_form() noexcept;

// A bit for each lane that is making this call. No access to memory moves across it.
uint32_t __syclemu_active_lanes() noexcept;
// `value` as held by `lane`, modulo the size of a sub-group.
uint32_t __syclemu_shuffle(uint32_t value, uint32_t lane) noexcept;
// No access to memory moves across this call.
void __syclemu_order_lanes() noexcept;
// `site` is a CallSite's location.
void __syclemu_group_barrier(const void* site) noexcept;
// Memory that a work-group has for this call. `bytes` is a constant.
void* __syclemu_group_scratch(size_t bytes) noexcept;
// StaticLocalMemory, with constant arguments.
void* __syclemu_static_local(const void* key, size_t bytes, size_t alignment) noexcept;

// The emulator defines the rest.

// Reports that the lanes `absent` are not at a sub-group's barrier or collective.
[[gnu::cold]] void __syclemu_lanes_are_absent(const void* site, uint32_t absent,
                                              bool is_tolerated) noexcept;
// Calls `combine` with those of a sub-group's contributions that `members` names.
void __syclemu_combine_lanes(void (*combine)(void* const*, uint32_t), void* const* contributions,
                             uint32_t members) noexcept;

// Only the vectorizer's own code calls these.

// Makes the item `item` places after the first of group `unit` current, for a call that may report.
// In a kernel without groups, `unit` is an item. SIZE_MAX says that no one item is running.
void __syclemu_locate_item(size_t unit, size_t item) noexcept;
[[gnu::cold]] void __syclemu_items_are_absent(const void* site) noexcept;
// Returns only if the user may have accepted such reports.
[[gnu::cold]] void __syclemu_division_failed(const void* site) noexcept;
// Gives an offset into the group's local memory.
size_t __syclemu_place_static_local(const void* key, size_t bytes, size_t alignment) noexcept;
}

// As `if`, for code that exists only in the vector form. --check has no such form.
#if defined(__SYCL_DEVICE_ONLY__) && !defined(SYCLEMU_SPIRV) && !defined(SYCLEMU_CHECK)
#define SYCLEMU_IF_VECTOR_FORM if (__syclemu_in_vector_form())
#else
#define SYCLEMU_IF_VECTOR_FORM if constexpr (false)
#endif
