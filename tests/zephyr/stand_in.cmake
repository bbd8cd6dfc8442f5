# Stands in for Zephyr's build system, with the few of its functions that the module calls. As in
# Zephyr, the options reach CMake from .config, and the C from autoconf.h.

file(STRINGS .config lines REGEX "^CONFIG_" ENCODING UTF-8)
foreach(line IN LISTS lines)
  string(REGEX MATCH "^([^=]+)=(.*)$" line "${line}")
  set(name "${CMAKE_MATCH_1}")
  string(REGEX REPLACE "^\"(.*)\"$" "\\1" ${name} "${CMAKE_MATCH_2}")
endforeach()
set(APPLICATION_CONFIG_DIR "${CMAKE_SOURCE_DIR}")

add_library(zephyr_interface INTERFACE)
target_compile_options(zephyr_interface INTERFACE -mcpu=cortex-m3 -mthumb -ffunction-sections
  $<IF:$<BOOL:${CONFIG_NO_OPTIMIZATIONS}>,-O0,-Os> "-imacros${CMAKE_SOURCE_DIR}/autoconf.h"
  $<$<COMPILE_LANGUAGE:C>:-std=c99 -Wall -Werror>)
add_library(MCUBOOT_BOOTUTIL INTERFACE)
target_include_directories(MCUBOOT_BOOTUTIL INTERFACE mcuboot)
if(CONFIG_BOOT_IMAGE_ACCESS_HOOKS)
  target_compile_definitions(MCUBOOT_BOOTUTIL INTERFACE MCUBOOT_IMAGE_ACCESS_HOOKS)
endif()

macro(zephyr_library_named name)
  set(ZEPHYR_CURRENT_LIBRARY ${name})
  add_library(${name} STATIC "")
  target_link_libraries(${name} PUBLIC zephyr_interface)
endmacro()
foreach(what sources include_directories compile_definitions compile_options link_libraries)
  cmake_language(EVAL CODE "
    function(zephyr_library_${what})
      target_${what}(\${ZEPHYR_CURRENT_LIBRARY} PRIVATE \${ARGN})
    endfunction()
    function(zephyr_${what})
      target_${what}(zephyr_interface INTERFACE \${ARGN})
    endfunction()")
endforeach()
