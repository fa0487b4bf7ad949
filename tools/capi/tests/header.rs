//! The committed header is the one that the declarations give.

use std::path::Path;

#[test]
fn the_header_is_up_to_date() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let bindings =
        cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs")).generate().unwrap();
    let mut generated = Vec::new();
    let path = root.join("include/kopt.h");
    bindings.write(&mut generated);
    if std::env::var_os("KOPT_BLESS").is_some() {
        std::fs::write(&path, &generated).unwrap();
    }
    assert!(std::fs::read(path).unwrap() == generated, "renew it with KOPT_BLESS=1 cargo test -p kopt-capi");
}
