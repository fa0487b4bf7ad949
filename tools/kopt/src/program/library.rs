//! The functions of the libraries that `mlir-runner` loads. A program that defines one keeps its own.

use kopt_dialects::arith::{Cast, IntPredicate};
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, complex, memref};
use kopt_ir::rewrite::Converter;
use kopt_ir::{
    ApInt, Attr, AttrKind, Builder, DYNAMIC, MemRefType, Op, Result, Strided, Type, TypeKind, Value, Values,
};

use super::lower::{Call, Lowering};
use super::request::Request;

/// The functions that print at most one value, with their formats.
const PRINTERS: [(&str, &str); 10] = [
    ("printI64", "%lld"),
    ("printU64", "%llu"),
    ("printF32", "%g"),
    ("printF64", "%g"),
    ("printString", "%s"),
    ("puts", "%s\n"),
    ("printOpen", "( "),
    ("printClose", " )"),
    ("printComma", ", "),
    ("printNewline", "\n"),
];

/// No memref of a higher rank can be cast to an unknown one.
const MAX_RANK: usize = 8;

impl Lowering<'_> {
    /// What stands for the results of `op`, if it calls one of these functions as that is declared.
    pub(super) fn library_call(&mut self, c: &mut Converter, op: Op) -> Result<Option<Values>> {
        let Some((callee, args)) = mem::named_call(c, op) else { return Ok(None) };
        if !self
            .symbols
            .get(callee)
            .is_some_and(|function| mem::linkage::is_declaration(self.program, function))
        {
            return Ok(None);
        }
        let args = Values::from_slice(args);
        let name = callee.as_str(self.program);
        let name = name.strip_prefix("_mlir_ciface_").unwrap_or(name);
        let results = c.result_types(op);
        let is_pointer = |c: &Converter, ty| Space::of_type(c, ty).is_some();
        let is_memref = |c: &Converter, value| c.ty(value).as_memref(c).is_some();
        let printer =
            PRINTERS.iter().find(|&&(printer, _)| printer == name).map(|(_, format)| format.as_bytes());
        let gives_count = matches!(results[..], [] | [Type::I32]);
        let answer = match (name, &args[..], &results[..]) {
            _ if let Some(format) =
                printer.filter(|format| gives_count && args.len() == usize::from(format[0] == b'%')) =>
            {
                self.printf(c, op, Some(format), &args)?
            }
            ("printf", &[format, ..], _) if gives_count && is_pointer(c, c.ty(format)) => {
                self.printf(c, op, None, &args)?
            }
            ("nanoTime", [], [Type::I64]) => self.request(c, Request::Time, Call::default()),
            ("rtclock", [], [Type::F64]) => {
                let nanoseconds = self.request(c, Request::Time, Call::default());
                let nanoseconds = Cast::SIToFP.build(c, nanoseconds, Type::F64);
                let per_second = c.bits(Type::F64, ApInt::from_u64(64, 1e9_f64.to_bits()));
                c.divf(nanoseconds, per_second)
            }
            ("malloc" | "mlirAlloc", &[size], &[ty]) if c.ty(size) == Type::I64 && is_pointer(c, ty) => {
                let request = Request::Allocate { element_size: 1, align: 1, is_device_only: false };
                let space = Space::of_type(c, ty).expect("a pointer");
                self.allocate(c, request, &[size], space)
            }
            ("free" | "mlirFree", &[address], []) if is_pointer(c, c.ty(address)) => {
                self.request(c, Request::Free, Call::of(&[address]))
            }
            (_, &[source], []) if name.starts_with("printMemref") && is_memref(c, source) => {
                self.print_memref(c, op, source, !name.starts_with("printMemrefShape"))?;
                return Ok(Some(Values::new()));
            }
            // Those of upstream's runners for Vulkan and SPIR-V.
            (_, &[dst, value], [])
                if (name.starts_with("fillResource")
                    || name.starts_with("fill") && name.contains("Buffer"))
                    && c.ty(dst).as_memref(c).is_some_and(|ty| ty.element == c.ty(value)) =>
            {
                let mut call = Call::default();
                let dst = call.push_memref(c, op, dst)?;
                call.values.push(value);
                self.request(c, Request::Fill(dst), call)
            }
            // A kernel takes the memory of the host as it is.
            (_, &[source], &[ty]) if name.starts_with("mgpuMemGetDeviceMemRef") && c.ty(source) == ty => {
                source
            }
            _ => return Ok(None),
        };
        let result = |&ty: &Type| if ty == Type::I32 { c.zext(answer, ty) } else { answer };
        Ok(Some(results.iter().map(result).collect()))
    }

    fn print_memref(&mut self, b: &mut Builder, op: Op, source: Value, has_data: bool) -> Result<()> {
        let ty = memref::type_of(b, source).clone();
        let element = complex::part_type(b, ty.element).unwrap_or(ty.element);
        let is_number = matches!(element, Type::F16 | Type::BF16 | Type::F32 | Type::F64 | Type::INDEX)
            || matches!(element.int_width(), Some(8 | 16 | 32 | 64));
        if has_data && !is_number {
            return Err(b.error(op, format!("cannot print a memref of '{}'", element.display(b))));
        }
        let mut print = |b: &mut Builder, ranked| {
            let mut call = Call::default();
            let memref = call.push_memref(b, op, ranked)?;
            self.request(
                b,
                Request::PrintMemRef { memref, element, is_unranked: ty.shape.is_none(), has_data },
                call,
            );
            Ok(())
        };
        let known = b.def::<memref::Cast>(source).map_or(source, |cast| cast.source(b));
        if memref::type_of(b, known).shape.is_some() {
            return print(b, known);
        }
        let actual = b.build_plain(memref::Rank::DEF, &[source], &[Type::INDEX]);
        let actual = b.result(actual);
        let mut outcome = Ok(());
        for rank in 0..=MAX_RANK {
            let open = || std::iter::repeat_n(DYNAMIC, rank).collect();
            let layout = Attr::new(b, AttrKind::Strided(Strided { offset: DYNAMIC, strides: open() }));
            let ranked = Type::new(
                b,
                TypeKind::MemRef(MemRefType { shape: Some(open()), layout: Some(layout), ..ty.clone() }),
            );
            let has_rank = b.cmpi(IntPredicate::Eq, actual, rank as i64);
            b.if_then(has_rank, |b| {
                let ranked = memref::Cast::build(b, source, ranked);
                outcome = std::mem::replace(&mut outcome, Ok(())).and(print(b, ranked));
            });
        }
        outcome
    }
}
