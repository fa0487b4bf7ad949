//! The dialects of the middle level: `mem`, `atomic`, `subgroup` and `debug`.

use kopt_dialects::mem;
use kopt_ir::Op;

use super::emit::{Emitter, registers};
use super::{Translated, Translator, Unsupported};
use crate::code::{
    Builtin, Call, Callee, Inst, Memory, Mode, Padding, Party, Reach, Run, Stop, UNINITIALIZED,
};
use crate::float::Format;
use crate::integer::{IntOp, Relation};

impl Translator<'_, '_> {
    /// Each `mem.alloca` is one slot for the whole call, wherever it stands.
    pub(super) fn allocate_stack_slots(&mut self) {
        let ir = self.ir;
        let start = self.out.loc;
        for slot in ir.find_all::<mem::Alloca>() {
            self.out.loc = ir.loc(*slot);
            let size = self.out.number(64, slot.size(ir) as i64);
            let address = self.allocate(size, Memory::Stack, "a stack slot");
            self.define(slot.result(ir), address);
        }
        self.out.loc = start;
    }

    fn allocate(&mut self, size: Run, kind: Memory, text: &str) -> Run {
        let label = self.linker.label(text.to_owned(), self.out.loc);
        self.out.compute(64, |to| Inst::Allocate { to, size: size.first, kind, label })
    }

    pub(super) fn memory(&mut self, op: Op, name: &str) -> Translated {
        let ir = self.ir;
        let operands = self.runs(ir.operands(op))?;
        let align = self.integer(op, "align").unwrap_or(1).clamp(1, 1 << 30) as u32;
        let mode = if self.has_flag(op, "volatile") { Mode::Volatile } else { Mode::Plain };
        let run = match (name, &operands[..]) {
            ("mem.alloca", _) => return Ok(()),
            ("mem.new", &[size]) => self.allocate(size, Memory::Global, "a managed object"),
            ("mem.undef", _) => {
                let (lanes, width) = self.shape(ir.ty(ir.result(op)))?;
                self.out.poison(lanes, width, UNINITIALIZED)
            }
            ("mem.constant", _) => self.out.number(64, self.integer(op, "address").ok_or(Unsupported)?),
            ("mem.address_of", _) => self.address_of(op, "symbol")?,
            ("mem.dynamic_workgroup", _) => {
                let global = self.linker.dynamic_workgroup_memory();
                self.out.compute(64, |to| Inst::AddressOf { to, global })
            }
            ("mem.cast" | "mem.to_int" | "mem.from_int", &[address]) => address,
            ("mem.offset", &[address, bytes]) => self.out.int(IntOp::Add, address, bytes),
            ("mem.compare", &[a, b]) => {
                let predicate = self.keyword(op, "predicate").ok_or(Unsupported)?;
                self.out.compare_as(predicate, a, b).ok_or(Unsupported)?
            }
            ("mem.load", &[address]) => {
                let to = self.run(ir.result(op))?;
                self.out.push(Inst::Load { to, address: address.first, align, mode });
                to
            }
            _ => {
                let inst = match (name, &operands[..]) {
                    ("mem.store", &[from, address]) => Inst::Store {
                        from,
                        address: address.first,
                        align,
                        mode,
                        padding: self.padding(ir.operands(op)[0]),
                    },
                    ("mem.copy", &[from, to, size]) => Inst::Copy {
                        to: to.first,
                        from: from.first,
                        size: size.first,
                        may_overlap: self.has_flag(op, "may_overlap"),
                    },
                    ("mem.fill", &[to, byte, size]) => {
                        Inst::Fill { to: to.first, byte: byte.first, size: size.first }
                    }
                    ("mem.call", [callee, arguments @ ..]) => {
                        let arguments = registers(arguments);
                        let results = registers(&self.runs(&ir.results(op).to_vec())?);
                        Inst::Call(Box::new(Call {
                            callee: Callee::Pointer(callee.first),
                            arguments,
                            results,
                        }))
                    }
                    _ => return Err(Unsupported),
                };
                self.out.push(inst);
                return Ok(());
            }
        };
        self.define(ir.result(op), run);
        Ok(())
    }

    pub(super) fn atomic(&mut self, op: Op, name: &str) -> Translated {
        let ir = self.ir;
        let operands = self.runs(ir.operands(op))?;
        let results = self.runs(&ir.results(op).to_vec())?;
        let ordering = self.keyword(op, "ordering").ok_or(Unsupported)?;
        let acquires = !matches!(ordering, "relaxed" | "release");
        let releases = !matches!(ordering, "relaxed" | "acquire");
        let reach = match self.keyword(op, "scope") {
            Some("work_item") => Reach::WorkItem,
            Some("subgroup") => Reach::Subgroup,
            Some("workgroup") => Reach::Workgroup,
            _ => Reach::Device,
        };
        let updates = matches!(name, "atomic.rmw" | "atomic.cas");
        let align = |run: Run| (run.bytes() as u32).next_power_of_two();
        let load = |to, address: Run| Inst::Load {
            to,
            address: address.first,
            align: align(to),
            mode: Mode::Atomic { reach, orders: acquires, updates },
        };
        let store = |from, address: Run| Inst::Store {
            from,
            address: address.first,
            align: align(from),
            mode: Mode::Atomic { reach, orders: releases, updates },
            padding: Padding::AsLoaded,
        };
        match (name, &operands[..]) {
            ("atomic.fence", _) => self.out.push(Inst::Fence { reach, acquires, releases }),
            ("atomic.load", &[address]) => self.out.push(load(results[0], address)),
            ("atomic.store", &[value, address]) => self.out.push(store(value, address)),
            ("atomic.rmw", &[address, value]) => {
                let kind = self.keyword(op, "kind").ok_or(Unsupported)?;
                let format = self.format(ir.ty(ir.result(op)));
                self.out.push(load(results[0], address));
                let lanes: Option<Vec<_>> = (0..value.lanes)
                    .map(|lane| self.out.update(kind, format, results[0].lane(lane), value.lane(lane)))
                    .collect();
                let new = self.out.gather(&lanes.ok_or(Unsupported)?);
                self.out.push(store(new, address));
            }
            ("atomic.cas", &[address, expected, desired]) => {
                let out = &mut self.out;
                out.push(load(results[0], address));
                let [old, expected] =
                    [results[0], expected].map(|run| out.regroup(run, run.lanes * run.width));
                let success = out.compare(Relation::Equal, old, expected);
                let failed = out.label();
                out.assign(&[results[1]], &[success]);
                out.unless(success, failed);
                out.push(store(desired, address));
                out.place(failed);
            }
            _ => return Err(Unsupported),
        }
        Ok(())
    }

    pub(super) fn subgroup(&mut self, op: Op, name: &str) -> Translated {
        let ir = self.ir;
        let operands = self.runs(ir.operands(op))?;
        let members = self.runs(ir.operand_group(op, ir.op_def(op).operands.len() - 1))?;
        let party = members.first().map_or(Party::ActiveLanes, |mask| Party::Lanes(mask.first));
        let mode = self.keyword(op, "mode");
        let asks_all = self.keyword(op, "kind") == Some("all");
        let out = &mut self.out;
        if name == "subgroup.barrier" {
            out.push(Inst::Meet { party, shown: Run::NOTHING, orders: true });
            return Ok(());
        }
        out.push(Inst::Meet { party, shown: operands[0], orders: false });
        let run = match name {
            "subgroup.shuffle" => {
                let size = out.builtin(Builtin::SubgroupSize);
                let size = out.resize(size, 32, false);
                out.shuffled(mode, operands[0], operands[1], size)[0]
            }
            "subgroup.ballot" => out.attendance(true),
            "subgroup.vote" if asks_all => {
                let ayes = out.attendance(true);
                let all = out.attendance(false);
                out.compare(Relation::Equal, ayes, all)
            }
            "subgroup.vote" => {
                let ayes = out.attendance(true);
                out.compare_to(Relation::Unequal, ayes, 0)
            }
            _ => return Err(Unsupported),
        };
        self.define(ir.result(op), run);
        Ok(())
    }

    pub(super) fn debug(&mut self, op: Op, name: &str) -> Translated {
        let condition = self.runs(self.ir.operands(op)).map(|operands| operands.first().copied());
        let message = self.text(op, "message");
        match (name, condition) {
            ("debug.throw", _) => self.out.stop(Stop::Throw { kind: self.text(op, "kind"), message }),
            ("debug.assert", Ok(Some(condition))) => {
                self.out.stop_unless(condition, Stop::Throw { kind: self.text(op, "kind"), message });
            }
            ("debug.assume", Ok(Some(condition))) => {
                self.out.stop_unless(condition, Stop::Fault("an assumption is false".to_owned()))
            }
            ("debug.unsupported", _) => self.out.stop(Stop::Unsupported(message)),
            // The rest only tell a debugger about the source.
            _ if self.ir.results(op).is_empty() => {}
            _ => return Err(Unsupported),
        }
        Ok(())
    }
}

impl Emitter<'_> {
    /// What an `atomic.rmw` stores.
    fn update(&mut self, kind: &str, format: Option<Format>, old: Run, value: Run) -> Option<Run> {
        Some(match kind {
            "nand" => {
                let both = self.int(IntOp::And, old, value);
                self.int_by(IntOp::Xor, both, -1)
            }
            "inc_wrap" => {
                let below = self.compare_as("ult", old, value)?;
                let next = self.int_by(IntOp::Add, old, 1);
                let zero = self.number(old.width, 0);
                self.select(below, next, zero)
            }
            "dec_wrap" => {
                // Zero wraps to the greatest number, which is not below anything.
                let previous = self.int_by(IntOp::Sub, old, 1);
                self.combine("minu", None, previous, value)?
            }
            _ => self.combine(kind, format, old, value)?,
        })
    }
}
