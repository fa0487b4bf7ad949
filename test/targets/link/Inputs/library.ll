@scale = addrspace(4) constant i32 3

define internal i32 @helper(i32 %x) {
  %scale = load i32, ptr addrspace(4) @scale
  %y = mul i32 %x, %scale
  ret i32 %y
}

define i32 @triple(i32 %x) {
  %y = call i32 @helper(i32 %x)
  ret i32 %y
}

define i32 @default() {
  ret i32 20
}

!llvm.module.flags = !{!0, !1, !2}
!0 = !{i32 2, !"Dwarf Version", i32 2}
!1 = !{i32 8, !"PIC Level", i32 1}
!2 = !{i32 1, !"wchar_size", i32 4}
