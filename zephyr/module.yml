name: dilithium-lowmem
build:
  cmake: zephyr
  kconfig: zephyr/Kconfig
