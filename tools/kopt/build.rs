//! Links `kopt` at a fixed address, as GCC links its compilers. Relocating the tables of the ops would be a
//! quarter of its start-up. Libraries, the heap and the stack still lie at random addresses.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let setting = |name| std::env::var(name).unwrap_or_default();
    let is_static = setting("CARGO_CFG_TARGET_FEATURE").contains("crt-static");
    if setting("TARGET") == "x86_64-unknown-linux-gnu" && !is_static {
        println!("cargo::rustc-link-arg-bin=kopt=-no-pie");
    }
}
