# The library, as the target dilithium::dilithium. docs/options.md describes the options.
cmake_minimum_required(VERSION 3.14...3.25)

if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_CURRENT_BINARY_DIR)
  message(FATAL_ERROR "Building here would overwrite the Makefile. Use: cmake -S . -B build")
endif()

file(STRINGS common/dilithium/include/dilithium.h dilithium_version
  REGEX "^#define DILITHIUM_VERSION ")
string(REGEX MATCH "[0-9]+[.][0-9]+[.][0-9]+" dilithium_version "${dilithium_version}")
project(dilithium_lowmem VERSION ${dilithium_version} LANGUAGES C)

option(DILITHIUM_ASSEMBLY "Use the Cortex-M or RV32 assembly, if the compiler's target has any" OFF)
option(DILITHIUM_EXTERNAL_SHAKE "Leave the five SHAKE functions for the program to define" OFF)

add_library(dilithium STATIC common/dilithium/dilithium.c)
add_library(dilithium::dilithium ALIAS dilithium)
target_include_directories(dilithium PUBLIC common/dilithium/include PRIVATE common/keccak)
target_compile_features(dilithium PRIVATE c_std_99)

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
  # The library is one object, so only these let --gc-sections drop what a program never calls.
  target_compile_options(dilithium PRIVATE -ffunction-sections -fdata-sections)
elseif(DILITHIUM_ASSEMBLY)
  message(FATAL_ERROR "DILITHIUM_ASSEMBLY needs GCC or Clang, not ${CMAKE_C_COMPILER_ID}")
endif()

if(DILITHIUM_ASSEMBLY)
  target_sources(dilithium PRIVATE common/dilithium/dilithium_asm.S)
  target_compile_definitions(dilithium PRIVATE DILITHIUM_ASSEMBLY)
  # Both files pick their kernels by -mcpu and must agree, but many toolchain files set only the C
  # flags. So the assembly goes through the C compiler's command.
  set_source_files_properties(common/dilithium/dilithium_asm.S PROPERTIES
    LANGUAGE C COMPILE_OPTIONS "-x;assembler-with-cpp")
endif()

# A program may replace the library's weak SHAKE with an engine. If that lies in a static library,
# the linker takes it only while the five functions are undefined, which is before it has read our
# archive. So they are asked for from the start, and the archive is made to come last.
if(DILITHIUM_EXTERNAL_SHAKE)
  target_compile_definitions(dilithium PRIVATE DILITHIUM_EXTERNAL_SHAKE)
endif()
foreach(step start absorb finish squeeze close)
  if(APPLE)
    target_link_libraries(dilithium INTERFACE "-Wl,-u,_dilithium_shake_${step}")
  elseif(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
    target_link_libraries(dilithium INTERFACE "-Wl,--undefined=dilithium_shake_${step}")
  endif()
endforeach()

# CMake lists what a program names itself before what those libraries need. So once the whole project
# is read, each program that uses the archive names this target instead, after all its other
# libraries. The target is imported so that no install(EXPORT) asks for it.
add_library(dilithium::last INTERFACE IMPORTED GLOBAL)
target_link_libraries(dilithium::last INTERFACE dilithium)

function(dilithium_link_last_in_program program)
  get_property(pending TARGET ${program} PROPERTY LINK_LIBRARIES)
  set(reached "")
  while(NOT "${pending}" STREQUAL "")
    list(POP_FRONT pending item)
    string(REGEX REPLACE "^[$]<(LINK_ONLY|BUILD_INTERFACE):(.*)>$" "\\2" item "${item}")
    if(TARGET "${item}" AND NOT item IN_LIST reached)
      list(APPEND reached "${item}")
      get_property(needs TARGET "${item}" PROPERTY INTERFACE_LINK_LIBRARIES)
      list(APPEND pending ${needs})
    endif()
  endwhile()
  if("dilithium" IN_LIST reached OR "dilithium::dilithium" IN_LIST reached)
    get_property(named TARGET ${program} PROPERTY LINK_LIBRARIES)
    list(REMOVE_ITEM named dilithium dilithium::dilithium)
    set_property(TARGET ${program} PROPERTY LINK_LIBRARIES ${named} dilithium::last)
  endif()
endfunction()

function(dilithium_link_last_below directory)
  get_property(targets DIRECTORY "${directory}" PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_property(type TARGET ${target} PROPERTY TYPE)
    if(type MATCHES "EXECUTABLE|SHARED_LIBRARY|MODULE_LIBRARY")
      dilithium_link_last_in_program(${target})
    endif()
  endforeach()
  get_property(children DIRECTORY "${directory}" PROPERTY SUBDIRECTORIES)
  foreach(child IN LISTS children)
    dilithium_link_last_below("${child}")
  endforeach()
endfunction()

if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.19)
  cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}"
    CALL dilithium_link_last_below "${CMAKE_SOURCE_DIR}")
endif()

# Defines the macro `name` as the constant of dilithium.h that the variable `name` chooses.
function(dilithium_fix name help)
  if(NOT DEFINED ${name})
    set(${name} "" CACHE STRING "${help}")
    set_property(CACHE ${name} PROPERTY STRINGS "" ${ARGN})
  endif()
  string(TOUPPER "${${name}}" choice)
  string(REPLACE "-" "_" choice "${choice}")
  string(REGEX REPLACE "^DILITHIUM_" "" choice "${choice}")
  if(choice IN_LIST ARGN)
    target_compile_definitions(dilithium PRIVATE ${name}=DILITHIUM_${choice})
  elseif(NOT choice STREQUAL "")
    list(JOIN ARGN ", " choices)
    message(FATAL_ERROR "${name} is '${${name}}'; leave it empty, or choose from: ${choices}")
  endif()
endfunction()

dilithium_fix(DILITHIUM_ONLY_ALGORITHM "The one algorithm to build; empty for all"
  ML_DSA_44 ML_DSA_65 ML_DSA_87 ROUND3_2 ROUND3_3 ROUND3_5)
dilithium_fix(DILITHIUM_ONLY_SETTING "The one memory setting to build; empty for all"
  TINY LOWMEM FAST)
