//! The thread's position, from NVVM's intrinsics.

unsafe extern "C" {
    #[link_name = "llvm.nvvm.read.ptx.sreg.tid.x"]
    safe fn thread() -> u32;
    #[link_name = "llvm.nvvm.read.ptx.sreg.ctaid.x"]
    safe fn block() -> u32;
    #[link_name = "llvm.nvvm.read.ptx.sreg.ntid.x"]
    safe fn block_size() -> u32;
}

pub fn index() -> usize {
    (block() * block_size() + thread()) as usize
}
