// kopt-reproducer 1: "any(lower-printf)"
module {
  func.func @k() attributes {gpu.kernel} {
    gpu.printf "%d" loc(#loc2)
    return loc(#loc3)
  } loc(#loc1)
} loc(#loc)
#loc = loc("<stdin>":0:0)
#loc1 = loc("<stdin>":1:1)
#loc2 = loc("<stdin>":2:3)
#loc3 = loc("<stdin>":3:3)

