# The image holds the seed, so only its owner may read it.
$(BUILD)/sign_4k.elf: sign_4k/main.c sign_4k/part.ld send_hex.h $(BUILD)/seed.h $(DILITHIUM) \
		$(MICROBIT)
	umask 077 && $(LINK) -mcpu=cortex-m0 -DDILITHIUM_ONLY_ALGORITHM=DILITHIUM_ML_DSA_87 \
		-Tsign_4k/part.ld

$(BUILD)/seed.h: $(BUILD)/ML-DSA-87.pem
	$(VENV_PYTHON) $(ROOT)/key_to_c.py --seed $< $@

sign_4k: $(BUILD)/sign_4k.elf
	$(call challenge,$(QEMU_4K))
