$(BUILD)/boot.elf: secure_boot/boot.c secure_boot/boot.ld $(BUILD)/public_key.h $(VERDICT) \
		$(DILITHIUM) $(MICROBIT)
	$(LINK) -mcpu=cortex-m0 -DDILITHIUM_ONLY_ALGORITHM=DILITHIUM_ML_DSA_65 -Tsecure_boot/boot.ld

$(BUILD)/public_key.h: $(BUILD)/ML-DSA-65.pem
	$(VENV_PYTHON) $(ROOT)/key_to_c.py --public $< $@

$(BUILD)/app.elf: secure_boot/app.c secure_boot/app.ld $(MICROBIT)
	$(LINK) -mcpu=cortex-m0 -Tsecure_boot/app.ld

$(BUILD)/signed.bin: $(BUILD)/app.elf $(BUILD)/ML-DSA-65.pem secure_boot/sign_image.py
	$(CROSS_PREFIX)-objcopy -O binary $< $(BUILD)/app.bin
	$(VENV_PYTHON) secure_boot/sign_image.py $(BUILD)/ML-DSA-65.pem $(BUILD)/app.bin $@

$(BUILD)/flipped.bin: $(BUILD)/signed.bin
	$(VENV_PYTHON) -c 'import sys; b = bytearray(sys.stdin.buffer.read()); b[-1] ^= 1; sys.stdout.buffer.write(b)' < $< > $@

# $(call boot,IMAGE,TEXT) starts a part that has 4 KiB of RAM, and fails unless it prints TEXT.
boot = said=$$($(QEMU_4K) -kernel $(BUILD)/boot.elf \
	-device loader,file=$(BUILD)/$1,addr=0x10000,force-raw=on < /dev/null); \
	echo "secure_boot, $1: $$said"; test "$$said" = "$2"

secure_boot: $(BUILD)/boot.elf $(BUILD)/signed.bin $(BUILD)/flipped.bin
	$(call boot,signed.bin,the application runs)
	$(call boot,flipped.bin,the image is refused)
