//! The header of a function: its parameters, and what they promise.

use kopt_dialects::image::Handle;
use kopt_dialects::mem::{self, ByValue, Space};
use kopt_dialects::{func, gpu};
use kopt_ir::{Attr, Builder, Code, Diagnostic, Ident, Loc, Op, Result, Type, Types};

use super::module::{Definitions, Importer};
use super::source::{Attribute, Layout, Module, Place, Ty, TyKind, Val};
use super::{Supported, Unsupported, julia};

/// How a parameter of the source arrives.
#[derive(Clone, Copy)]
pub(super) enum Passing {
    /// As its leaves.
    Leaves,
    /// As the address of bytes that hold its value.
    InMemory,
    /// As the address of bytes that it points at, and that only a copy may be written of.
    Shared(ByValue),
    /// As [`Shared`](Self::Shared), but it is never written through.
    ReadOnly,
    /// Not at all: it is [Julia's task](julia::is_task), and null stands for it.
    Dropped,
}

pub(super) struct Signature {
    pub passing: Vec<Passing>,
    pub inputs: Types,
    pub dicts: Vec<Option<Attr>>,
    results: Types,
}

impl<V: Val> Importer<'_, V> {
    /// Imports `function` as `name`: as a kernel, if the symbol that makes it one is given.
    pub(super) fn import_function(
        &self,
        b: &mut Builder,
        definitions: &impl Definitions<V>,
        function: V,
        name: Ident,
        kernel: Option<V>,
    ) -> Result<Op> {
        b.loc = definitions.locate(function).unwrap_or(Loc::UNKNOWN);
        let signature = self.signature(function, kernel);
        if let (Err(Unsupported(what)), Some(_)) = (&signature, kernel) {
            let message = format!("the kernel '{}' cannot use {what}", function.name());
            return Err(Diagnostic::error(b.loc, message).with_code(Code::UnsupportedLlvm));
        }
        // No call of a function whose type is unsupported is imported, so an empty one can stand for it.
        let empty = || Signature {
            passing: Vec::new(),
            inputs: Types::new(),
            dicts: Vec::new(),
            results: Types::new(),
        };
        let (signature, unsupported) =
            signature.map_or_else(|unsupported| (empty(), Some(unsupported)), |signature| (signature, None));
        let op = func::Func::create(b, name, Type::function(self.cx, &signature.inputs, &signature.results));
        b.set_arg_dicts(*op, &signature.dicts);
        let has = |name| function.attribute(Place::Function, name).is_some();
        // At -O0 clang puts `noinline optnone` on everything, which is not the user's wish.
        op.set_no_inline(b, has("noinline") && !has("optnone") && kernel.is_none());
        if function.is_intrinsic() && function.touches_no_memory() && !has("convergent") {
            b.set_attr(*op, mem::linkage::PURE, Attr::unit(self.cx));
        }
        if julia::has_compiled(function) && !function.is_declaration() {
            b.set_attr(*op, julia::CODE, Attr::unit(self.cx));
        }
        if kernel.is_some() {
            gpu::mark_kernel(b, *op);
        }
        if !function.is_declaration() {
            let passing = unsupported
                .map_or(Ok(()), Err)
                .and_then(|()| self.screen.symbol(function, &self.annotations))
                .and_then(|()| self.set_facts(b, *op, function, kernel.is_some()))
                .map(|()| &signature.passing[..]);
            b.edit_body(*op, |body, _| definitions.import(self, body, function, passing));
        }
        Ok(*op)
    }

    /// How many parameters stand for `param`.
    pub(super) fn received_count(&self, param: V, passing: Passing) -> usize {
        match passing {
            Passing::Leaves => self.types.count(param.ty()) as usize,
            Passing::Dropped => 0,
            _ => 1,
        }
    }

    pub(super) fn signature(&self, function: V, kernel: Option<V>) -> Supported<Signature> {
        let results = self.types.flatten([function.value_type().result()])?;
        let mut signature =
            Signature { passing: Vec::new(), inputs: Types::new(), dicts: Vec::new(), results };
        if kernel.is_some() {
            // Julia's `nothing`, or whatever else a kernel returns, has nowhere to go.
            signature.results.clear();
        }
        for (position, param) in function.params().enumerate() {
            let (passing, bytes) = self.passing(function, position, param.ty(), kernel);
            signature.passing.push(passing);
            if let Passing::Dropped = passing {
                continue;
            } else if kernel.is_some()
                && let Some(bytes) = bytes
            {
                signature.inputs.push(Space::Param.ptr(self.cx));
                signature.dicts.push(Some(Attr::dict_with(
                    self.cx,
                    None,
                    ByValue::KEY,
                    Some(bytes.attr(self.cx)),
                )));
                continue;
            }
            let promises = match kernel.and_then(|_| self.handle(function, position)) {
                Some(handle) => Some(Attr::dict_with(self.cx, None, Handle::KEY, Some(handle.attr(self.cx)))),
                None if bytes.is_none() => self.promises(function, position, param.ty()),
                None => None,
            };
            signature.inputs.extend(self.types.flatten([param.ty()])?);
            signature.dicts.resize(signature.inputs.len(), promises);
        }
        if kernel.is_none() && self.takes_packed_arguments(function) {
            signature.inputs.push(Space::Generic.ptr(self.cx));
            signature.dicts.push(None);
        }
        Ok(signature)
    }

    /// How a parameter arrives, with the layout of its bytes if it is passed by value.
    fn passing(
        &self,
        function: V,
        position: usize,
        ty: V::Ty,
        kernel: Option<V>,
    ) -> (Passing, Option<ByValue>) {
        let attribute = |name| function.attribute(Place::Param(position), name);
        let layout = self.types.layout;
        let align = attribute("align").map(|align| align.number());
        let align = align.max(attribute("alignstack").map(|align| align.number()));
        let bytes_of =
            |ty| ByValue { size: layout.size(ty), align: align.unwrap_or(layout.alignment(ty).into()) };
        let is_named = kernel.is_some_and(|symbol| self.options.names_kernel(symbol));
        if kernel.is_some() && julia::is_task(function, position) {
            (Passing::Dropped, None)
        } else if let Some(byval) = attribute("byval") {
            let bytes = bytes_of(byval.ty());
            let is_read_only = kernel.is_some() && function.is_only_read(position);
            (if is_read_only { Passing::ReadOnly } else { Passing::Shared(bytes) }, Some(bytes))
        } else if kernel.is_some()
            && let Some(byref) = attribute("byref")
        {
            (Passing::ReadOnly, Some(bytes_of(byref.ty())))
        } else if is_named && let Some(bytes) = julia::aggregate(function, position, ty) {
            (Passing::ReadOnly, Some(bytes))
        } else if kernel.is_some() && (ty.is_aggregate() || matches!(ty.kind(), TyKind::Vector(..))) {
            (Passing::InMemory, Some(bytes_of(ty)))
        } else {
            (Passing::Leaves, None)
        }
    }

    /// The image or sampler that a parameter of an OpenCL C kernel is. Only SPIR has types for them.
    fn handle(&self, kernel: V, position: usize) -> Option<Handle> {
        let described = |list| {
            kernel.global_attachment(self.module.attachment_kind(list))?.operand(position as u32)?.text()
        };
        Handle::named(&format!(
            "{} {}",
            described("kernel_arg_access_qual")?,
            described("kernel_arg_base_type")?
        ))
    }

    fn promises(&self, function: V, position: usize, ty: V::Ty) -> Option<Attr> {
        if !matches!(ty.kind(), TyKind::Pointer(_)) || function.is_declaration() {
            return None;
        }
        let attribute = |name| function.attribute(Place::Param(position), name);
        let promises = [
            (julia::TASK, julia::is_task(function, position).then(|| Attr::unit(self.cx))),
            (mem::NO_ALIAS, attribute("noalias").map(|_| Attr::unit(self.cx))),
            (mem::READ_ONLY, attribute("readonly").map(|_| Attr::unit(self.cx))),
            (
                mem::ALIGN,
                attribute("align").map(|align| Attr::int(self.cx, Type::I64, align.number() as i64)),
            ),
        ];
        Some(Attr::dict(
            self.cx,
            promises.into_iter().filter_map(|(key, value)| Some((self.cx.ident(key), value?))),
        ))
    }
}
