# The targets syclemu::sycl and syclemu::mkl, without the functions, whose names a project may use.

get_filename_component(_syclemu_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

if(NOT TARGET syclemu::sycl)
  add_library(syclemu::highway SHARED IMPORTED)
  set_target_properties(syclemu::highway PROPERTIES
    IMPORTED_LOCATION "${_syclemu_prefix}/lib/syclemu/libhwy.so.1"
    INTERFACE_INCLUDE_DIRECTORIES "${_syclemu_prefix}/include/syclemu/third_party")

  set(_syclemu_root "${_syclemu_prefix}/include/syclemu")
  add_library(syclemu::sycl SHARED IMPORTED)
  set_target_properties(syclemu::sycl PROPERTIES
    IMPORTED_LOCATION "${_syclemu_prefix}/lib/libsyclemu.so"
    INTERFACE_COMPILE_FEATURES cxx_std_17
    INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off>"
    INTERFACE_INCLUDE_DIRECTORIES
      "${_syclemu_root}/runtime/include;${_syclemu_root}/simd/include;${_syclemu_root}"
    INTERFACE_LINK_LIBRARIES "syclemu::highway;-pthread"
    SYCLEMU_PREFIX "${_syclemu_prefix}")

  add_library(syclemu::mkl SHARED IMPORTED)
  set_target_properties(syclemu::mkl PROPERTIES
    IMPORTED_LOCATION "${_syclemu_prefix}/lib/libsyclemu_mkl.so"
    INTERFACE_INCLUDE_DIRECTORIES "${_syclemu_root}/mkl/include"
    INTERFACE_LINK_LIBRARIES syclemu::sycl)
endif()

unset(_syclemu_prefix)
unset(_syclemu_root)
