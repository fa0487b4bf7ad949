//! The passes of LLVM that run on our code.

use crate::Machine;

const COMBINE: &str = "instcombine<max-iterations=1;no-verify-fixpoint>";
const SIMPLIFY: &str = "simplifycfg<switch-range-to-icmp>";
const HOIST: &str = "loop-mssa(licm<allowspeculation>)";

/// What `default<O3>` does to a function, less the repeats and the passes that left the PTX of our kernels as it was.
/// The code comes inlined and clean, and `ptxas` optimizes it again.
const FOR_PTX: &[&str] = &[
    "nvvm-intr-range",
    SIMPLIFY,
    "sroa<modify-cfg>,early-cse<memssa>",
    COMBINE,
    "speculative-execution<only-if-divergent-target>,jump-threading,correlated-propagation",
    SIMPLIFY,
    "aggressive-instcombine,tailcallelim,reassociate,constraint-elimination",
    "loop-mssa(loop-instsimplify,loop-simplifycfg,licm<no-allowspeculation>,loop-rotate,licm<allowspeculation>,\
     simple-loop-unswitch<nontrivial;trivial>)",
    SIMPLIFY,
    COMBINE,
    "loop(indvars,loop-deletion,loop-unroll-full),sroa<modify-cfg>,vector-combine,gvn,bdce",
    COMBINE,
    "jump-threading,correlated-propagation,adce,memcpyopt,dse",
    HOIST,
    "simplifycfg<switch-range-to-icmp;hoist-common-insts;sink-common-insts>,loop(loop-rotate),loop-vectorize",
    "simplifycfg<forward-switch-cond;switch-range-to-icmp;switch-to-lookup;no-keep-loops;hoist-common-insts;\
     sink-common-insts>",
    "slp-vectorizer,loop-unroll<O3>,sroa<preserve-cfg>,infer-alignment",
    COMBINE,
    HOIST,
    "div-rem-pairs",
    SIMPLIFY,
];

/// The pipeline for `machine`. A library that is linked in needs the whole of LLVM's, with its inliner.
pub(crate) fn pipeline(machine: &Machine, has_library: bool) -> String {
    if has_library || !machine.triple.starts_with("nvptx") {
        return "default<O3>".into();
    }
    // A parameter that is found to be only read gets loads through the read-only cache.
    format!(
        "ipsccp,globalopt,cgscc(function-attrs),function({}),cgscc(function-attrs),globaldce",
        FOR_PTX.join(",")
    )
}
