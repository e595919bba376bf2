# find_package(syclemu) gives the target syclemu::sycl and the function add_sycl_to_target.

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
endif()

unset(_syclemu_prefix)
unset(_syclemu_root)

# add_sycl_to_target(TARGET name [SOURCES file...] [LEVEL_ZERO])
#
# Links the target to syclemu, and compiles its C++ sources through syclemu-c++ with the project's
# own compiler, so that kernel attributes are honoured. LEVEL_ZERO also embeds SPIR-V. SOURCES is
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
  get_filename_component(compiler "${CMAKE_CXX_COMPILER}" REALPATH)
  get_filename_component(compiler "${compiler}" NAME)
  set(launcher "${prefix}/libexec/syclemu/launcher")
  if(NOT compiler STREQUAL "syclemu-c++")
    set_property(TARGET ${arg_TARGET} PROPERTY CXX_COMPILER_LAUNCHER "${launcher}")
  endif()
  if(arg_LEVEL_ZERO)
    target_compile_options(${arg_TARGET} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:--level-zero>")
  endif()
endfunction()
