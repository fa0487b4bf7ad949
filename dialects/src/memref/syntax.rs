//! The custom forms of the `memref` ops, and the names of their results.

use kopt_ir::props::{I64Array, SymbolName};

use kopt_ir::text::{Hints, NameHints, ParsedOp, Parser, Printer, Show, Syntax};
use kopt_ir::{Attr, AttrKind, Body, DYNAMIC, Ident, Op, Result, Shape, TensorType, Type, TypeKind};

use super::{
    Alloc, Alloca, AllocaScope, AssumeAlignment, Cast, CollapseShape, Dim, DistinctObjects, ExpandShape,
    Extent, ExtractAlignedPointerAsIndex, ExtractStridedMetadata, GenericAtomicRmw, Global, MemorySpaceCast,
    ReinterpretCast, Reshape, SubView, Transpose, View, extents, offsets_sizes_strides,
};
use crate::iteration::property_names;
use crate::scf::print_arrow_list;

macro_rules! result_names {
    ($($op:ty => $name:literal),* $(,)?) => {$(
        impl NameHints for $op {
            fn name_hints(&self, ir: &Body, hints: &mut Hints) {
                hints.name(ir.result(**self), $name);
            }
        }
    )*};
}

result_names! {
    Alloc => "alloc", Alloca => "alloca", AssumeAlignment => "assume_align", Cast => "cast", Dim => "dim",
    CollapseShape => "collapse_shape", ExpandShape => "expand_shape", ExtractAlignedPointerAsIndex => "intptr",
    MemorySpaceCast => "memspacecast", ReinterpretCast => "reinterpret_cast", SubView => "subview", View => "view",
    Reshape => "reshape", Transpose => "transpose",
}

impl NameHints for ExtractStridedMetadata {
    fn name_hints(&self, ir: &Body, hints: &mut Hints) {
        hints.name(self.base_buffer(ir), "base_buffer");
        hints.name(self.offset(ir), "offset");
        let rest = self.sizes_and_strides(ir);
        if !rest.is_empty() {
            hints.name(rest.at(0), "sizes");
            hints.name(rest.at(rest.len() / 2), "strides");
        }
    }
}

/// `[1, %x]`: the numbers go to the property `numbers`, and the values to the operands `values`.
pub(crate) fn parse_extents(p: &mut Parser, op: &mut ParsedOp, numbers: &str, values: &str) -> Result<()> {
    parse_extents_in(p, op, ["[", "]"], numbers, values)
}

/// The same between other brackets.
pub(crate) fn parse_extents_in(
    p: &mut Parser,
    op: &mut ParsedOp,
    [open, close]: [&str; 2],
    numbers: &str,
    values: &str,
) -> Result<()> {
    let mut list = Shape::new();
    p.list(open, close, |p| {
        if !p.at("%") {
            return p.integer().map(|number| list.push(number));
        }
        let name = p.operand()?;
        op.add_operands(values, &[p.resolve(name, Type::INDEX)?]);
        list.push(DYNAMIC);
        Ok(())
    })?;
    op.set::<I64Array>(numbers, &list);
    Ok(())
}

/// `before`, and then `[1, %x]`.
pub(crate) fn print_extents(p: &mut Printer, before: &str, list: &[Extent]) {
    p.text(before);
    print_extents_in(p, ["[", "]"], list);
}

/// `1, %x` between these brackets.
pub(crate) fn print_extents_in(p: &mut Printer, [open, close]: [&str; 2], list: &[Extent]) {
    p.list(open, close, list, |p, extent| match *extent {
        Extent::Static(number) => p.integer(number),
        Extent::Dynamic(value) => p.value(value),
    });
}

/// `source`, what `middle` reads, and `{attrs} : type <joint> type`.
fn parse_view(
    p: &mut Parser,
    op: &mut ParsedOp,
    joint: &str,
    middle: impl FnOnce(&mut Parser, &mut ParsedOp) -> Result<()>,
) -> Result<()> {
    let source = p.operand()?;
    middle(p, op)?;
    p.attr_dict(op)?;
    let ty = p.enclosed(":", joint, Parser::ty)?;
    op.add_operands("source", &[p.resolve(source, ty)?]);
    p.ty().map(|ty| op.results.push(ty))
}

/// The same; `middle` shows all properties.
fn print_view(ir: &Body, p: &mut Printer, op: Op, joint: &str, middle: impl FnOnce(&mut Printer)) {
    let source = ir.operands(op)[0];
    p.text(" ");
    p.value(source);
    middle(p);
    p.attr_dict(ir, op, &property_names(ir, op));
    p.text(" : ");
    p.ty(ir.ty(source));
    p.display(format_args!(" {joint} "));
    p.ty(ir.ty(ir.result(op)));
}

const LISTS: [(&str, &str); 3] =
    [("static_offsets", "offsets"), ("static_sizes", "sizes"), ("static_strides", "strides")];

impl Syntax for SubView {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        parse_view(p, op, "to", |p, op| {
            LISTS.into_iter().try_for_each(|(numbers, values)| parse_extents(p, op, numbers, values))
        })
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        let lists = ["", " ", " "].into_iter().zip(offsets_sizes_strides(ir, *self));
        print_view(ir, p, *self, "to", |p| lists.for_each(|(before, list)| print_extents(p, before, &list)));
    }
}

impl Syntax for ReinterpretCast {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        parse_view(p, op, "to", |p, op| {
            for (words, (numbers, values)) in
                [["to", "offset"], [",", "sizes"], [",", "strides"]].into_iter().zip(LISTS)
            {
                words.into_iter().chain([":"]).try_for_each(|word| p.expect(word))?;
                parse_extents(p, op, numbers, values)?;
            }
            Ok(())
        })
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        let lists =
            [" to offset: ", ", sizes: ", ", strides: "].into_iter().zip(offsets_sizes_strides(ir, *self));
        print_view(ir, p, *self, "to", |p| lists.for_each(|(before, list)| print_extents(p, before, &list)));
    }
}

impl Syntax for ExpandShape {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        parse_view(p, op, "into", |p, op| {
            p.property(op, "reassociation")?;
            p.expect("output_shape")?;
            parse_extents(p, op, "static_output_shape", "output_shape")
        })
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        print_view(ir, p, *self, "into", |p| {
            p.text(" ");
            p.property(ir, self, "reassociation");
            print_extents(p, " output_shape ", &extents(self.static_output_shape(ir), self.output_shape(ir)));
        });
    }
}

impl Syntax for Transpose {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        parse_view(p, op, "to", |p, op| {
            op.set::<Attr>("permutation", Attr::new(p.cx(), AttrKind::AffineMap(p.affine_map()?)));
            Ok(())
        })
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        print_view(ir, p, *self, "to", |p| {
            if let AttrKind::AffineMap(map) = self.permutation(ir).kind(ir) {
                p.display(format_args!(" {map}"));
            }
        });
    }
}

impl Syntax for DistinctObjects {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let names = p.operands()?;
        p.attr_dict(op)?;
        let types = p.enclosed(":", "", Parser::types)?;
        op.add_operands("memrefs", &p.resolve_all(&names, &types)?);
        op.results.extend(types);
        Ok(())
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.text(" ");
        p.values(self.memrefs(ir));
        p.attr_dict(ir, self, &[]);
        p.text(" : ");
        p.value_types(ir, self.memrefs(ir));
    }
}

impl Syntax for AllocaScope {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        op.results.extend(p.optional_arrow_types()?);
        p.region(op, &[])?;
        p.attr_dict(op)
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.text(" ");
        print_arrow_list(p, &ir.result_types(*self));
        p.text(" ");
        p.region(ir, self.region(ir));
        p.attr_dict(ir, self, &[]);
    }
}

impl Syntax for GenericAtomicRmw {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let memref = p.operand()?;
        let indices = p.enclosed("[", "]", Parser::operands)?;
        p.expect(":")?;
        let ty = p.ty()?;
        op.results.push(ty.element(p.cx()).ok_or_else(|| op.error("expects a memref type"))?);
        op.add_operands("memref", &[p.resolve(memref, ty)?]);
        op.add_operands("indices", &p.resolve_each(&indices, Type::INDEX)?);
        p.region(op, &[])?;
        p.attr_dict(op)
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.text(" ");
        p.value(self.memref(ir));
        p.list("[", "] : ", self.indices(ir).iter().copied(), Printer::value);
        p.ty(ir.ty(self.memref(ir)));
        p.text(" ");
        p.region_with(ir, self.region(ir), Show::ENTRY_ARGS);
        p.attr_dict(ir, self, &[]);
    }
}

impl Syntax for Global {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let cx = p.cx();
        if !p.at("@") && !p.at("constant") {
            op.set::<Ident>("sym_visibility", p.string()?);
        }
        op.set::<bool>("constant", p.eat("constant"));
        op.set::<SymbolName>("sym_name", p.symbol_name()?);
        p.expect(":")?;
        let ty = p.ty()?;
        op.set::<Type>("type", ty);
        let memref = ty.as_memref(cx).ok_or_else(|| op.error("type should be a memref of static shape"))?;
        if p.eat("=") {
            let tensor = TypeKind::Tensor(TensorType {
                shape: memref.shape.clone(),
                element: memref.element,
                encoding: None,
            });
            let value =
                if p.eat("uninitialized") { Attr::unit(cx) } else { p.attr_of_type(Type::new(cx, tensor))? };
            op.set::<Attr>("initial_value", value);
        }
        p.attr_dict(op)
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        if let Some(visibility) = self.sym_visibility(ir) {
            p.text(" ");
            p.string(visibility.as_str(ir));
        }
        p.text(if self.is_constant(ir) { " constant " } else { " " });
        p.symbol_name(self.sym_name(ir));
        p.text(" : ");
        p.ty(self.memref_type(ir));
        if let Some(value) = self.initial_value(ir) {
            p.text(" = ");
            if *value.kind(ir) == AttrKind::Unit {
                p.text("uninitialized")
            } else {
                p.attr_without_type(value)
            }
        }
        p.attr_dict(ir, self, &["sym_name", "sym_visibility", "type", "initial_value", "constant"]);
    }
}
