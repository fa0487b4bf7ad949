// Subgroups of any size do what the interpreter's do: the device's own, and emulated ones.
// DEFINE: %{compare} = python3 %S/Inputs/lanes.py %s
// RUN: %{compare} host 4,64 --check-passes
// RUN: %if vulkan %{ %{compare} vulkan 8,64 --check-passes %}
// RUN: %if vulkan %{ %{compare} vulkan 8 --features=-maximal-reconvergence %}
// RUN: %if vulkan %{ %{compare} vulkan 8 --features=-subgroup-ballot %}
// RUN: %if opencl %{ %{compare} opencl 16 %}
// RUN: %if opencl %{ %{compare} opencl 32 --features=-subgroups %}
// RUN: %if cuda-gpu %{ %{compare} cuda 16,32,64 %}

!out = memref<140x8xi64>

func.func private @item() -> index {
  %x = gpu.thread_id x
  %y = gpu.thread_id y
  %z = gpu.thread_id z
  %width = gpu.block_dim x
  %height = gpu.block_dim y
  %plane = arith.muli %z, %height : index
  %row = arith.addi %plane, %y : index
  %first = arith.muli %row, %width : index
  %item = arith.addi %first, %x : index
  return %item : index
}

func.func private @put(%out: !out, %column: i64, %value: i64) {
  %item = func.call @item() : () -> index
  %at = arith.index_cast %column : i64 to index
  memref.store %value, %out[%item, %at] : !out
  return
}

// The whole workgroup reaches every op.
func.func @together(%out: !out) attributes {gpu.kernel} {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c2 = arith.constant 2 : i64
  %c3 = arith.constant 3 : i64
  %c4 = arith.constant 4 : i64
  %c5 = arith.constant 5 : i64
  %c6 = arith.constant 6 : i64
  %c7 = arith.constant 7 : i64
  %index = func.call @item() : () -> index
  %item = arith.index_cast %index : index to i64
  %square = arith.muli %item, %item : i64

  %lane = gpu.lane_id
  %lane_i64 = arith.index_cast %lane : index to i64
  func.call @put(%out, %c0, %lane_i64) : (!out, i64, i64) -> ()
  %subgroup = gpu.subgroup_id : index
  %subgroup_i64 = arith.index_cast %subgroup : index to i64
  func.call @put(%out, %c1, %subgroup_i64) : (!out, i64, i64) -> ()
  %count = gpu.num_subgroups : index
  %count_i64 = arith.index_cast %count : index to i64
  func.call @put(%out, %c2, %count_i64) : (!out, i64, i64) -> ()

  %rest = arith.remui %square, %c3 : i64
  %holds = arith.cmpi ne, %rest, %c0 : i64
  %mask = subgroup.ballot %holds
  func.call @put(%out, %c3, %mask) : (!out, i64, i64) -> ()
  %is_small = arith.cmpi ult, %rest, %c2 : i64
  %all = subgroup.vote all %is_small
  %all_i64 = arith.extui %all : i1 to i64
  func.call @put(%out, %c4, %all_i64) : (!out, i64, i64) -> ()

  %sum = gpu.subgroup_reduce add %square : (i64) -> i64
  func.call @put(%out, %c5, %sum) : (!out, i64, i64) -> ()
  %cluster = gpu.subgroup_reduce add %square uniform cluster(size = 2, stride = 2) : (i64) -> i64
  func.call @put(%out, %c6, %cluster) : (!out, i64, i64) -> ()
  %first = gpu.subgroup_broadcast %square, first_active_lane : i64
  func.call @put(%out, %c7, %first) : (!out, i64, i64) -> ()
  return
}

// Lanes return early, and leave a loop at different times. Those that skip the second op of an iteration must not
// run the first op of the next without the others.
func.func @apart(%out: !out) attributes {gpu.kernel} {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c2 = arith.constant 2 : i64
  %c3 = arith.constant 3 : i64
  %c7 = arith.constant 7 : i64
  %true = arith.constant true
  %index = func.call @item() : () -> index
  %item = arith.index_cast %index : index to i64
  %seventh = arith.remui %item, %c7 : i64
  %leaves = arith.cmpi eq, %seventh, %c3 : i64
  cf.cond_br %leaves, ^end, ^loop(%c0, %c0 : i64, i64)
^loop(%i: i64, %seen: i64):
  %here = subgroup.ballot %true
  %tripled = arith.muli %seen, %c3 : i64
  %with_first = arith.addi %tripled, %here : i64
  %turn = arith.addi %i, %item : i64
  %is_odd = arith.trunci %turn : i64 to i1
  cf.cond_br %is_odd, ^odd, ^latch(%with_first : i64)
^odd:
  %sum = gpu.subgroup_reduce add %turn : (i64) -> i64
  %with_second = arith.xori %with_first, %sum : i64
  cf.br ^latch(%with_second : i64)
^latch(%all_seen: i64):
  %next = arith.addi %i, %c1 : i64
  %again = arith.cmpi ult, %i, %seventh : i64
  cf.cond_br %again, ^loop(%next, %all_seen : i64, i64), ^after
^after:
  func.call @put(%out, %c0, %all_seen) : (!out, i64, i64) -> ()
  %met = subgroup.ballot %true
  func.call @put(%out, %c1, %met) : (!out, i64, i64) -> ()
  %greatest = gpu.subgroup_reduce maxui %item : (i64) -> i64
  func.call @put(%out, %c2, %greatest) : (!out, i64, i64) -> ()
  cf.br ^end
^end:
  return
}
