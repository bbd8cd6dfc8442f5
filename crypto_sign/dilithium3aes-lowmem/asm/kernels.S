#include "../../../common/dilithium/xof/aes/kernels.S"
