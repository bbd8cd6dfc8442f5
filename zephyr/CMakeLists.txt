# The Zephyr module: the library, and MCUboot's hook. README.md has its use.
if(NOT CONFIG_DILITHIUM)
  return()
endif()

get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)

# The macros are global, since dilithium.h and the hook must see what the library was built with.
function(dilithium_define_flags)
  foreach(name IN LISTS ARGN)
    if(CONFIG_DILITHIUM_${name})
      zephyr_compile_definitions(DILITHIUM_${name})
    endif()
  endforeach()
endfunction()

# An empty string or 0 leaves the macro undefined.
function(dilithium_define_values)
  foreach(name IN LISTS ARGN)
    if(NOT "${CONFIG_DILITHIUM_${name}}" MATCHES "^0?$")
      zephyr_compile_definitions(DILITHIUM_${name}=${CONFIG_DILITHIUM_${name}})
    endif()
  endforeach()
endfunction()

# Defines `name` as the constant of dilithium.h whose option, behind `prefix`, is set.
function(dilithium_define_choice name prefix)
  foreach(choice IN LISTS ARGN)
    if(CONFIG_DILITHIUM_${prefix}_${choice})
      zephyr_compile_definitions(DILITHIUM_${name}=DILITHIUM_${choice})
    endif()
  endforeach()
endfunction()

zephyr_library_named(dilithium)
zephyr_include_directories("${root}/common/dilithium/include")
zephyr_library_include_directories("${root}/common/keccak")
zephyr_library_sources("${root}/common/dilithium/dilithium.c")
if(CONFIG_DILITHIUM_ASSEMBLY)
  zephyr_library_sources("${root}/common/dilithium/dilithium_asm.S")
endif()
if(CONFIG_TRAP_UNALIGNED_ACCESS)
  zephyr_library_compile_options(-mno-unaligned-access)
endif()
if(CONFIG_NO_OPTIMIZATIONS)
  # Unoptimised, the library wipes kilobytes of stack, which would overflow most threads'.
  set_source_files_properties("${root}/common/dilithium/dilithium.c" PROPERTIES COMPILE_OPTIONS -Os)
endif()

dilithium_define_choice(ONLY_ALGORITHM ONLY ML_DSA_44 ML_DSA_65 ML_DSA_87)
dilithium_define_choice(ONLY_SETTING ONLY TINY LOWMEM FAST)
dilithium_define_flags(ASSEMBLY NO_TABLES SMALL_CODE NARROW_MULTIPLY PRIVATE_SIGNATURE_BUFFER
  EXTERNAL_SHAKE)
dilithium_define_values(YIELD KECCAK_SECTION STACK_WIPE_BYTES)

if(CONFIG_DILITHIUM_MCUBOOT)
  include("${CMAKE_CURRENT_LIST_DIR}/mcuboot.cmake")
endif()
