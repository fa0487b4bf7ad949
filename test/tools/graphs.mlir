// RUN: kopt %s --emit=cfg | FileCheck %s --check-prefix=CFG
// CFG: digraph cfg
// CFG: label="say \"hi\"";
// CFG: [[ENTRY:f0b[0-9]+]] [label="{{.*}}cf.cond_br
// CFG: [[ENTRY]] -> [[LOOP:f0b[0-9]+]];
// CFG: [[LOOP]] [label="^bb1:{{.*}}call @_Z7outsidev
// CFG: [[LOOP]] -> [[LOOP]];

// RUN: kopt %s --emit=call-graph | FileCheck %s --check-prefix=CALLS
// CALLS: [[CALLER:m0f[0-9]+]] [label="say \"hi\"", style=bold];
// CALLS: [[CALLER]] -> [[CALLEE:m0f[0-9]+]];
// CALLS: [[CALLEE]] [label="outside()", style=dashed];

func.func @"say \"hi\""(%again: i1) attributes {gpu.kernel} {
  cf.cond_br %again, ^loop, ^exit
^loop:
  call @_Z7outsidev() : () -> ()
  cf.cond_br %again, ^loop, ^exit
^exit:
  return
}

func.func private @_Z7outsidev()
