//! Builds a SPIR-V module instruction by instruction. It knows nothing of kopt's IR.
//!
//! Types and constants are made once, when they are first asked for, so the module holds none that is unused.

use rspirv::binary::Assemble;
use rspirv::dr::{Block, Function, Instruction, Module, Operand};
use rspirv::spirv::{Decoration, FunctionControl, Op, StorageClass, Word};
use rustc_hash::FxHashMap;

/// The operands that name `ids`.
pub(crate) fn ids(ids: &[Word]) -> Vec<Operand> {
    ids.iter().copied().map(Operand::IdRef).collect()
}

/// A module under construction.
#[derive(Default)]
pub struct Writer {
    pub(crate) module: Module,
    last_id: Word,
    /// Types and constants, by their words.
    unique: FxHashMap<Vec<Word>, Word>,
    strings: FxHashMap<String, Word>,
    /// The function that is being written, and the variables for the top of its first block.
    function: Function,
    variables: Vec<Instruction>,
}

impl Writer {
    pub(crate) fn id(&mut self) -> Word {
        self.last_id += 1;
        self.last_id
    }

    /// One more than the largest id.
    pub(crate) fn bound(&self) -> Word {
        self.last_id + 1
    }

    /// A new type, constant or variable of the module.
    pub(crate) fn declare(&mut self, op: Op, ty: Option<Word>, operands: Vec<Operand>) -> Word {
        let id = self.id();
        self.module.types_global_values.push(Instruction::new(op, ty, Some(id), operands));
        id
    }

    /// The one type or constant with these parts.
    pub fn unique(&mut self, op: Op, ty: Option<Word>, operands: Vec<Operand>) -> Word {
        let mut key = vec![op as Word, ty.unwrap_or(0)];
        operands.iter().for_each(|operand| operand.assemble_into(&mut key));
        if let Some(&id) = self.unique.get(&key) {
            return id;
        }
        let id = self.declare(op, ty, operands);
        self.unique.insert(key, id);
        id
    }

    pub(crate) fn void(&mut self) -> Word {
        self.unique(Op::TypeVoid, None, Vec::new())
    }

    /// The unsigned integer type of `width` bits, or the boolean type for 1.
    pub fn int(&mut self, width: u32) -> Word {
        match width {
            1 => self.unique(Op::TypeBool, None, Vec::new()),
            _ => self.unique(Op::TypeInt, None, vec![width.into(), 0_u32.into()]),
        }
    }

    /// The float type of `width` bits.
    pub fn float(&mut self, width: u32) -> Word {
        self.unique(Op::TypeFloat, None, vec![width.into()])
    }

    /// The type of vectors of `lanes` values of the type `lane`.
    pub fn vector(&mut self, lane: Word, lanes: u32) -> Word {
        self.unique(Op::TypeVector, None, vec![Operand::IdRef(lane), lanes.into()])
    }

    pub(crate) fn array(&mut self, element: Word, length: Word) -> Word {
        self.unique(Op::TypeArray, None, ids(&[element, length]))
    }

    pub(crate) fn structure(&mut self, members: &[Word]) -> Word {
        self.unique(Op::TypeStruct, None, ids(members))
    }

    pub(crate) fn pointer(&mut self, class: StorageClass, pointee: Word) -> Word {
        self.unique(Op::TypePointer, None, vec![class.into(), Operand::IdRef(pointee)])
    }

    /// The number of type `ty`, which has `width` bits, with these bits.
    pub fn number(&mut self, ty: Word, width: u32, bits: u64) -> Word {
        let bits = bits & u64::MAX >> (64 - width);
        match width {
            1 => self.unique(
                if bits == 1 { Op::ConstantTrue } else { Op::ConstantFalse },
                Some(ty),
                Vec::new(),
            ),
            64 => self.unique(Op::Constant, Some(ty), vec![bits.into()]),
            _ => self.unique(Op::Constant, Some(ty), vec![(bits as u32).into()]),
        }
    }

    /// The integer of `width` bits with these bits.
    pub fn constant(&mut self, width: u32, bits: u64) -> Word {
        let ty = self.int(width);
        self.number(ty, width, bits)
    }

    /// The constant that `op` computes from other constants when a pipeline is specialized.
    pub(crate) fn specialized(&mut self, op: Op, ty: Word, operands: &[Word]) -> Word {
        let operands = [vec![Operand::LiteralSpecConstantOpInteger(op)], ids(operands)].concat();
        self.unique(Op::SpecConstantOp, Some(ty), operands)
    }

    pub(crate) fn null(&mut self, ty: Word) -> Word {
        self.unique(Op::ConstantNull, Some(ty), Vec::new())
    }

    /// Adds `decoration`, with its operands, to `id`.
    pub fn decorate(&mut self, id: Word, decoration: Decoration, mut operands: Vec<Operand>) {
        operands.splice(0..0, [Operand::IdRef(id), decoration.into()]);
        self.module.annotations.push(Instruction::new(Op::Decorate, None, None, operands));
    }

    pub(crate) fn string(&mut self, text: &str) -> Word {
        if let Some(&id) = self.strings.get(text) {
            return id;
        }
        let id = self.id();
        self.module.debug_string_source.push(Instruction::new(
            Op::String,
            None,
            Some(id),
            vec![literal(text)],
        ));
        self.strings.insert(text.to_owned(), id);
        id
    }

    /// Starts the function `id`, and gives its parameters.
    pub(crate) fn begin_function(
        &mut self,
        id: Word,
        control: FunctionControl,
        result: Word,
        parameters: &[Word],
    ) -> Vec<Word> {
        let signature = self.unique(Op::TypeFunction, None, ids(&[&[result], parameters].concat()));
        let operands = vec![control.into(), Operand::IdRef(signature)];
        self.function.def = Some(Instruction::new(Op::Function, Some(result), Some(id), operands));
        let parameter = |&ty: &Word| {
            let id = self.id();
            self.function.parameters.push(Instruction::new(
                Op::FunctionParameter,
                Some(ty),
                Some(id),
                Vec::new(),
            ));
            id
        };
        parameters.iter().map(parameter).collect()
    }

    pub(crate) fn end_function(&mut self) {
        let mut function = std::mem::take(&mut self.function);
        function.blocks[0].instructions.splice(0..0, self.variables.drain(..));
        function.end = Some(Instruction::new(Op::FunctionEnd, None, None, Vec::new()));
        self.module.functions.push(function);
    }

    /// Starts a block, and gives its index for [`Self::add_incoming`].
    pub(crate) fn begin_block(&mut self, label: Word) -> usize {
        let label = Some(Instruction::new(Op::Label, None, Some(label), Vec::new()));
        self.function.blocks.push(Block { label, instructions: Vec::new() });
        self.function.blocks.len() - 1
    }

    /// The label of the block that is being written.
    pub(crate) fn current_block(&self) -> Word {
        self.function.blocks.last().and_then(Block::label_id).expect("a block has begun")
    }

    /// Gives the phis at the top of a block their values for the edge from `from`.
    pub(crate) fn add_incoming(&mut self, block: usize, from: Word, values: &[Word]) {
        for (phi, &value) in self.function.blocks[block].instructions.iter_mut().zip(values) {
            phi.operands.extend(ids(&[value, from]));
        }
    }

    /// A variable of the current function.
    pub(crate) fn local_variable(&mut self, pointee: Word) -> Word {
        let ty = self.pointer(StorageClass::Function, pointee);
        let id = self.id();
        self.variables.push(Instruction::new(
            Op::Variable,
            Some(ty),
            Some(id),
            vec![StorageClass::Function.into()],
        ));
        id
    }

    /// A variable of the module.
    pub(crate) fn global_variable(
        &mut self,
        class: StorageClass,
        pointee: Word,
        initializer: Option<Word>,
    ) -> Word {
        let ty = self.pointer(class, pointee);
        self.declare(
            Op::Variable,
            Some(ty),
            [class.into()].into_iter().chain(initializer.map(Operand::IdRef)).collect(),
        )
    }

    /// Appends an instruction without a result.
    pub fn statement(&mut self, op: Op, operands: Vec<Operand>) {
        self.push(Instruction::new(op, None, None, operands));
    }

    /// Appends an instruction with a result.
    pub fn instruction(&mut self, op: Op, ty: Word, operands: Vec<Operand>) -> Word {
        let id = self.id();
        self.push(Instruction::new(op, Some(ty), Some(id), operands));
        id
    }

    /// Appends an instruction with a result, all of whose operands are ids.
    pub fn apply(&mut self, op: Op, ty: Word, operands: &[Word]) -> Word {
        self.instruction(op, ty, ids(operands))
    }

    /// Appends an instruction that takes the part `index`, of type `ty`, out of `composite`.
    pub fn extract(&mut self, ty: Word, composite: Word, index: u32) -> Word {
        self.instruction(Op::CompositeExtract, ty, vec![Operand::IdRef(composite), index.into()])
    }

    /// Appends the instruction `number` of the extended set `set`.
    pub fn extended(&mut self, set: &str, number: u32, ty: Word, operands: &[Word]) -> Word {
        let imports = &self.module.ext_inst_imports;
        let imported = imports.iter().find(|import| import.operands[0].unwrap_literal_string() == set);
        let set = imported.and_then(|import| import.result_id).unwrap_or_else(|| {
            let id = self.id();
            self.module.ext_inst_imports.push(Instruction::new(
                Op::ExtInstImport,
                None,
                Some(id),
                vec![set.into()],
            ));
            id
        });
        let head = [Operand::IdRef(set), Operand::LiteralExtInstInteger(number)];
        self.instruction(Op::ExtInst, ty, head.into_iter().chain(ids(operands)).collect())
    }

    fn push(&mut self, instruction: Instruction) {
        self.function.blocks.last_mut().expect("a block has begun").instructions.push(instruction);
    }
}

/// A string for people to read: NUL would end it, and an instruction's length is limited.
fn literal(text: &str) -> Operand {
    const MAX_CHARACTERS: usize = 4096;
    Operand::LiteralString(text.chars().take(MAX_CHARACTERS).filter(|&character| character != '\0').collect())
}
