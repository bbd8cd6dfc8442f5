#include "../../../common/dilithium/backend/kernels.S"
