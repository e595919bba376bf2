# find_package(syclemu) gives the targets syclemu::sycl and syclemu::mkl, and the function add_sycl_to_target.

include("${CMAKE_CURRENT_LIST_DIR}/syclemuTargets.cmake")

# Sets the variable to whether the project's C++ compiler is syclemu-c++, under any of its names.
function(_syclemu_is_the_compiler variable)
  get_filename_component(compiler "${CMAKE_CXX_COMPILER}" REALPATH)
  if(compiler MATCHES "/(syclemu-c[+][+]|syclemu/oneapi/bin/icp?x)$")
    set(${variable} TRUE PARENT_SCOPE)
  else()
    set(${variable} FALSE PARENT_SCOPE)
  endif()
endfunction()

# add_sycl_to_target(TARGET name [SOURCES file...] [LEVEL_ZERO])
#
# Links the target to syclemu, and compiles its C++ sources through syclemu-c++, with the C++
# library of the project's compiler, so that kernels are device code. LEVEL_ZERO also embeds SPIR-V. SOURCES is
# accepted as other SYCL implementations accept it, and does not narrow the choice of sources.
function(add_sycl_to_target)
  cmake_parse_arguments(PARSE_ARGV 0 arg "LEVEL_ZERO" "TARGET" "SOURCES")
  if(NOT TARGET "${arg_TARGET}" OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: add_sycl_to_target(TARGET name [SOURCES file...] [LEVEL_ZERO]), "
                        "with an existing target; got: ${ARGV}")
  endif()

  # target_link_libraries() would have to match the signature that the project uses with it.
  set_property(TARGET ${arg_TARGET} APPEND PROPERTY LINK_LIBRARIES syclemu::sycl)
  set_property(TARGET ${arg_TARGET} APPEND PROPERTY INTERFACE_LINK_LIBRARIES syclemu::sycl)

  get_target_property(prefix syclemu::sycl SYCLEMU_PREFIX)
  _syclemu_is_the_compiler(is_the_compiler)
  set(launcher "${prefix}/libexec/syclemu/launcher")
  if(NOT is_the_compiler)
    set_property(TARGET ${arg_TARGET} PROPERTY CXX_COMPILER_LAUNCHER "${launcher}")
    # Sanitizers, OpenMP and LTO need the libraries and the linker that go with the compiler.
    set_property(TARGET ${arg_TARGET} PROPERTY CXX_LINKER_LAUNCHER "${launcher}")
  endif()
  if(arg_LEVEL_ZERO)
    target_compile_options(${arg_TARGET} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:--level-zero>")
  endif()
endfunction()
