# The image holds the seed, so only its owner may read it.
$(BUILD)/identity.elf: $(addprefix identity/,main.c statements.c chain.c identity.h der.h part.ld) \
		external_boot/flash.c send_hex.h $(BUILD)/device_seed.h $(BUILD)/root_hash.h $(DILITHIUM) \
		$(MICROBIT)
	umask 077 && $(LINK) -mcpu=cortex-m0 -DDILITHIUM_ONLY_ALGORITHM=DILITHIUM_ML_DSA_65 \
		-Tidentity/part.ld

$(BUILD)/device.pem $(BUILD)/root.pem:
	mkdir -p $(@D)
	$(KEYGEN) ML-DSA-65 -o $@

$(BUILD)/device_seed.h: $(BUILD)/device.pem
	$(VENV_PYTHON) $(ROOT)/key_to_c.py --seed --name device_seed $< $@

$(BUILD)/root_hash.h: $(BUILD)/root.pem
	$(VENV_PYTHON) $(ROOT)/key_to_c.py --hash --name root_hash $< $@

# The device runs in the directory that holds its external flash.
DEVICE_DIR := $(BUILD)/identity
DEVICE := (cd $(DEVICE_DIR) && $(QEMU) -M microbit -global nrf51-soc.sram-size=6144 \
	-kernel ../identity.elf)

# $(call ask_device,COMMAND,FILE) keeps the device's answer to what COMMAND prints.
ask_device = { $1; } | $(DEVICE) > $(DEVICE_DIR)/$2 || { tail -n 1 $(DEVICE_DIR)/$2; exit 1; }

identity: $(BUILD)/identity.elf
	mkdir -p $(DEVICE_DIR)
	$(call ask_device,printf r,request.hex)
	head -c 32 /dev/urandom > $(DEVICE_DIR)/nonce
	$(call ask_device,printf t; cat $(DEVICE_DIR)/nonce,token.hex)
	$(VENV_PYTHON) identity/factory.py $(BUILD)/root.pem $(DEVICE_DIR)
	$(call ask_device,printf c,verdict)
	echo "identity: $$(cat $(DEVICE_DIR)/verdict)"
