//! The ops of host code that need the runtime become requests. A `!gpu.async.token` becomes the number of a queue.

use kopt_dialects::arith::{Cast, IntPredicate};
use kopt_dialects::mem::{self, Descriptor, Space};
use kopt_dialects::memref::{self, Extent};
use kopt_dialects::target::{self, Arch};
use kopt_dialects::vector::{self, Punctuation};
use kopt_dialects::{Build, complex, debug, gpu, scf};
use kopt_ir::rewrite::{Conversion, Converter, convert};
use kopt_ir::{Body, Builder, Context, Op, Result, SymbolTable, Type, Types, Value, Values};
use rustc_hash::FxHashSet;

use super::request::{Argument, FAILED, MemRef, Request, Site};

/// The global that holds the launcher's callback, and then its context.
pub(super) const LAUNCHER: &str = "kopt.launcher";

pub(super) struct Lowering<'a> {
    /// With its kernels.
    pub program: &'a Body,
    pub symbols: SymbolTable,
    pub sites: Vec<Site>,
}

/// A request that is being put together.
#[derive(Default)]
pub(super) struct Call {
    /// Numbers, pointers and vectors. Each starts a word.
    pub values: Values,
    dependencies: usize,
    is_async: bool,
}

impl Call {
    pub(super) fn of(values: &[Value]) -> Self {
        Self { values: values.into(), ..Self::default() }
    }

    /// Starts with the tokens that the `gpu` op `op` waits for.
    fn after_tokens(c: &Converter, op: Op) -> Self {
        let values = c.flatten(c.operand_group(op, 0));
        let is_async = c.result_types(op).last().is_some_and(|&ty| is_token(c, ty));
        Self { dependencies: values.len(), values, is_async }
    }

    /// Adds the ranked memref `source`, an operand of `op`.
    pub(super) fn push_memref(&mut self, b: &mut Builder, op: Op, source: Value) -> Result<MemRef> {
        let element_size = memref::element_size(b, memref::type_of(b, source).element);
        let (Some(Descriptor { base, numbers }), Some(element_size)) =
            (Descriptor::of(b, source), element_size)
        else {
            return Err(b.error(op, format!("cannot take a '{}' in host code", b.ty(source).display(b))));
        };
        self.values.push(base);
        self.values.extend_from_slice(&numbers);
        Ok(MemRef { rank: numbers.len() / 2, element_size })
    }
}

fn is_token(cx: &Context, ty: Type) -> bool {
    ty.as_dialect(cx, &gpu::ASYNC_TOKEN).is_some()
}

/// How many words a value of the type `ty` takes, if it can be passed.
fn word_count(cx: &Context, ty: Type) -> Option<usize> {
    Some(mem::size_of(cx, ty)?.div_ceil(8) as usize)
}

/// `value` as a vector of one dimension if it is a complex number or any other vector, as a kernel takes those.
fn flattened(b: &mut Builder, value: Value) -> Value {
    let ty = b.ty(value);
    if let Some(part) = complex::part_type(b, ty) {
        let parts = [complex::Re::build(b, value), complex::Im::build(b, value)];
        let pair = Type::vector(b, 2, part);
        return vector::FromElements::build(b, &parts, pair);
    }
    match vector::fixed_lanes(b, value) {
        Some(lanes) if ty.lanes(b).is_none() => {
            let row = Type::vector(b, lanes as usize, ty.scalar(b));
            vector::ShapeCast::build(b, value, row)
        }
        _ => value,
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn new(program: &'a Body) -> Self {
        Self { program, symbols: SymbolTable::of(program), sites: Vec::new() }
    }

    pub(super) fn run(&mut self, function: &mut Body) -> Result<()> {
        convert(function, self)?;
        scf::enclose_branches(function);
        Ok(())
    }

    /// Makes `request`, and gives its answer.
    pub(super) fn request(&mut self, b: &mut Builder, request: Request, call: Call) -> Value {
        let count = |b: &Builder, value| word_count(b, b.ty(value)).expect("a value that can be passed");
        let words = call.values.iter().map(|&value| count(b, value)).sum::<usize>();
        let start = b.start_of(b.entry().expect("a definition"));
        let slot = mem::Alloca::build(&mut b.at(start), 8 * words.max(1) as u64, 8);
        let mut offset = 0;
        for &value in &call.values {
            let is_narrow = b.ty(value).int_or_index_width().is_some_and(|width| width <= 64);
            let stored = if is_narrow { b.zext(value, Type::I64) } else { value };
            let word = b.offset(slot, offset);
            b.store(stored, word, 8);
            offset += 8 * count(b, value) as i64;
        }
        let launcher = b.ident(LAUNCHER);
        let pointer = Space::Global.ptr(b);
        let launcher = mem::AddressOf::build(b, launcher, pointer);
        let [callback, context] = [0, 8].map(|offset| {
            let word = b.offset(launcher, offset);
            b.load(word, Type::I64, 8)
        });
        let args =
            [callback, context, b.int(Type::I64, self.sites.len() as i64), b.cast_ptr(slot, Space::Generic)];
        self.sites.push(Site {
            request,
            loc: b.loc,
            dependencies: call.dependencies,
            is_async: call.is_async,
            words,
        });

        let name = b.ident(kopt_abi::HOST_CALLBACK);
        let call = target::Intrinsic::create(b, Arch::Host, name, &args, &[Type::I64], false);
        let answer = b.result(*call);
        // The launcher reports the failure itself. This only ends the code.
        let succeeded = b.cmpi(IntPredicate::Ne, answer, FAILED as i64);
        let [kind, message] = ["runtime", ""].map(|text| b.ident(text));
        debug::Assert::build(b, succeeded, kind, message);
        answer
    }

    /// New memory for an array of these `sizes`.
    pub(super) fn allocate(
        &mut self,
        b: &mut Builder,
        request: Request,
        sizes: &[Value],
        space: Space,
    ) -> Value {
        let address = self.request(b, request, Call::of(sizes));
        let pointer = space.ptr(b);
        mem::FromInt::build(b, address, pointer)
    }

    /// The result of an op that allocates a memref with the `dynamic` sizes, if it is row-major in plain memory.
    fn allocate_memref(&mut self, b: &mut Builder, op: Op, dynamic: &[Value]) -> Option<Value> {
        let result = b.results(op).at(0);
        let ty = memref::type_of(b, result).clone();
        let space =
            memref::space_of(b, &ty).filter(|space| matches!(space, Space::Generic | Space::Global))?;
        let element_size = memref::element_size(b, ty.element).filter(|_| ty.layout.is_none())?;
        let size = |extent| match extent {
            Extent::Static(size) => b.int(Type::INDEX, size),
            Extent::Dynamic(size) => size,
        };
        let sizes: Values = memref::extents(ty.shape.as_ref()?, dynamic).into_iter().map(size).collect();
        let mut strides = Values::from_elem(b.int(Type::INDEX, 1), sizes.len());
        for dim in (1..sizes.len()).rev() {
            strides[dim - 1] = b.muli(strides[dim], sizes[dim]);
        }
        let align = b.named_attr(op, "alignment").and_then(|align| align.as_int(b)?.to_u64()).unwrap_or(1);
        let is_device_only =
            b.cast::<gpu::Alloc>(op).is_some_and(|it| !it.host_shared(b)) && is_left_to_device(b, result);
        let base = self.allocate(b, Request::Allocate { element_size, align, is_device_only }, &sizes, space);
        let numbers = [b.int(Type::INDEX, 0)].into_iter().chain(sizes).chain(strides).collect();
        let whole = b.ty(result);
        Descriptor { base, numbers }.join(b, whole)
    }

    /// The result of `op`, if it is in plain memory.
    fn reallocate(&mut self, b: &mut Builder, op: memref::Realloc) -> Option<Value> {
        let source = op.source(b);
        let size = op.size(b);
        let element_size = memref::element_size(b, memref::type_of(b, source).element)?;
        let result = self.allocate_memref(b, *op, size.as_slice())?;
        let old = Descriptor::of(b, source)?;
        let new = Descriptor::of(b, result)?;
        let [had, wanted] = [source, result].map(|buffer| memref::build_size(b, buffer, 0));
        let kept = b.minui(had, wanted);
        let kept = b.zext(kept, Type::I64);
        let bytes = b.muli(kept, element_size as i64);
        mem::Copy::build(b, old.base, new.base, bytes, 1, false);
        self.request(b, Request::Free, Call::of(&[old.base]));
        Some(result)
    }

    /// What stands for the results of the op `op` of the `gpu` dialect, if it takes tokens.
    fn device_op(&mut self, c: &mut Converter, op: Op) -> Result<Option<Values>> {
        let takes_tokens =
            c.op_def(op).operands.first().is_some_and(|group| group.name == "async_dependencies");
        if !takes_tokens {
            return Ok(None);
        }
        let mut call = Call::after_tokens(c, op);
        let mut results = Values::new();
        let request = if let Some(alloc) = c.cast::<gpu::Alloc>(op) {
            let sizes = Values::from_slice(alloc.sizes(c));
            let allocated = self.allocate_memref(c, op, &sizes);
            results.push(
                allocated
                    .ok_or_else(|| c.error(op, "needs a row-major memref of numbers in global memory"))?,
            );
            Request::Wait
        } else if let Some(dealloc) = c.cast::<gpu::Dealloc>(op) {
            let source = dealloc.memref(c);
            call.push_memref(c, op, source)?;
            Request::Free
        } else if let Some(copy) = c.cast::<gpu::Memcpy>(op) {
            let [dst, src] = [copy.dst(c), copy.src(c)];
            call.push_memref(c, op, dst)?;
            Request::Copy(call.push_memref(c, op, src)?)
        } else if let Some(fill) = c.cast::<gpu::Memset>(op) {
            let [dst, value] = [fill.dst(c), fill.value(c)];
            let value = flattened(c, value);
            word_count(c, c.ty(value)).ok_or_else(|| c.error(op, "cannot fill with a value of this type"))?;
            let dst = call.push_memref(c, op, dst)?;
            call.values.push(value);
            Request::Fill(dst)
        } else if let Some(launch) = c.cast::<gpu::LaunchFunc>(op) {
            self.launch(c, launch, &mut call)?
        } else if c.is::<gpu::Wait>(op) {
            Request::Wait
        } else {
            return Ok(None);
        };
        let is_async = call.is_async;
        let token = self.request(c, request, call);
        results.extend(is_async.then_some(token));
        Ok(Some(results))
    }

    fn launch(&self, c: &mut Converter, op: gpu::LaunchFunc, call: &mut Call) -> Result<Request> {
        let path = op.kernel(c);
        let kernel = path.iter().map(|name| name.as_str(c)).collect::<Vec<_>>().join("::");
        let cluster = [op.cluster_x(c), op.cluster_y(c), op.cluster_z(c)];
        if self.symbols.get(path[0]).is_some_and(|module| self.program.is::<gpu::Binary>(module)) {
            return Err(c
                .error(op, "launches a 'gpu.binary', and kopt compiles its kernels itself")
                .with_help("keep the 'gpu.module'"));
        } else if cluster.into_iter().flatten().any(|size| c.const_i64(size) != Some(1)) {
            return Err(c.error(op, "needs clusters of several workgroups, which kopt cannot launch"));
        } else if op.async_object(c).is_some() {
            return Err(c
                .error(op, "takes a stream of upstream's runtime")
                .with_help("keep the async tokens"));
        }
        call.values.extend((1..=6).map(|group| c.operand_group(*op, group)[0]));
        let shared_bytes = op.dynamic_shared_memory_size(c);
        call.values.push(shared_bytes.unwrap_or_else(|| c.int(Type::I32, 0)));
        let mut args = Vec::new();
        for arg in Values::from_slice(op.args(c)) {
            let arg = flattened(c, arg);
            let ty = c.ty(arg);
            if ty.as_memref(c).is_some() {
                args.push(Argument::MemRef(call.push_memref(c, *op, arg)?));
                continue;
            }
            let words =
                word_count(c, ty).ok_or_else(|| c.error(op, format!("cannot pass a '{}'", ty.display(c))))?;
            args.push(if Space::of_type(c, ty).is_some() {
                Argument::Pointer
            } else {
                Argument::Bits(words)
            });
            call.values.push(arg);
        }
        Ok(Request::Launch { kernel, args })
    }

    /// Prints `args` by a `format`, or else by the first of them, with the promotions of C.
    pub(super) fn printf(
        &mut self,
        b: &mut Builder,
        op: Op,
        format: Option<&[u8]>,
        args: &[Value],
    ) -> Result<Value> {
        let promote = |&arg: &Value| match b.ty(arg) {
            Type::F64 => Ok(arg),
            Type::F16 | Type::BF16 | Type::F32 => Ok(Cast::ExtF.build(b, arg, Type::F64)),
            Type::I1 | Type::INDEX => Ok(arg),
            ty if ty.is_int() && ty.int_width() <= Some(64) => Ok(b.sext(arg, Type::I64)),
            ty if Space::of_type(b, ty).is_some() => Ok(arg),
            ty => Err(b.error(op, format!("cannot print a '{}'", ty.display(b)))),
        };
        let values = args.iter().map(promote).collect::<Result<Values>>()?;
        Ok(self.request(b, Request::Printf { format: format.map(<[u8]>::to_vec) }, Call::of(&values)))
    }

    fn print(&mut self, b: &mut Builder, op: vector::Print) -> Result<Value> {
        if let Some(text) = op.text(b) {
            let format: Vec<_> = text
                .iter()
                .flat_map(|&byte| std::iter::repeat_n(byte, 1 + usize::from(byte == b'%')))
                .collect();
            return self.printf(b, *op, Some(&format), &[]);
        }
        let mut format = String::new();
        let mut args = Values::new();
        if let Some(source) = op.source(b) {
            const MOST_LANES: u64 = 4096;
            let ty = b.ty(source);
            let scalar = ty.scalar(b);
            format.push_str(if scalar.is_float() {
                "%g"
            } else if scalar == Type::INDEX {
                "%llu"
            } else {
                "%lld"
            });
            args.push(source);
            if let Some(shape) = ty.as_vector(b).map(|vector| vector.shape.clone()) {
                let count = ty.element_count(b).filter(|&count| count <= MOST_LANES);
                let count = count
                    .ok_or_else(|| b.error(op, format!("has a vector of more than {MOST_LANES} lanes")))?;
                let sizes = if shape.is_empty() { &[1] } else { &shape[..] };
                format = sizes
                    .iter()
                    .rfold(format, |row, &size| format!("( {} )", vec![row; size as usize].join(", ")));
                let elements =
                    vector::ToElements::create(b, source, &Types::from_elem(scalar, count as usize));
                args = b.results(*elements).to_vec();
            }
        }
        format.push_str(match op.punctuation(b) {
            Punctuation::Nothing => "",
            Punctuation::Newline => "\n",
            Punctuation::Comma => ", ",
            Punctuation::Open => "( ",
            Punctuation::Close => " )",
        });
        self.printf(b, *op, Some(format.as_bytes()), &args)
    }
}

impl Conversion for Lowering<'_> {
    fn convert_type(&self, cx: &Context, ty: Type) -> Option<Types> {
        is_token(cx, ty).then(|| Types::from_elem(Type::I64, 1))
    }

    fn convert_op(&mut self, op: Op, c: &mut Converter) -> Result<bool> {
        let mut results = Values::new();
        if let Some(values) = self.device_op(c, op)? {
            results = values;
        } else if let Some(values) = self.library_call(c, op)? {
            results = values;
        } else if c.is::<memref::Alloc>(op) {
            let sizes = Values::from_slice(c.operand_group(op, 0));
            let Some(allocated) = self.allocate_memref(c, op, &sizes) else { return Ok(false) };
            results.push(allocated);
        } else if let Some(realloc) = c.cast::<memref::Realloc>(op) {
            let Some(moved) = self.reallocate(c, realloc) else { return Ok(false) };
            results.push(moved);
        } else if c.is::<memref::Dealloc>(op) {
            let source = c.operands(op)[0];
            let Some(Descriptor { base, .. }) = Descriptor::of(c, source) else { return Ok(false) };
            self.request(c, Request::Free, Call::of(&[base]));
        } else if let Some(print) = c.cast::<vector::Print>(op) {
            self.print(c, print)?;
        } else if let Some(print) = c.cast::<gpu::Printf>(op) {
            let format = print.format(c).to_vec();
            let args = Values::from_slice(print.args(c));
            self.printf(c, op, Some(&format), &args)?;
        } else if let Some(choice) = c.cast::<gpu::SetDefaultDevice>(op) {
            let call = Call::of(&[choice.device(c)]);
            self.request(c, Request::ChooseDevice, call);
        } else if !c.is::<gpu::HostRegister>(op) && !c.is::<gpu::HostUnregister>(op) {
            // Those two need nothing, as a kernel may be given any memory of the host.
            return Ok(false);
        }
        c.replace(op, &results);
        Ok(true)
    }
}

/// Whether host code plainly never touches the elements of `buffer`, so that they need not be kept there too.
fn is_left_to_device(ir: &Body, buffer: Value) -> bool {
    let mut pending = vec![buffer];
    let mut seen = FxHashSet::default();
    while let Some(view) = pending.pop() {
        for user in ir.users(view).filter(|&user| seen.insert(user)) {
            let is_view = ir.is::<memref::Cast>(user)
                || ir.is::<memref::SubView>(user)
                || ir.is::<memref::ReinterpretCast>(user)
                || ir.is::<memref::CollapseShape>(user)
                || ir.is::<memref::ExpandShape>(user);
            if is_view {
                pending.push(ir.result(user));
            } else if ir.op_def(user).dialect() != "gpu" && !ir.is::<memref::Dim>(user) {
                return false;
            }
        }
    }
    true
}
