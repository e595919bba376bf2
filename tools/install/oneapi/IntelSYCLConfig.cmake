# find_package(IntelSYCL) gives IntelSYCL::SYCL_CXX, add_sycl_to_target and DPC++'s variables.

get_filename_component(_oneapi_root "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
include("${_oneapi_root}/../../../lib/cmake/syclemu/syclemuConfig.cmake")
get_target_property(_oneapi_prefix syclemu::sycl SYCLEMU_PREFIX)

_syclemu_is_the_compiler(SYCL_FOUND)
if(SYCL_FOUND)
  set(SYCL_COMPILER "${CMAKE_CXX_COMPILER}")
  set(SYCL_COMPILER_VERSION 20250302)
  set(SYCL_IMPLEMENTATION_ID "${CMAKE_CXX_COMPILER_ID}")
  set(SYCL_LANGUAGE_VERSION 202012)
  set(SYCL_FLAGS -fsycl)
  set(SYCL_CXX_FLAGS -fsycl)
  set(SYCL_LINK_FLAGS -fsycl)
  set(SYCL_INCLUDE_DIR "${_oneapi_prefix}/include/syclemu/runtime/include")
  set(SYCL_INCLUDE_SYCL_DIR "${SYCL_INCLUDE_DIR}/sycl")
  set(SYCL_LIBRARY_DIR "${_oneapi_root}/lib")
  set(SYCL_LIBRARY "${_oneapi_prefix}/lib/libsyclemu.so")
  if(NOT TARGET IntelSYCL::SYCL_CXX)
    add_library(IntelSYCL::SYCL_CXX INTERFACE IMPORTED)
    set_target_properties(IntelSYCL::SYCL_CXX PROPERTIES
      INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:-fsycl>"
      INTERFACE_LINK_LIBRARIES syclemu::sycl)
  endif()
else()
  set(IntelSYCL_FOUND FALSE)
  set(IntelSYCL_NOT_FOUND_MESSAGE
    "The C++ compiler is '${CMAKE_CXX_COMPILER}'. Configure with -DCMAKE_CXX_COMPILER=icpx.")
endif()

unset(_oneapi_root)
unset(_oneapi_prefix)
