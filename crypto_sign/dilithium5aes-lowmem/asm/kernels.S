#include "../../../common/dilithium/aes/kernels.S"
