# find_package(MKL) gives oneMKL's names for syclemu::mkl. Domains that it lacks have no target.

get_filename_component(MKL_ROOT "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
include("${MKL_ROOT}/../../../lib/cmake/syclemu/syclemuTargets.cmake")
get_target_property(MKL_INCLUDE syclemu::mkl INTERFACE_INCLUDE_DIRECTORIES)

set(MKL_IMPORTED_TARGETS
  MKL::MKL MKL::MKL_DPCPP MKL::MKL_SYCL MKL::MKL_SYCL::BLAS MKL::MKL_SYCL::RNG)
foreach(_mkl_target IN LISTS MKL_IMPORTED_TARGETS)
  if(NOT TARGET ${_mkl_target})
    add_library(${_mkl_target} INTERFACE IMPORTED)
    set_target_properties(${_mkl_target} PROPERTIES INTERFACE_LINK_LIBRARIES syclemu::mkl)
  endif()
endforeach()
unset(_mkl_target)
