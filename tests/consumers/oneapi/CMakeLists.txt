# A project that knows only oneAPI.
cmake_minimum_required(VERSION 3.20)
project(for_oneapi C CXX)

foreach(language C CXX)
  if(NOT CMAKE_${language}_COMPILER_ID STREQUAL IntelLLVM OR
     CMAKE_${language}_COMPILER_VERSION VERSION_LESS 2025)
    message(FATAL_ERROR "The ${language} compiler is not from oneAPI 2025")
  endif()
endforeach()
find_package(MKL 2024 CONFIG REQUIRED)
if(COMMAND add_sycl_to_target)
  message(FATAL_ERROR "MKL would replace a project's own add_sycl_to_target")
endif()
find_package(IntelSYCL REQUIRED)
find_package(OpenMP REQUIRED)
find_library(RUNTIME sycl REQUIRED)
find_library(LOADER ze_loader REQUIRED)

add_executable(product product.cc factor.c)
add_sycl_to_target(TARGET product SOURCES product.cc)
target_link_libraries(product PRIVATE IntelSYCL::SYCL_CXX MKL::MKL_SYCL::BLAS ${RUNTIME} ${LOADER})

enable_testing()
add_test(NAME product COMMAND product)
