// The kernel for every processor: SSE2 or NEON.
#define RT_ISA baseline
#include "src/render/kernel/kernel.h"
