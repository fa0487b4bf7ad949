#include "../../frontends/Inputs/cuda.h"

#define EXPECT(condition) ((condition) ? 0 : __nvvm_atom_max_gen_i(failed, __LINE__))
