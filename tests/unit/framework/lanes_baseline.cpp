#define RT_ISA baseline
#include "tests/unit/framework/lanes_probe.h"
