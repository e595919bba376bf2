cmake_minimum_required(VERSION 3.16...4.0)
project(consumer CXX)
set(CMAKE_CXX_STANDARD 20)

add_executable(sub_groups sub_groups.cc)

find_package(OpenMP REQUIRED)
add_library(open_mp_library STATIC open_mp.cc)
target_link_libraries(open_mp_library PUBLIC OpenMP::OpenMP_CXX)
set_property(TARGET open_mp_library PROPERTY INTERPROCEDURAL_OPTIMIZATION ON)
file(WRITE ${CMAKE_BINARY_DIR}/empty.cc "")
add_executable(open_mp ${CMAKE_BINARY_DIR}/empty.cc)
target_link_libraries(open_mp open_mp_library)
set_property(TARGET open_mp PROPERTY INTERPROCEDURAL_OPTIMIZATION ON)

# A project that sets CMAKE_CXX_COMPILER to syclemu-c++ needs none of these.
if(USE_PACKAGE)
  find_package(syclemu REQUIRED)
  add_sycl_to_target(TARGET sub_groups SOURCES sub_groups.cc ${SYCL_OPTIONS})
  add_sycl_to_target(TARGET open_mp_library)
  add_sycl_to_target(TARGET open_mp)
endif()
