//! Records a routine while the Rust code that describes it runs: instructions, conditionals and loops.
//!
//! The program under construction is thread-local, so that values are `Copy` and `a * b + c` needs no
//! builder in sight.

use std::cell::RefCell;

use crate::Hardware;
use crate::program::{Block, Exit, Inst, Op, Program, Ty, ValueId};
use crate::values::Bool;

/// A recorded value with its type.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    id: ValueId,
    pub ty: Ty,
}

#[derive(Default)]
struct Recorder {
    program: Program,
    hardware: Hardware,
}

thread_local! {
    static RECORDER: RefCell<Recorder> = RefCell::default();
}

/// Runs `describe` on parameters of the given types, and returns what it computed as a program.
pub(crate) fn record(
    hardware: Hardware,
    params: &[Ty],
    describe: impl FnOnce(&[Node]) -> Vec<Node>,
) -> Program {
    RECORDER.set(Recorder { program: Program::default(), hardware });
    let (_, params) = start_block(params);
    let results = describe(&params);
    end_block(current_block(), Exit::Return(ids(&results)));
    Program { results: types(&results), flushes: hardware.flushes, ..RECORDER.take().program }
}

/// The hardware that the routine is being recorded for.
pub(crate) fn hardware() -> Hardware {
    RECORDER.with_borrow(|recorder| recorder.hardware)
}

/// Appends an instruction to the newest block.
pub(crate) fn emit(op: Op, args: &[Node], ty: Ty) -> Node {
    let result = new_value(ty);
    let block = current_block();
    let inst = Inst { op, args: ids(args), result: result.id };
    RECORDER.with_borrow_mut(|recorder| recorder.program.blocks[block].insts.push(inst));
    result
}

fn new_value(ty: Ty) -> Node {
    RECORDER.with_borrow_mut(|recorder| {
        recorder.program.types.push(ty);
        Node { id: recorder.program.types.len() - 1, ty }
    })
}

fn current_block() -> usize {
    RECORDER.with_borrow(|recorder| recorder.program.blocks.len() - 1)
}

fn start_block(types: &[Ty]) -> (usize, Vec<Node>) {
    let params: Vec<Node> = types.iter().map(|&ty| new_value(ty)).collect();
    let block = Block { params: ids(&params), insts: Vec::new(), exit: Exit::Return(Vec::new()) };
    RECORDER.with_borrow_mut(|recorder| recorder.program.blocks.push(block));
    (current_block(), params)
}

fn end_block(block: usize, exit: Exit) {
    RECORDER.with_borrow_mut(|recorder| recorder.program.blocks[block].exit = exit);
}

fn ids(nodes: &[Node]) -> Vec<ValueId> {
    nodes.iter().map(|node| node.id).collect()
}

fn types(nodes: &[Node]) -> Vec<Ty> {
    nodes.iter().map(|node| node.ty).collect()
}

/// A value or a tuple of values, which can cross from one block to another.
pub(crate) trait Values: Copy {
    fn nodes(self) -> Vec<Node>;
    /// Builds the value from the front of `nodes`, which it advances.
    fn take(nodes: &mut &[Node]) -> Self;
}

macro_rules! tuple_values {
    ($($name:ident $index:tt),*) => {
        impl<$($name: Values),*> Values for ($($name,)*) {
            fn nodes(self) -> Vec<Node> {
                [$(self.$index.nodes()),*].concat()
            }
            fn take(nodes: &mut &[Node]) -> Self {
                ($($name::take(nodes),)*)
            }
        }
    };
}
tuple_values!(A 0, B 1);
tuple_values!(A 0, B 1, C 2);

/// Records both closures; only the one that `condition` picks will run.
pub(crate) fn if_else<T: Values>(
    condition: Bool,
    then: impl FnOnce() -> T,
    otherwise: impl FnOnce() -> T,
) -> T {
    let head = current_block();
    let (then_start, _) = start_block(&[]);
    let then_values = then().nodes();
    let then_end = current_block();
    let (else_start, _) = start_block(&[]);
    let else_values = otherwise().nodes();
    let else_end = current_block();
    assert_eq!(types(&then_values), types(&else_values));
    let (join, results) = start_block(&types(&then_values));
    end_block(head, Exit::Branch(condition.0.id, then_start, else_start));
    end_block(then_end, Exit::Jump(join, ids(&then_values)));
    end_block(else_end, Exit::Jump(join, ids(&else_values)));
    T::take(&mut &results[..])
}

/// Records a loop that applies `step` to the state for as long as `condition` holds of it.
pub(crate) fn repeat_while<T: Values>(
    start: T,
    condition: impl FnOnce(T) -> Bool,
    step: impl FnOnce(T) -> T,
) -> T {
    let before = current_block();
    let start = start.nodes();
    let (header, state) = start_block(&types(&start));
    let state = T::take(&mut &state[..]);
    let again = condition(state);
    let test = current_block();
    let (body, _) = start_block(&[]);
    let next = step(state).nodes();
    end_block(current_block(), Exit::Jump(header, ids(&next)));
    let (after, _) = start_block(&[]);
    end_block(before, Exit::Jump(header, ids(&start)));
    end_block(test, Exit::Branch(again.0.id, body, after));
    state
}
