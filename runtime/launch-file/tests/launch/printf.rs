use crate::words;

fn print(format: &str, args: &[u64]) -> String {
    let record = words(args);
    let mut out = Vec::new();
    let mut rest = &record[..];
    kopt_abi::printf::render(format.as_bytes(), &mut rest, &mut out).unwrap();
    assert!(rest.is_empty(), "{format} left arguments");
    String::from_utf8(out).unwrap()
}

#[test]
fn integers_follow_c() {
    let minus_two = -2_i64 as u64;
    assert_eq!(
        print("%d %u %lu %hhx", &[0xffff_fffe, minus_two, minus_two, minus_two]),
        "-2 4294967294 18446744073709551614 fe"
    );
    assert_eq!(print("[%5d|%-5d|%05d|%+.3d|%.0d]", &[42, 42, minus_two, 7, 0]), "[   42|42   |-0002|+007|]");
    assert_eq!(print("%#x %#06X %#o %#x", &[255, 255, 8, 0]), "0xff 0X00FF 010 0");
    assert_eq!(print("[%*d|%*d]", &[3, 1, minus_two, 1]), "[  1|1 ]");
}

#[test]
fn floats_follow_c() {
    for (format, value, text) in [
        ("%f", 1.5, "1.500000"),
        ("%08.2f", -3.125, "-0003.12"),
        ("%#.0f", 2.5, "2."),
        ("%e", 12345.678, "1.234568e+04"),
        ("%.0E", 1e-300, "1E-300"),
        ("%g", 100000.0, "100000"),
        ("%g", 999999.5, "1e+06"),
        ("%g", 0.0001, "0.0001"),
        ("%g", 0.00001234, "1.234e-05"),
        ("%g", -0.0, "-0"),
        ("%#.3g", 1.0, "1.00"),
        ("%a", 0.1, "0x1.999999999999ap-4"),
        ("%a", 1.0, "0x1p+0"),
        ("%.1A", 1.96875, "0X2.0P+0"),
        ("%05f", f64::NEG_INFINITY, " -inf"),
        ("%F", f64::NAN, "NAN"),
    ] {
        assert_eq!(print(format, &[value.to_bits()]), text, "{format}");
    }
}

#[test]
fn text_vectors_and_unknown_directives() {
    let hello = u64::from_le_bytes(*b"hello\0\0\0");
    assert_eq!(print("%c|%7.4s|%s|100%%", &[65, 5, hello, 0]), "A|   hell||100%");
    assert_eq!(print("%.1v2hlf %#v2hhx", &[1_f64.to_bits(), 2_f64.to_bits(), 0x1ff, 2]), "1.0,2.0 0xff,0x2");
    assert_eq!(print("%n %y %", &[]), "%n %y %");
}

#[test]
fn a_format_says_what_it_takes() {
    use kopt_abi::printf::{Count, Parameter::*, parameters};
    assert_eq!(
        parameters(b"%%d %*.*s %v2hlf %p %zu %lc %y"),
        [Int, Int, Text(Some(Count::FromArgument)), Float, Float, Long, Long, Int]
    );
}
