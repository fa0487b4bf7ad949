; The barrier of a whole grid. One thread of each block adds to a counter, and the sum of all is 2^31, so the top bit
; flips when the last block has arrived, and the other bits are 0 again.
target triple = "nvptx64-nvidia-cuda"

@arrivals = internal addrspace(1) global i32 0

define i64 @cudaCGGetIntrinsicHandle(i32 %scope) {
  ret i64 1
}

define i32 @cudaCGSynchronize(i64 %group, i32 %flags) convergent {
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %tx = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %ty = call i32 @llvm.nvvm.read.ptx.sreg.tid.y()
  %tz = call i32 @llvm.nvvm.read.ptx.sreg.tid.z()
  %txy = or i32 %tx, %ty
  %thread = or i32 %txy, %tz
  %leads = icmp eq i32 %thread, 0
  br i1 %leads, label %arrive, label %done
arrive:
  %bx = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %by = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.y()
  %bz = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.z()
  %bxy = or i32 %bx, %by
  %block = or i32 %bxy, %bz
  %is_first = icmp eq i32 %block, 0
  %nx = call i32 @llvm.nvvm.read.ptx.sreg.nctaid.x()
  %ny = call i32 @llvm.nvvm.read.ptx.sreg.nctaid.y()
  %nz = call i32 @llvm.nvvm.read.ptx.sreg.nctaid.z()
  %nxy = mul i32 %nx, %ny
  %blocks = mul i32 %nxy, %nz
  %rest = sub i32 -2147483647, %blocks
  %share = select i1 %is_first, i32 %rest, i32 1
  %before = atomicrmw add ptr addrspace(1) @arrivals, i32 %share syncscope("device") acq_rel
  br label %wait
wait:
  %now = load atomic i32, ptr addrspace(1) @arrivals syncscope("device") acquire, align 4
  %changed = xor i32 %before, %now
  %has_flipped = icmp slt i32 %changed, 0
  br i1 %has_flipped, label %done, label %wait
done:
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  ret i32 0
}
