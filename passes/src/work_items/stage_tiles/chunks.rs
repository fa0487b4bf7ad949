//! Strip mining of a staged loop, with the loads of each chunk started one chunk ahead.
//!
//! ```text
//! next = load chunk 0
//! do {  barrier; panels = next; barrier; next = load the chunk after this one
//!       a copy of the loop, for one chunk;  barrier; store the written panels
//! } while more than a chunk is left
//! barrier; panels = next; barrier;  the loop itself, to its end;  barrier; store the written panels; barrier
//! ```
//!
//! The last chunk moves back to end with the loop, so no copy leaves its row, and the loop enters it part of the way in.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::{Build, gpu, mem, target};
use kopt_ir::{Attr, Block, Body, Builder, Edge, Mapping, Op, Point, Type, Value, Values};

use super::plan::{Panel, StagedLoop};
use crate::loops::{add_index, merge_edges};
use crate::memory::displaced;
use crate::work_items::buffers::{self, advance, element, root_at_entry};
use crate::work_items::threads::{Threads, predicate};

/// Makes the loop of `staged` work on its panels.
pub(super) fn strip_mine(ir: &mut Body, staged: &StagedLoop, threads: &Threads) {
    let counted = &staged.nest.counted;
    let chunk = staged.chunk;
    let whole = (staged.nest.iterations - 1) / chunk * chunk;
    let last = staged.nest.iterations - chunk;
    let line = add_index(ir, counted);
    staged.panels.iter().for_each(|panel| redirect(ir, panel, threads, line));
    let blocks = loop_blocks(ir, counted.back);

    let mut b = Builder::before(ir, ir.edge_op(counted.entry));
    b.loc = b.loc(*counted.test);
    let mut copier = Copier::new(&mut b, staged, threads);
    let mut state = b.edge_args(counted.entry).to_vec();
    let zero = state.pop().expect("the line");
    let carried = state.len();
    if staged.panels.iter().any(|panel| !panel.walk.is_constant) {
        // Its own work-item may have written an element that another thread now loads.
        gpu::Barrier::build(&mut b);
    }
    state.push(zero);
    state.extend(copier.load(&mut b, zero));
    let mut latch = b.block();
    let state = b.do_while(&state, |b, state| {
        let first = state[carried];
        copier.fill(b, &state[carried + 1..]);
        let following = b.addi(first, chunk);
        let next = b.minui(following, last);
        let loaded = copier.load(b, next);
        let mut state = run_chunk(b, staged, &blocks, &state[..carried]);
        copier.store(b, first, 0);
        state.push(following);
        state.extend(loaded);
        latch = b.block();
        (b.cmpi(IntPredicate::Ult, following, whole), state)
    });
    copier.fill(&mut b, &state[carried + 1..]);
    let first_line = b.int(Type::I32, whole - last);
    b.set_edge_args(counted.entry, &[&state[..carried], &[first_line]].concat());
    for branch in [b.terminator(latch), b.edge_op(counted.back)] {
        hint_unrolling(&mut b, branch, 1);
    }
    if staged.panels.iter().any(|panel| panel.walk.is_stored) {
        let after = merge_edges(&mut b, &[counted.exit]);
        b.point = b.start_of(after);
        let first = b.int(Type::I32, last);
        copier.store(&mut b, first, whole - last);
        gpu::Barrier::build(&mut b);
    }
    copier.predicated.into_iter().for_each(|(op, condition)| predicate(ir, op, condition));
}

fn hint_unrolling(ir: &mut Body, back: Op, count: i64) {
    ir.set_attr(back, target::UNROLL, Attr::int(ir, Type::I64, count));
}

/// Makes the accesses of `panel` go to this `line` of it.
fn redirect(ir: &mut Body, panel: &Panel, threads: &Threads, line: Value) {
    for &op in &panel.walk.ops {
        let mut b = Builder::before(ir, op);
        let position = panel.axis.map_or_else(|| b.zero(Type::I32), |axis| threads.position[axis]);
        let ptr = place(&mut b, panel, threads, line, position);
        buffers::redirect(&mut b, op, ptr, panel.walk.size as u64);
    }
}

/// The address of an element of `panel`.
fn place(b: &mut Builder, panel: &Panel, threads: &Threads, line: Value, position: Value) -> Value {
    let start = b.offset(threads.memory, panel.offset);
    let column = element(b, start, position, panel.walk.size);
    element(b, column, line, panel.pitch)
}

/// Builds a copy of the loop's `blocks` that runs one chunk from `state`, and gives the state after it.
fn run_chunk(b: &mut Builder, staged: &StagedLoop, blocks: &[Block], state: &[Value]) -> Values {
    let counted = &staged.nest.counted;
    let block = b.block();
    let after = b.block_after(block, &[]);
    let region = b.root_region();
    let mut map = Mapping::default();
    let header = b.clone_blocks(None, blocks, region, Some(after), &mut map)[0];
    let zero = b.zero(Type::I32);
    b.br(header, &[state, &[zero]].concat());

    let copy_of = |ir: &Body, edge: Edge| {
        ir.edges(ir.terminator(map.block(ir.edge_source(edge)))).at(ir.edge_position(edge))
    };
    let back = copy_of(b, counted.back);
    let next = Values::from_slice(b.edge_args(back));
    let stay = copy_of(b, counted.stay);
    let mut latch = b.edge_source(back);
    if stay != back {
        // The back edge may be the exit of an inner loop, whose branch has to stay.
        if b.successors(latch).len() > 1 {
            latch = merge_edges(b, &[back]);
        }
        let test = b.edge_op(stay);
        let passed = Values::from_slice(b.edge_args(stay));
        let target = b.edge_target(stay);
        Builder::before(b, test).br(target, &passed);
        b.erase(test);
    }
    let old_branch = b.terminator(latch);
    b.erase(old_branch);
    b.point = Point::End(latch);
    let (&line, state) = next.split_last().expect("the line");
    let goes_on = b.cmpi(IntPredicate::Ult, line, staged.chunk);
    b.cond_br(goes_on, (header, &next), (after, &[]));
    let branch = b.terminator(latch);
    hint_unrolling(b, branch, staged.unroll);
    b.point = Point::End(after);
    Values::from_slice(state)
}

/// The blocks of the natural loop of the edge `back`, from its header on. Predication has split some since the analysis.
fn loop_blocks(ir: &Body, back: Edge) -> Vec<Block> {
    let mut blocks = indexmap::IndexSet::from([ir.edge_target(back)]);
    let mut pending = vec![ir.edge_source(back)];
    while let Some(block) = pending.pop() {
        if blocks.insert(block) {
            pending.extend(ir.predecessors(block));
        }
    }
    ir.reverse_post_order(ir.root_region()).into_iter().filter(|block| blocks.contains(block)).collect()
}

/// Copies between global memory and the panels.
struct Copier<'a> {
    shares: Vec<Share<'a>>,
    /// The accesses that may be made only under a condition.
    predicated: Vec<(Op, Value)>,
}

/// The elements of a panel that one thread copies.
struct Share<'a> {
    panel: &'a Panel<'a>,
    /// The line and the position of the first.
    first: [Value; 2],
    /// How far each lies from that, in lines and positions.
    distances: Vec<[i64; 2]>,
    /// The address of the first in the panel.
    staged: Value,
    /// Its address in global memory, in the first chunk.
    global: Value,
    /// The positions before this one belong to another workgroup.
    overlap: Option<Value>,
}

impl<'a> Share<'a> {
    fn new(b: &mut Builder, panel: &'a Panel<'a>, chunk: i64, threads: &Threads) -> Self {
        let walk = panel.walk;
        let stride = panel.stride();
        // Neighbouring threads go along whichever has the nearer addresses.
        let along_lines = panel.width == 1 || walk.step.unsigned_abs() < stride.unsigned_abs();
        let run = if along_lines { chunk } else { panel.width };
        let mut first = [b.remui(threads.local, run), b.divui(threads.local, run)];
        let turns = (0..chunk * panel.width).step_by(threads.items as usize);
        let mut distances: Vec<_> = turns.map(|number| [number % run, number / run]).collect();
        if !along_lines {
            first.reverse();
            distances.iter_mut().for_each(|distance| distance.reverse());
        }
        let root = root_at_entry(b, walk.root);
        let mut global = displaced(b, root, walk.start.constant);
        let terms = walk.start.terms().iter().map(|&(axis, bytes)| (threads.origin[axis], bytes));
        for (index, bytes) in terms.chain([(first[0], walk.step), (first[1], stride)]) {
            global = advance(b, global, index, bytes);
        }
        let staged = place(b, panel, threads, first[0], first[1]);
        Self {
            panel,
            first,
            distances,
            staged,
            global,
            overlap: panel.axis.and_then(|axis| threads.overlap[axis]),
        }
    }

    fn staged(&self, b: &mut Builder, [lines, positions]: [i64; 2]) -> Value {
        b.offset(self.staged, lines * self.panel.pitch + positions * self.panel.walk.size)
    }

    /// The addresses in global memory, in the chunk that starts with the iteration `first`.
    fn global(&self, b: &mut Builder, first: Value) -> Vec<Value> {
        let walk = self.panel.walk;
        let stride = self.panel.stride();
        let start = advance(b, self.global, first, walk.step);
        let bytes = |[lines, positions]: [i64; 2]| {
            lines.wrapping_mul(walk.step).wrapping_add(positions.wrapping_mul(stride))
        };
        self.distances.iter().map(|&distance| displaced(b, start, bytes(distance))).collect()
    }

    /// The condition, if any, under which an element belongs to this workgroup and lies in `first_line` or after.
    fn is_own(&self, b: &mut Builder, [lines, positions]: [i64; 2], first_line: i64) -> Option<Value> {
        let in_box = self.overlap.map(|overlap| {
            let position = b.addi(self.first[1], positions);
            b.cmpi(IntPredicate::Uge, position, overlap)
        });
        let is_new =
            (lines < first_line).then(|| b.cmpi(IntPredicate::Uge, self.first[0], first_line - lines));
        in_box.into_iter().chain(is_new).reduce(|first, second| b.andi(first, second))
    }
}

impl<'a> Copier<'a> {
    fn new(b: &mut Builder, staged: &'a StagedLoop<'a>, threads: &Threads) -> Self {
        let shares = staged.panels.iter().map(|panel| Share::new(b, panel, staged.chunk, threads));
        Self { shares: shares.collect(), predicated: Vec::new() }
    }

    /// Loads the chunk that starts with the iteration `first`.
    fn load(&mut self, b: &mut Builder, first: Value) -> Vec<Value> {
        let mut loaded = Vec::new();
        for share in self.shares.iter().filter(|share| share.panel.walk.is_loaded) {
            let walk = share.panel.walk;
            for (ptr, &distance) in share.global(b, first).into_iter().zip(&share.distances) {
                let is_own = if walk.is_constant { None } else { share.is_own(b, distance, 0) };
                let load = mem::Load::create(b, ptr, walk.ty, walk.size as u64);
                if walk.is_constant {
                    load.set_flags(b, mem::Access::INVARIANT);
                }
                self.predicated.extend(is_own.map(|is_own| (*load, is_own)));
                loaded.push(load.result(b));
            }
        }
        loaded
    }

    /// Puts what was `loaded` into the panels, once all threads are done with them.
    fn fill(&self, b: &mut Builder, loaded: &[Value]) {
        gpu::Barrier::build(b);
        let shares = self.shares.iter().filter(|share| share.panel.walk.is_loaded);
        let elements =
            shares.flat_map(|share| share.distances.iter().map(move |&distance| (share, distance)));
        for ((share, distance), &value) in elements.zip(loaded) {
            let ptr = share.staged(b, distance);
            b.store(value, ptr, share.panel.walk.size as u64);
        }
        gpu::Barrier::build(b);
    }

    /// Stores the written panels from `first_line` on, as the chunk that starts with the iteration `first`.
    fn store(&mut self, b: &mut Builder, first: Value, first_line: i64) {
        if self.shares.iter().any(|share| share.panel.walk.is_stored) {
            gpu::Barrier::build(b);
        }
        for share in self.shares.iter().filter(|share| share.panel.walk.is_stored) {
            let walk = share.panel.walk;
            let mut values = Vec::new();
            for &distance in &share.distances {
                let ptr = share.staged(b, distance);
                values.push(b.load(ptr, walk.ty, walk.size as u64));
            }
            for ((ptr, &distance), value) in
                share.global(b, first).into_iter().zip(&share.distances).zip(values)
            {
                let is_own = share.is_own(b, distance, first_line);
                let store = mem::Store::create(b, value, ptr, walk.size as u64);
                self.predicated.extend(is_own.map(|is_own| (*store, is_own)));
            }
        }
    }
}
