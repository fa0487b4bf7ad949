use kopt_launch::{Arg, Buffer, Element, LaunchFile, Param, Program, Source};

use crate::{assert_fails, kernel, launch_text, parse, program};

pub(crate) fn npy(version: u8, header: &str, data: &[u8]) -> Vec<u8> {
    let length = (header.len() as u32).to_le_bytes();
    [b"\x93NUMPY", &[version, 0][..], &length[..if version == 1 { 2 } else { 4 }], header.as_bytes(), data]
        .concat()
}

#[test]
fn buffers_are_filled_or_listed() {
    let buffers = "z = { type = 'f32', shape = [3], fill = 2 }\n\
                   a = { type = 'i16', values = [[1, -2], [3.0, 0x10]] }\n\
                   u = { type = 'u64', shape = 1, fill = 18446744073709551615 }\n\
                   long = { type = 'u8', shape = [40] }";
    let file = parse(&launch_text(buffers, "{ buffer = 'a' }, { f16 = -inf }")).unwrap();
    let views: Vec<_> = file.buffers.iter().map(Buffer::to_string).collect();
    assert_eq!(
        views,
        [
            "z: f32[3] = [2.0, 2.0, 2.0]",
            "a: i16[2, 2] = [1, -2, 3, 16]",
            "u: u64[1] = [18446744073709551615]",
            "long: u8[40] = [0, 0, 0, 0, 0, 0, 0, 0, ..., 0, 0, 0, 0, 0, 0, 0, 0]"
        ]
    );
    assert_eq!(file.launches[0].block, [4, 2, 1]);
    assert_eq!(file.launches[0].args, [Arg::Buffer(1), Arg::Number(Element::Float(2), 0xfc00)]);
}

#[test]
fn a_newer_launch_file_is_refused_for_its_version() {
    let text = launch_text("", "");
    assert_eq!(parse(&format!("version = 1\n{text}")).unwrap().launches.len(), 1);
    assert_fails(parse(&format!("streams = 2\nversion = 2\n{text}")), 1, "has format version 2");
}

#[test]
fn windows_files_read_like_clean_ones() {
    let clean = launch_text("x = { type = 'f32', values = [1.5] }", "{ buffer = 'x' }");
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let folder = tempfile::tempdir().unwrap();
    let read = |bytes: &[u8]| {
        let path = folder.path().join("l.toml");
        std::fs::write(&path, bytes).unwrap();
        LaunchFile::read(&path).unwrap()
    };
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(windows.as_bytes()), read(clean.as_bytes()));
    assert_eq!(read(&utf16), read(clean.as_bytes()));
}

#[test]
fn mistakes_are_named_where_they_stand() {
    for (buffers, args, message) in [
        (
            "x = { type = 'f32', shap = [1] }",
            "",
            "l.toml:2:21: unknown key `shap` in buffer `x`; did you mean `shape`?",
        ),
        ("x = { type = 'float32', shape = [1] }", "", "did you mean `f32`?"),
        ("x = { type = 'i8', values = [128] }", "", "128 is out of range"),
        ("x = { type = 'i8', values = [1.5] }", "", "must be an integer"),
        ("x = { type = 'f16', values = [1e6] }", "", "too large for f16"),
        ("x = { type = 'i8', shape = [3], values = [1] }", "", "`values` have shape [1]"),
        ("x = { type = 'i8', values = [[1], [2, 3]] }", "", "this row has 2 values"),
        ("x = { type = 'i8', fill = 1, values = [1] }", "", "only one of"),
        ("x = { type = 'f64', shape = [4000000000, 4000000000] }", "", "does not fit in memory"),
        ("'../x' = { type = 'i8', shape = [1] }", "", "file name"),
        ("x = { file = 'none.npy' }", "", "cannot read none.npy"),
        ("input = { type = 'i8', shape = [1] }", "{ buffer = 'inptu' }", "did you mean `input`?"),
        ("", "{ bufer = 'x' }", "l.toml:7:11: unknown kind of argument `bufer`; did you mean `buffer`?"),
        ("", "3", "a table with one key"),
        ("x =\u{a0}{ type = 'i8', shape = [1] }", "", "the line has U+00A0"),
        ("x = {", "", "l.toml:"),
    ] {
        assert_fails(parse(&launch_text(buffers, args)), 1, message);
    }
    assert_fails(parse("[[launches]]"), 1, "did you mean `launch`?");
    assert_fails(parse(""), 1, "no `[[launch]]`");
    assert_fails(parse(&launch_text("", "").replace("[2]", "[0]")), 1, "0 is out of range");
    assert_fails(parse(&launch_text("", &"{ struct = [".repeat(5000))), 1, "l.toml:");
}

#[test]
fn npy_orders_and_versions_give_the_same_array() {
    let bytes = vec![1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6, 0];
    let clean = Buffer::new("x", Element::Signed(2), vec![2, 3], bytes);
    assert_eq!(Buffer::from_npy("x", &clean.to_npy()).unwrap(), clean);
    let header = "{\"shape\": (2L, 3L), \"fortran_order\": True, \"descr\": \">i2\"}\n";
    for version in 1..=3 {
        let file = npy(version, header, &[0, 1, 0, 4, 0, 2, 0, 5, 0, 3, 0, 6]);
        assert_eq!(Buffer::from_npy("x", &file).unwrap(), clean);
    }
}

#[test]
fn bad_npy_files_say_why() {
    let header = |descr| format!("{{'descr': {descr}, 'fortran_order': False, 'shape': (2,)}}");
    assert_fails(Buffer::from_npy("x", &npy(1, &header("'<f4'"), &[0; 7])), 1, "cut short");
    assert_fails(Buffer::from_npy("x", &npy(1, &header("'|O'"), &[])), 1, "element type `|O`");
    assert_fails(Buffer::from_npy("x", &npy(1, &header("[('a', '<f4')]"), &[])), 1, "records");
    assert_fails(Buffer::from_npy("x", b"PK\x03\x04"), 1, ".npz");
}

#[test]
fn bundles_round_trip_and_notice_damage() {
    let narrow_state = program(kernel(vec![], &[(4, Source::State)]));
    let mut program = program(kernel(vec![Param::Pointer], &[(8, Source::Bytes { param: 0, offset: 0 })]));
    program.code = vec![0, 255, 7];
    let bundle = program.to_bundle();
    assert_eq!(Program::from_bundle(&bundle).unwrap(), program);
    for at in 0..bundle.len() {
        let mut flipped = bundle.clone();
        flipped[at] ^= 2;
        assert_fails(
            Program::from_bundle(&flipped),
            1,
            if (8..12).contains(&at) { "version" } else { "bundle" },
        );
        assert_fails(Program::from_bundle(&bundle[..at]), 1, "bundle");
    }
    assert_fails(Program::from_bundle(&narrow_state.to_bundle()), 1, "make no sense");
    program.kernels[0].params.clear();
    assert_fails(Program::from_bundle(&program.to_bundle()), 1, "make no sense");
}
