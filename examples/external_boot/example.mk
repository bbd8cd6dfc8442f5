# The application and its signed images are those of secure_boot.
$(BUILD)/external_boot.elf: $(addprefix external_boot/,boot.c flash.c flash.h boot.ld) \
		$(BUILD)/key_hash.h $(VERDICT) $(DILITHIUM) $(MICROBIT)
	$(LINK) -mcpu=cortex-m0 -DDILITHIUM_ONLY_ALGORITHM=DILITHIUM_ML_DSA_65 -Texternal_boot/boot.ld

$(BUILD)/key_hash.h: $(BUILD)/ML-DSA-65.pem
	$(VENV_PYTHON) $(ROOT)/key_to_c.py --hash $< $@

# Raw bytes do not say what they are, so only --force replaces those of an earlier key.
$(BUILD)/public_key.bin: $(BUILD)/ML-DSA-65.pem
	$(VENV_PYTHON) $(ROOT)/key_to_c.py --public --force $< $@

# $(call external_boot,IMAGE,TEXT) puts the key and IMAGE in the external flash, starts a part whose
# own flash has only the boot loader, and fails unless it prints TEXT.
external_boot = cd $(BUILD) && cat public_key.bin $1 > external_flash.bin && \
	said=$$($(QEMU_4K) -kernel external_boot.elf < /dev/null); \
	echo "external_boot, $1: $$said"; test "$$said" = "$2"

external_boot: $(addprefix $(BUILD)/,external_boot.elf public_key.bin signed.bin flipped.bin)
	$(call external_boot,signed.bin,the application runs)
	$(call external_boot,flipped.bin,the image is refused)
