// RUN: kopt %s --pass-pipeline='builtin.module(mark-spin-loops)' | FileCheck %s --implicit-check-not=atomic.pause
// RUN: kopt %s --pass-pipeline='builtin.module(mark-spin-loops,mark-spin-loops)' \
// RUN:   | FileCheck %s --implicit-check-not=atomic.pause
// RUN: kopt %s --pass-pipeline='builtin.module(mark-spin-loops{max-pauses-in-call=1000})' | FileCheck %s --check-prefix=LIMIT

!p = !mem.ptr<global>

// CHECK-LABEL: @lock
// CHECK:         cf.cond_br %{{.*}}, ^{{.*}}, ^[[AGAIN:bb[0-9]+]]
// CHECK:       ^[[AGAIN]]:
// CHECK-NEXT:    atomic.pause
// CHECK-NEXT:    cf.br ^bb1 {target.unroll = 1
// LIMIT-LABEL: @lock
// LIMIT:         debug.assert {{.*}}"deadlock"
// LIMIT-NEXT:    atomic.pause
func.func @lock(%lock: !p, %free: i32, %taken: i32) {
  cf.br ^try
^try:
  %old, %won = atomic.cas %lock, %free, %taken acquire device : !p, i32
  cf.cond_br %won, ^done, ^try {target.unroll = 1}
^done:
  return
}

// CHECK-LABEL: @volatile_flag
// CHECK:         atomic.pause
// LIMIT-LABEL: @volatile_flag
// LIMIT-NOT:     debug.assert
// LIMIT:         return
func.func @volatile_flag(%flag: !p, %wanted: i32) attributes {gpu.kernel} {
  cf.br ^try
^try:
  %seen = mem.load %flag align 4 flags<volatile> : !p -> i32
  %is_set = arith.cmpi eq, %seen, %wanted : i32
  cf.cond_br %is_set, ^done, ^try
^done:
  return
}

// CHECK-LABEL: @load_and_fence
// CHECK:         atomic.pause
func.func @load_and_fence(%flag: !p, %wanted: i32) {
  cf.br ^try
^try:
  atomic.fence seq_cst device
  %seen = mem.load %flag align 4 : !p -> i32
  %is_set = arith.cmpi eq, %seen, %wanted : i32
  cf.cond_br %is_set, ^done, ^try
^done:
  return
}

// The poll steers a store, which the test reads.
// CHECK-LABEL: @through_a_branch_and_memory
// CHECK:         atomic.pause
func.func @through_a_branch_and_memory(%flag: !p, %wanted: i32, %done: !mem.ptr<private>) {
  cf.br ^try
^try:
  %seen = atomic.load %flag relaxed device : !p -> i32
  %is_set = arith.cmpi eq, %seen, %wanted : i32
  cf.cond_br %is_set, ^note, ^test
^note:
  mem.store %wanted, %done align 4 : i32, !mem.ptr<private>
  cf.br ^test
^test:
  %noted = mem.load %done align 4 : !mem.ptr<private> -> i32
  %is_done = arith.cmpi eq, %noted, %wanted : i32
  cf.cond_br %is_done, ^end, ^try
^end:
  return
}

// CHECK-LABEL: @peek
func.func @peek(%flag: !p) -> i1 {
  %zero = arith.constant 0 : i32
  %seen = atomic.rmw add %flag, %zero relaxed device : !p, i32
  %is_set = arith.cmpi ne, %seen, %zero : i32
  return %is_set : i1
}

// CHECK-LABEL: @through_a_call
// CHECK:         atomic.pause
func.func @through_a_call(%flag: !p) {
  cf.br ^try
^try:
  %is_set = func.call @peek(%flag) : (!p) -> i1
  cf.cond_br %is_set, ^done, ^try
^done:
  return
}

// CHECK-LABEL: @semaphore
// CHECK:         atomic.pause
func.func @semaphore(%count: !p, %most: i32) {
  %one = arith.constant 1 : i32
  cf.br ^try
^try:
  %before = atomic.rmw add %count, %one acquire device : !p, i32
  %fits = arith.cmpi ult, %before, %most : i32
  cf.cond_br %fits, ^done, ^undo
^undo:
  %after = atomic.rmw sub %count, %one relaxed device : !p, i32
  cf.br ^try
^done:
  return
}

// CHECK-LABEL: @two_entries
// CHECK:         atomic.pause
func.func @two_entries(%flag: !p, %wanted: i32, %skips: i1) {
  cf.cond_br %skips, ^first, ^second
^first:
  %seen = atomic.load %flag relaxed device : !p -> i32
  %is_set = arith.cmpi eq, %seen, %wanted : i32
  cf.cond_br %is_set, ^done, ^second
^second:
  atomic.fence acquire device
  cf.br ^first
^done:
  return
}

// None of the rest waits.

// CHECK-LABEL: @lock_free_update
func.func @lock_free_update(%p: !p, %first: i32, %factor: i32) {
  cf.br ^try(%first : i32)
^try(%assumed: i32):
  %product = arith.muli %assumed, %factor : i32
  %old, %won = atomic.cas %p, %assumed, %product relaxed device : !p, i32
  %lost = arith.cmpi ne, %assumed, %old : i32
  cf.cond_br %lost, ^try(%old : i32), ^done
^done:
  return
}

// CHECK-LABEL: @lock_free_maximum
func.func @lock_free_maximum(%p: !p, %value: i32) {
  cf.br ^try
^try:
  %seen = atomic.load %p relaxed device : !p -> i32
  %is_greater = arith.cmpi sgt, %value, %seen : i32
  cf.cond_br %is_greater, ^swap, ^done
^swap:
  %old, %won = atomic.cas %p, %seen, %value relaxed device : !p, i32
  cf.cond_br %won, ^done, ^try
^done:
  return
}

// CHECK-LABEL: @work_queue
func.func @work_queue(%next: !p, %count: i32) {
  %one = arith.constant 1 : i32
  cf.br ^take
^take:
  %job = atomic.rmw add %next, %one relaxed device : !p, i32
  %has_job = arith.cmpi ult, %job, %count : i32
  cf.cond_br %has_job, ^take, ^done
^done:
  return
}

// The poll steers a branch, but not whether the loop is left, other than by a throw.
// CHECK-LABEL: @polls_on_the_way
func.func @polls_on_the_way(%p: !p, %n: i32, %step: i32) {
  cf.br ^next(%n : i32)
^next(%i: i32):
  %old = atomic.rmw maxs %p, %i relaxed device : !p, i32
  %is_bad = arith.cmpi eq, %old, %n : i32
  cf.cond_br %is_bad, ^fail, ^go_on
^fail:
  debug.throw "error" "bad"
^go_on:
  %later = arith.subi %i, %step : i32
  %has_more = arith.cmpi sgt, %later, %step : i32
  cf.cond_br %has_more, ^next(%later : i32), ^done
^done:
  return
}

// CHECK-LABEL: @probes_a_table
func.func @probes_a_table(%table: !p, %bytes: i64, %empty: i32, %key: i32) {
  %first = arith.constant 0 : i64
  %step = arith.constant 4 : i64
  cf.br ^probe(%first : i64)
^probe(%at: i64):
  %entry = mem.offset %table, %at : !p
  %old, %won = atomic.cas %entry, %empty, %key relaxed device : !p, i32
  cf.cond_br %won, ^done, ^go_on
^go_on:
  %next = arith.addi %at, %step : i64
  %has_more = arith.cmpi slt, %next, %bytes : i64
  cf.cond_br %has_more, ^probe(%next : i64), ^done
^done:
  return
}
