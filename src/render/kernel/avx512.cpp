// The kernel for AVX-512. Only this file is compiled with those instructions, so nothing else belongs in it.
#include "src/render/isa.h"

#if RT_HAS_WIDE_KERNELS
#define RT_ISA avx512
#include "src/render/kernel/kernel.h"
#endif
