#include "../../../common/dilithium/extras/aes/kernels.S"
