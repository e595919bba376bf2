cmake_minimum_required(VERSION 3.16)
project(consumer CXX)

add_executable(sub_groups sub_groups.cc)

# A project that sets CMAKE_CXX_COMPILER to syclemu-c++ needs neither of these.
if(USE_PACKAGE)
  find_package(syclemu REQUIRED)
  add_sycl_to_target(TARGET sub_groups SOURCES sub_groups.cc ${SYCL_OPTIONS})
endif()
