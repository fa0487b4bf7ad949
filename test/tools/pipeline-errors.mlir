// RUN: not kopt %s -p 'builtin.module(canonicalise)' 2>&1 | FileCheck %s --check-prefix=PASS
// PASS: unknown pass 'canonicalise'
// PASS: did you mean 'canonicalize'?

// RUN: not kopt %s -p 'builtin.module(canonicalize{max-iteration=1})' 2>&1 | FileCheck %s --check-prefix=OPTION
// OPTION: has no option 'max-iteration'
// OPTION: did you mean 'max-iterations'?

// RUN: not kopt %s -p 'builtin.module(canonicalize{max-iterations=many})' 2>&1 | FileCheck %s --check-prefix=VALUE
// VALUE: the option 'max-iterations' of 'canonicalize' takes {{.*}}, not 'many'

// RUN: not kopt %s -p 'builtin.module(func.fun(cse))' 2>&1 | FileCheck %s --check-prefix=ANCHOR
// ANCHOR: 'func.fun' is no anchor
// ANCHOR: did you mean 'func.func'?

// RUN: not kopt %s -p 'builtin.module(func.func(symbol-dce))' 2>&1 | FileCheck %s --check-prefix=LEVEL
// LEVEL: runs on a module, not on 'func.func'

// RUN: not kopt %s -p 'func.func(cse)' 2>&1 | FileCheck %s --check-prefix=TOP
// TOP: write 'builtin.module(func.func(...))'

// RUN: not kopt %s --canonicalise 2>&1 | FileCheck %s --check-prefix=FLAG
// FLAG: '--canonicalize'
