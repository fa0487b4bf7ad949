//! The matrices that a warp holds together, multiplied and moved by shuffles, or multiplied as the cooperative
//! matrices of a device that lays them out the same way.
//!
//! The PTX ISA fixes where `mma` and `ldmatrix` keep each element. A matrix is cut into tiles of 8 rows (for B,
//! columns), and a tile takes one register in each lane. Lane `4 * group + thread` has, of row `group`, the
//! `thread`th run of as many elements as fit a register:
//!
//! ```text
//!            thread 0   thread 1   thread 2   thread 3
//! group 0    a00 a01    a02 a03    a04 a05    a06 a07       (one tile of f16)
//! group 1    a10 a11    ...
//! ```
//!
//! An accumulator has runs of two, whatever its type. `wmma` leaves the layout open, and gets the same one.

use kopt_dialects::arith::{IntPredicate, Rounding};
use kopt_dialects::idioms::{join, split};
use kopt_dialects::mem::Space;
use kopt_dialects::num::{Checked, Saturating};
use kopt_dialects::subgroup::{self, MatrixMultiply};
use kopt_dialects::target::{Feature, Target};
use kopt_dialects::{Build, math};
use kopt_ir::{Builder, Context, Type, Value, Values};
use kopt_ptx::Opcode;

use super::convert::Narrow;
use super::memory::take_space;
use super::warps::Warps;
use super::{Instruction, Operands, Source, resize};
use crate::Call;
use crate::numbers::conversions::{Number, convert};

const WORD: Type = Type::I32;

pub(super) fn lookup(c: &Call, opcode: &mut Opcode, operands: &Operands) -> Option<Instruction> {
    // The names of intrinsics leave these out.
    opcode.take("sync");
    opcode.take("aligned");
    match opcode.name() {
        "mma" if opcode.take("row") && opcode.take("col") => multiplication(opcode, false),
        "wmma" if opcode.take("mma") => {
            // A fragment is the same whichever way it lay in memory.
            while opcode.take_one_of(&["row", "col"]).is_some() {}
            multiplication(opcode, true)
        }
        "wmma" => fragment_access(c, opcode, operands),
        "ldmatrix" | "stmatrix" => tile_access(opcode),
        "movmatrix" if ["m8n8", "trans", "b16"].iter().all(|word| opcode.take(word)) => Some(transposition()),
        _ => None,
    }
}

/// Where a lane is in the layout.
#[derive(Clone, Copy)]
struct Position {
    warps: Warps,
    whole_warp: Option<Value>,
    group: Value,
    thread: Value,
}

impl Position {
    fn of(c: &mut Call) -> Self {
        let warps = Warps::of(c);
        let lane = warps.lane(c);
        Self { warps, whole_warp: Some(c.int(WORD, -1)), group: c.shrui(lane, 2), thread: c.andi(lane, 3) }
    }

    /// The `value` of the lane `thread` of `group`.
    fn read(self, b: &mut Builder, value: Value, group: Value, thread: Value) -> Value {
        let first = b.shli(group, 2);
        let lane = b.ori(first, thread);
        self.warps.read_lane(b, self.whole_warp, value, lane)
    }

    /// The number in its row of the element `index` of the lane's run of `length`.
    fn in_run(self, b: &mut Builder, length: usize, index: usize) -> Value {
        let start = b.muli(self.thread, length as i64);
        b.addi(start, index as i64)
    }

    /// The warp runs a matrix access as one, so its lanes see what the others wrote before.
    fn synchronize(self, b: &mut Builder) {
        let members = self.warps.members(b, self.whole_warp);
        subgroup::Barrier::build(b, members);
    }
}

/// The type of a matrix's elements.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Element {
    /// What holds one.
    number: Number,
    narrow: Option<Narrow>,
}

impl Element {
    fn named(word: &str) -> Option<Self> {
        let narrow = if word == "tf32" { Some(Narrow::Tf32) } else { Narrow::of_eight_bits(word) };
        let ty = match word {
            "f16" => Type::F16,
            "bf16" => Type::BF16,
            "f32" => Type::F32,
            "f64" => Type::F64,
            "s4" | "u4" => Type::int(4),
            "s8" | "u8" | "e4m3" | "e5m2" => Type::I8,
            "s32" | "tf32" => WORD,
            _ => return None,
        };
        Some(Self { number: Number { ty, signed: !word.starts_with('u') }, narrow })
    }

    fn width(self) -> usize {
        self.number.ty.scalar_width().expect("a number") as usize
    }

    fn per_register(self) -> usize {
        (32 / self.width()).max(1)
    }

    fn register(self, cx: &Context) -> Type {
        if self.per_register() == 1 {
            self.number.ty
        } else {
            Type::vector(cx, self.per_register(), self.number.ty)
        }
    }

    /// The type in which products of these are summed.
    fn sum(self) -> Self {
        let is_integer = self.number.ty.is_int() && self.narrow.is_none();
        let ty = if is_integer {
            WORD
        } else if self.width() == 64 {
            Type::F64
        } else {
            Type::F32
        };
        Self { number: Number::signed(ty), narrow: None }
    }

    /// The elements of `register`, as numbers of the type `to`.
    fn unpack(self, b: &mut Builder, register: Value, to: Number) -> Values {
        let ty = self.register(b);
        let register = resize(b, register, ty, false);
        let elements = split(b, register);
        let widen = |element| {
            let element = self.narrow.map_or(element, |narrow| narrow.decode(b, element));
            convert(b, element, self.number.signed, to, Rounding::NearestEven)
        };
        elements.into_iter().map(widen).collect()
    }

    /// The registers that hold `elements`.
    fn pack(self, b: &mut Builder, elements: &[Value]) -> Values {
        let ty = self.register(b);
        elements.chunks(self.per_register()).map(|run| join(b, ty, run)).collect()
    }
}

/// `m16n8k16`, and the like.
#[derive(Clone, Copy)]
struct Shape {
    m: usize,
    n: usize,
    k: usize,
}

impl Shape {
    fn named(word: &str) -> Option<Self> {
        let (m, rest) = word.strip_prefix('m')?.split_once('n')?;
        let (n, k) = rest.split_once('k')?;
        let size = |text: &str, least| {
            text.parse().ok().filter(|size: &usize| size.is_power_of_two() && (least..=64).contains(size))
        };
        Some(Self { m: size(m, 8)?, n: size(n, 8)?, k: size(k, 4)? })
    }

    /// How many tiles of `element`s make up the length `k`.
    fn depth(self, element: Element) -> Option<usize> {
        Some(self.k / (4 * element.per_register())).filter(|&depth| depth > 0)
    }

    /// How many elements of an accumulator one lane has.
    fn accumulated(self) -> usize {
        self.m * self.n / 32
    }
}

/// How many registers `wmma` gives a fragment of A or B that needs `count`. Those of `f16` repeat to fill 8.
fn padded(count: usize, element: Element) -> usize {
    if element.number.ty == Type::F16 { count.max(8) } else { count }
}

/// `D = A * B + C`
fn multiplication(opcode: &mut Opcode, is_wmma: bool) -> Option<Instruction> {
    let shape = opcode.take_with(Shape::named)?;
    let half = Element::named("f16")?;
    let types: Vec<_> = std::iter::from_fn(|| opcode.take_with(Element::named)).collect();
    // Intrinsics and `wmma` name only the types that the others do not imply.
    let [d, a, b, c] = match types[..] {
        [d, a, b, c] => [d, a, b, c],
        [d, c] if d.number.ty.is_float() => [d, half, half, c],
        [a, b] => [a.sum(), a, b, a.sum()],
        [a] => [a.sum(), a, a, a.sum()],
        _ => return None,
    };
    let sum = a.sum();
    let is_accumulator = |element: Element| element == sum || element == half && sum.number.ty == Type::F32;
    if a.width() != b.width() || b.sum() != sum || !is_accumulator(c) || !is_accumulator(d) {
        return None;
    }
    let saturates = sum.number.ty.is_int() && opcode.take("satfinite");
    let depth = shape.depth(a)?;
    let [a_count, b_count] = [shape.m, shape.n]
        .map(|size| size / 8 * depth)
        .map(|count| if is_wmma { padded(count, a) } else { count });
    let counts = [(a, a_count), (b, b_count), (c, shape.accumulated() / c.per_register())];
    let sources = counts.into_iter().flat_map(|(element, count)| {
        // Registers of factors are only moved, until they are unpacked.
        let ty = if element.width() == 64 { Type::F64 } else { WORD };
        std::iter::repeat_n(ty, count)
    });
    let results = shape.accumulated() / d.per_register();
    let product = Product { shape, depth, elements: [a, b] };
    Some(Instruction::listed(sources, results, move |call, args| {
        let position = Position::of(call);
        let (a_registers, rest) = args.split_at(a_count);
        let (b_registers, c_registers) = rest.split_at(b_count);
        let addends: Values =
            c_registers.iter().flat_map(|&register| c.unpack(call, register, sum.number)).collect();
        let start =
            if saturates { Values::from_elem(call.int(WORD, 0), addends.len()) } else { addends.clone() };
        let sums = if product.is_cooperative(call) {
            product.add_cooperatively(call, [a_registers, b_registers], &start)
        } else {
            product.add_to(call, position, [a_registers, b_registers], &start)
        };
        let finish = |(&sum, &addend)| match saturates {
            true => Saturating::build(call, Checked::AddS, sum, addend),
            false => convert(call, sum, true, d.number, Rounding::NearestEven),
        };
        let elements: Values = sums.iter().zip(&addends).map(finish).collect();
        d.pack(call, &elements)
    }))
}

#[derive(Clone, Copy)]
struct Product {
    shape: Shape,
    depth: usize,
    /// Of A and of B.
    elements: [Element; 2],
}

impl Product {
    /// Whether the device has cooperative matrices for it.
    fn is_cooperative(self, c: &Call) -> bool {
        let has_hardware = |target: &Target| {
            target.has(Feature::CooperativeMatrix)
                && target.has(Feature::F16)
                && target.has_native_subgroups()
                && target.subgroup_size.is_none_or(|size| size == MatrixMultiply::LANES)
        };
        let [(m, k, ty), ..] = MatrixMultiply::MATRICES;
        c.target.is_some_and(has_hardware)
            && self.elements.iter().all(|element| element.number.ty == ty)
            && self.shape.m.is_multiple_of(m as usize)
            && self.shape.k.is_multiple_of(k as usize)
    }

    /// Adds the product to the lane's `sums`, from two by two tiles of A and two tiles of B at a time.
    fn add_cooperatively(self, b: &mut Builder, registers: [&[Value]; 2], sums: &[Value]) -> Values {
        let [row_tiles, column_tiles] = [self.shape.m / 8, self.shape.n / 8];
        let half = self.elements[0];
        let mut sums = Values::from_slice(sums);
        for step in (0..self.depth).step_by(2) {
            for (row, column) in
                (0..row_tiles).step_by(2).flat_map(|row| (0..column_tiles).map(move |it| (row, it)))
            {
                let rows = [step, step + 1].map(|step| &registers[0][step * row_tiles + row..][..2]);
                let columns = &registers[1][column * self.depth + step..][..2];
                let factors = rows.into_iter().flatten().chain(columns);
                let mut elements: Values = factors.flat_map(|&it| half.unpack(b, it, half.number)).collect();
                let own = &mut sums[2 * (column * row_tiles + row)..][..4];
                elements.extend_from_slice(own);
                let product = MatrixMultiply::create(b, &elements, &[Type::F32; 4]);
                own.copy_from_slice(&b.results(*product).to_vec());
            }
        }
        sums
    }

    /// Adds the product to the lane's `sums`. Each of four iterations takes the runs of one thread of a group: from
    /// the lane's own group for its rows of A, and from two others for its columns of B.
    fn add_to(self, b: &mut Builder, position: Position, registers: [&[Value]; 2], sums: &[Value]) -> Values {
        let [row_tiles, column_tiles] = [self.shape.m / 8, self.shape.n / 8];
        let to = self.elements[0].sum().number;
        let mut initial = Values::from_slice(sums);
        initial.push(b.int(WORD, 0));
        let mut last = b.do_while(&initial, |b, state| {
            let mut next = Values::from_slice(state);
            let thread = state[sums.len()];
            let run = |b: &mut Builder, side: usize, register: usize, group| {
                let read = position.read(b, registers[side][register], group, thread);
                self.elements[side].unpack(b, read, to)
            };
            for step in 0..self.depth {
                let rows: Vec<_> =
                    (0..row_tiles).map(|tile| run(b, 0, step * row_tiles + tile, position.group)).collect();
                for (tile, index) in (0..column_tiles).flat_map(|tile| [(tile, 0), (tile, 1)]) {
                    let group = position.in_run(b, 2, index);
                    let column = run(b, 1, tile * self.depth + step, group);
                    for (row_tile, row) in rows.iter().enumerate() {
                        let sum = &mut next[2 * (tile * row_tiles + row_tile) + index];
                        *sum = row.iter().zip(&column).fold(*sum, |sum, (&x, &y)| multiply_add(b, x, y, sum));
                    }
                }
            }
            let following = b.addi(thread, 1);
            next[sums.len()] = following;
            (b.cmpi(IntPredicate::Ult, following, 4), next)
        });
        last.pop();
        last
    }
}

fn multiply_add(b: &mut Builder, x: Value, y: Value, addend: Value) -> Value {
    if b.ty(x).is_float() {
        return math::Fma::build(b, x, y, addend);
    }
    let product = b.muli(x, y);
    b.addi(product, addend)
}

/// `wmma.load` and `wmma.store`.
fn fragment_access(cx: &Context, opcode: &mut Opcode, operands: &Operands) -> Option<Instruction> {
    let is_store = opcode.take_one_of(&["load", "store"])? == "store";
    let matrix = opcode.take_one_of(&["a", "b", "c", "d"])?;
    let shape = opcode.take_with(Shape::named)?;
    let element = opcode.take_with(Element::named).filter(|element| element.width() >= 8)?;
    let is_row_major = opcode.take_one_of(&["row", "col"])? == "row";
    let space = take_space(opcode);
    opcode.take("stride");

    // The tiles, in the order of their registers, each by its number across and along the runs.
    let is_factor = matches!(matrix, "a" | "b");
    let (run, [across, along]) = match matrix {
        "a" => (element.per_register(), [shape.m / 8, shape.depth(element)?]),
        "b" => (element.per_register(), [shape.n / 8, shape.depth(element)?]),
        _ => (2, [shape.m / 8, shape.n / 8]),
    };
    let tile = |number| {
        if matrix == "b" { [number / along, number % along] } else { [number % across, number / across] }
    };
    let tiles: Vec<_> = (0..across * along).map(tile).collect();
    let needed = (run >= element.per_register()).then(|| tiles.len() * run / element.per_register())?;
    let count = if is_factor { padded(needed, element) } else { needed };
    let runs_are_contiguous = is_row_major != (matrix == "b");
    let default_stride = if runs_are_contiguous { 4 * run * along } else { 8 * across };

    let stored = if is_store { count } else { 0 };
    let has_stride = operands.sources.len() > 1 + stored;
    let registers = std::iter::repeat_n(Source::Value(element.register(cx)), stored);
    let sources =
        [Source::Address(space)].into_iter().chain(registers).chain(has_stride.then_some(WORD.into()));
    let size = element.width() as u64 / 8;
    Some(Instruction::listed(sources, count - stored, move |c, args| {
        let position = Position::of(c);
        let stride = if has_stride { args[1 + stored] } else { c.int(WORD, default_stride as i64) };
        let stride = c.zext(stride, Type::I64);
        let elements = tiles.iter().flat_map(|&tile| (0..run).map(move |index| (tile, index)));
        let address = |([across, along], index): ([usize; 2], usize)| {
            let across = c.addi(position.group, 8 * across as i64);
            let along = position.in_run(c, run, 4 * run * along + index);
            let [major, minor] = if runs_are_contiguous { [across, along] } else { [along, across] };
            let [major, minor] = [major, minor].map(|number| c.zext(number, Type::I64));
            let start = c.muli(major, stride);
            let number = c.addi(start, minor);
            let bytes = c.muli(number, size as i64);
            c.offset(args[0], bytes)
        };
        let addresses: Values = elements.map(address).collect();
        position.synchronize(c);
        let mut loaded = Values::new();
        if is_store {
            let values: Values = args[1..=stored].iter().flat_map(|&register| split(c, register)).collect();
            values.into_iter().zip(addresses).for_each(|(value, address)| c.store(value, address, size));
        } else {
            loaded.extend(addresses.into_iter().map(|address| c.load(address, element.number.ty, size)));
        }
        position.synchronize(c);
        element.pack(c, &loaded).into_iter().cycle().take(count - stored).collect()
    }))
}

/// `ldmatrix` and `stmatrix`, of tiles of 16-bit elements. Each of eight lanes gives the address of one row of a tile.
fn tile_access(opcode: &mut Opcode) -> Option<Instruction> {
    let count: usize = opcode.take_one_of(&["x1", "x2", "x4"])?[1..].parse().ok()?;
    let is_transposed = opcode.take("trans");
    let space = take_space(opcode);
    if !opcode.take("m8n8") || !opcode.take("b16") {
        return None;
    }
    let stored = if opcode.name() == "stmatrix" { count } else { 0 };
    let sources = [Source::Address(space)].into_iter().chain(std::iter::repeat_n(WORD.into(), stored));
    Some(Instruction::listed(sources, count - stored, move |c, args| {
        let position = Position::of(c);
        let own = c.cast_ptr(args[0], Space::Workgroup);
        let own = resize(c, own, WORD, false);
        // A register is one run of a row, or transposed, one element of each of two rows.
        let (part, parts) = if is_transposed { (Type::I16, 2) } else { (WORD, 1) };
        let register = if is_transposed { Type::vector(c, parts, part) } else { part };
        let size = 4 / parts as u64;
        let address = |(tile, index): (usize, usize)| {
            let [row, column] = match is_transposed {
                true => [position.in_run(c, 2, index), position.group],
                false => [position.group, position.thread],
            };
            let lane = c.addi(row, 8 * tile as i64);
            let start = position.warps.read_lane(c, position.whole_warp, own, lane);
            let bytes = c.muli(column, size as i64);
            let address = c.addi(start, bytes);
            Source::Address(Space::Workgroup).read(c, address)
        };
        let addresses: Values =
            (0..count).flat_map(|tile| (0..parts).map(move |index| (tile, index))).map(address).collect();
        position.synchronize(c);
        let mut loaded = Values::new();
        for (tile, addresses) in addresses.chunks(parts).enumerate() {
            if stored > 0 {
                let value = resize(c, args[1 + tile], register, false);
                split(c, value)
                    .into_iter()
                    .zip(addresses)
                    .for_each(|(value, &address)| c.store(value, address, size));
            } else {
                let values: Values = addresses.iter().map(|&address| c.load(address, part, size)).collect();
                loaded.push(join(c, register, &values));
            }
        }
        position.synchronize(c);
        loaded
    }))
}

/// `movmatrix`
fn transposition() -> Instruction {
    Instruction::new([WORD], |c, [tile]| {
        let position = Position::of(c);
        let thread = c.shrui(position.group, 1);
        let is_odd = c.andi(position.group, 1);
        let shift = c.shli(is_odd, 4);
        let elements = [0, 1].map(|index| {
            let row = position.in_run(c, 2, index);
            let run = position.read(c, tile, row, thread);
            let element = c.shrui(run, shift);
            c.zext(element, Type::I16)
        });
        let ty = Type::vector(c, 2, Type::I16);
        [join(c, ty, &elements)]
    })
}
