#include "src/render/isa.h"

#if RT_HAS_WIDE_KERNELS
#define RT_ISA avx2
#include "tests/unit/framework/lanes_probe.h"
#endif
