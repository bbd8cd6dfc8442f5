# MCUboot's hook, and the header that holds its keys.

string(REPLACE "," ";" key_files "${CONFIG_DILITHIUM_MCUBOOT_KEY_FILES}")
string(REPLACE "," ";" masks "${CONFIG_DILITHIUM_MCUBOOT_KEY_IMAGES}")
list(LENGTH key_files key_count)
list(LENGTH masks mask_count)
if(key_count EQUAL 0)
  message(FATAL_ERROR "Set CONFIG_DILITHIUM_MCUBOOT_KEY_FILES to your ML-DSA public key.")
elseif(NOT mask_count EQUAL 0 AND NOT mask_count EQUAL key_count)
  message(FATAL_ERROR "CONFIG_DILITHIUM_MCUBOOT_KEY_IMAGES needs one mask for each key file.")
endif()

set(generated "${CMAKE_CURRENT_BINARY_DIR}/keys")
file(MAKE_DIRECTORY "${generated}")
set(includes "")
set(keys "")
set(index 0)
foreach(key_file IN LISTS key_files)
  string(STRIP "${key_file}" key_file)
  string(CONFIGURE "${key_file}" key_file)
  get_filename_component(key_file "${key_file}" ABSOLUTE BASE_DIR "${APPLICATION_CONFIG_DIR}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${key_file}")
  set(name mldsa_key_${index})
  execute_process(
    COMMAND "${PYTHON_EXECUTABLE}" "${root}/key_to_c.py" "${key_file}" "${generated}/${name}.h"
      --public --name ${name}
    RESULT_VARIABLE status ERROR_VARIABLE said OUTPUT_QUIET)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "Cannot read a key of CONFIG_DILITHIUM_MCUBOOT_KEY_FILES:\n${said}")
  endif()

  set(mask DILITHIUM_MCUBOOT_ALL_IMAGES)
  if(mask_count GREATER 0)
    list(GET masks ${index} mask)
    string(STRIP "${mask}" mask)
    if(NOT mask MATCHES "^(0[xX][0-9a-fA-F]+|[1-9][0-9]*|0)$")
      message(FATAL_ERROR "In CONFIG_DILITHIUM_MCUBOOT_KEY_IMAGES, '${mask}' is not a mask.")
    endif()
  endif()
  string(APPEND includes "#include \"${name}.h\"\n")
  string(APPEND keys " KEY(${name}, ${mask})")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE "${generated}/mldsa_keys.h" "${includes}#define DILITHIUM_MCUBOOT_KEYS(KEY)${keys}\n")

zephyr_include_directories("${root}/common/boot")
zephyr_library_include_directories("${generated}")
zephyr_library_sources("${root}/common/boot/mcuboot_hook.c")
zephyr_library_link_libraries(MCUBOOT_BOOTUTIL)
# The context is taken from autoconf.h, where Kconfig has quoted it for C.
zephyr_library_compile_definitions(DILITHIUM_MCUBOOT_CONFIG="mldsa_keys.h"
  DILITHIUM_MCUBOOT_CONTEXT=CONFIG_DILITHIUM_MCUBOOT_CONTEXT)

dilithium_define_choice(MCUBOOT_PREHASH MCUBOOT_PREHASH SHA2_256 SHA2_384 SHA2_512)
dilithium_define_flags(MCUBOOT_SELF_TEST MCUBOOT_OWN_HOOK)
dilithium_define_values(MCUBOOT_IS_REVOKED MCUBOOT_UNWRAP_STACK_BYTES)
