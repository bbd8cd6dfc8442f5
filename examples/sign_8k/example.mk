# The link fails unless the static data and 768 bytes of stack fit the part's 8 KiB.
# The image holds the secret key, so only its owner may read it.
$(BUILD)/sign.elf: sign_8k/main.c send_hex.h $(BUILD)/secret_key.h $(DILITHIUM) $(HAL) \
		$(ROOT)/common/hal/stm32vldiscovery.c
	umask 077 && $(LINK) -mcpu=cortex-m3 -DDILITHIUM_ONLY_ALGORITHM=DILITHIUM_ML_DSA_87 \
		-T$(ROOT)/ldscripts/stm32vldiscovery.ld -Wl,--defsym=__stack_reserve=768

$(BUILD)/secret_key.h: $(BUILD)/ML-DSA-87.pem
	$(VENV_PYTHON) $(ROOT)/key_to_c.py $< $@

sign_8k: $(BUILD)/sign.elf
	$(call challenge,$(QEMU) -M stm32vldiscovery)
