module KoptUnsafeAtomicsExt

import Kopt
import UnsafeAtomics

# On x86 the package writes this fence in assembly.
Kopt.@device_override function UnsafeAtomics.fence(::typeof(UnsafeAtomics.seq_cst), ::typeof(UnsafeAtomics.none))
    Core.Intrinsics.atomic_fence(:sequentially_consistent)
    return
end

end
