//! Statements, and the scopes of their names.

use rustc_hash::FxHashMap;

use crate::lexer::{Cursor, Token};
use crate::{
    Assembly, Binding, Guard, Instruction, Label, Operand, Register, Statement, expression, template,
};

/// Braces nest no deeper than this, so that looking up a name takes constant time.
const MAX_DEPTH: usize = 64;

pub(crate) fn parse(tokens: &[Token], operands: &[Binding]) -> Option<Assembly> {
    let mut parser =
        Parser { cursor: Cursor(tokens), assembly: Assembly::default(), scopes: vec![Scope::default()] };
    for (number, &binding) in operands.iter().enumerate() {
        let width = if let Binding::Register(width) = binding { width } else { 64 };
        parser.assembly.widths.push(width);
        parser.scopes[0].registers.insert(template::register_name(number), Register(number));
    }
    while parser.cursor.peek().is_some() {
        parser.statement()?;
    }
    parser.close_scope()?;
    parser.scopes.is_empty().then_some(parser.assembly)
}

/// What one pair of braces declares.
#[derive(Default)]
struct Scope<'a> {
    /// The widths of the registers that are declared by name.
    declared: FxHashMap<&'a str, u32>,
    /// For `name<count>`: the count and the width.
    ranges: FxHashMap<&'a str, (i64, u32)>,
    /// The registers that have been used, and so have a number.
    registers: FxHashMap<String, Register>,
    labels: FxHashMap<&'a str, Label>,
    /// The branches, by their position, whose label may still come.
    branches: Vec<(usize, &'a str)>,
}

impl Scope<'_> {
    fn width_of(&self, name: &str) -> Option<u32> {
        self.declared.get(name).copied().or_else(|| {
            let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
            let &(count, width) = self.ranges.get(stem)?;
            (name[stem.len()..].parse::<i64>().ok()? < count).then_some(width)
        })
    }
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    assembly: Assembly,
    /// The open scopes, the innermost last.
    scopes: Vec<Scope<'a>>,
}

impl<'a> Parser<'a> {
    fn statement(&mut self) -> Option<()> {
        match self.cursor.next()? {
            Token::Mark(";") => Some(()),
            Token::Mark("{") if self.scopes.len() < MAX_DEPTH => {
                self.scopes.push(Scope::default());
                Some(())
            }
            Token::Mark("}") if self.scopes.len() > 1 => self.close_scope(),
            Token::Mark("@") => {
                let is_negated = self.cursor.eat("!");
                let register = self.register()?;
                let name = self.cursor.word()?;
                self.instruction(Some(Guard { register, is_negated }), name)
            }
            Token::Word(".pragma") => (self.cursor.next()? == Token::Text).then_some(()),
            Token::Word(word) if word.starts_with(".reg") => self.declaration(word),
            Token::Word(name) if self.cursor.eat(":") => self.label(name),
            Token::Word(name) => self.instruction(None, name),
            _ => None,
        }
    }

    /// Resolves the branches of the innermost scope, or hands them to the one around it.
    fn close_scope(&mut self) -> Option<()> {
        let scope = self.scopes.pop()?;
        for (position, name) in scope.branches {
            match (scope.labels.get(name), &mut self.assembly.statements[position]) {
                (Some(&label), Statement::Branch(_, target)) => *target = label,
                _ => self.scopes.last_mut()?.branches.push((position, name)),
            }
        }
        Some(())
    }

    /// The scope that a name is declared in.
    fn declaring_scope(&mut self) -> Option<&mut Scope<'a>> {
        self.assembly.exports_names |= self.scopes.len() == 1;
        self.scopes.last_mut()
    }

    fn label(&mut self, name: &'a str) -> Option<()> {
        let label = Label(self.assembly.label_count);
        self.assembly.label_count += 1;
        self.assembly.statements.push(Statement::Label(label));
        self.declaring_scope()?.labels.insert(name, label).is_none().then_some(())
    }

    /// `.reg .b32 a, b<4>;`
    fn declaration(&mut self, first: &str) -> Option<()> {
        let width = match self.with_modifiers(first).strip_prefix(".reg.")? {
            "pred" => 1,
            "b8" | "u8" | "s8" => 8,
            "b16" | "u16" | "s16" | "f16" => 16,
            "b32" | "u32" | "s32" | "f32" | "f16x2" => 32,
            "b64" | "u64" | "s64" | "f64" => 64,
            "b128" => 128,
            _ => return None,
        };
        loop {
            let name = self.cursor.word()?;
            if self.cursor.eat("<") {
                let count = expression::integer(&mut self.cursor)?;
                self.cursor.expect(">")?;
                self.declaring_scope()?.ranges.insert(name, (count, width));
            } else {
                self.declaring_scope()?.declared.insert(name, width);
            }
            if !self.cursor.eat(",") {
                return self.end_of_statement();
            }
        }
    }

    /// `first` and the modifiers after it, before which there may be spaces.
    fn with_modifiers(&mut self, first: &str) -> String {
        let mut whole = first.to_owned();
        while let Some(Token::Word(modifier)) = self.cursor.peek()
            && modifier.starts_with('.')
        {
            whole += modifier;
            self.cursor.next();
        }
        whole
    }

    fn is_at_end_of_statement(&self) -> bool {
        matches!(self.cursor.peek(), None | Some(Token::Mark(";")))
    }

    fn end_of_statement(&self) -> Option<()> {
        self.is_at_end_of_statement().then_some(())
    }

    fn instruction(&mut self, guard: Option<Guard>, name: &str) -> Option<()> {
        let opcode = self.with_modifiers(name);
        let statement = if matches!(&*opcode, "bra" | "bra.uni") {
            let target = self.cursor.word()?;
            self.scopes.last_mut()?.branches.push((self.assembly.statements.len(), target));
            Statement::Branch(guard, Label(0))
        } else {
            let operands =
                if self.is_at_end_of_statement() { Vec::new() } else { self.separated(",", Self::operand)? };
            Statement::Instruction(Instruction { guard, opcode, operands })
        };
        self.assembly.statements.push(statement);
        self.end_of_statement()
    }

    fn separated(&mut self, mark: &str, item: fn(&mut Self) -> Option<Operand>) -> Option<Vec<Operand>> {
        let mut items = vec![item(self)?];
        while self.cursor.eat(mark) {
            items.push(item(self)?);
        }
        Some(items)
    }

    fn operand(&mut self) -> Option<Operand> {
        if self.cursor.eat("{") {
            let mut elements = self.separated(",", Self::scalar)?;
            self.cursor.expect("}")?;
            if self.cursor.eat("|") {
                elements.push(self.scalar()?);
            }
            return Some(Operand::List(elements));
        } else if self.cursor.eat("[") {
            let base = self.register()?;
            if self.cursor.eat(",") {
                return self.place_in_image(base);
            }
            let has_offset = matches!(self.cursor.peek()?, Token::Mark("+" | "-"));
            let offset = if has_offset { expression::integer(&mut self.cursor)? } else { 0 };
            return self.cursor.expect("]").map(|()| Operand::Address(base, offset));
        }
        let mut parts = self.separated("|", Self::scalar)?;
        if parts.len() == 1 { parts.pop() } else { Some(Operand::List(parts)) }
    }

    /// What follows `[handle,`.
    fn place_in_image(&mut self, handle: Register) -> Option<Operand> {
        let has_braces = self.cursor.eat("{");
        let mut elements = vec![Operand::Register(handle)];
        elements.extend(self.separated(",", Self::scalar)?);
        if has_braces {
            self.cursor.expect("}")?;
        }
        self.cursor.expect("]").map(|()| Operand::List(elements))
    }

    fn scalar(&mut self) -> Option<Operand> {
        match *self.cursor.0 {
            [Token::Mark("!"), Token::Word(_), ..] => {
                self.cursor.next();
                self.register().map(Operand::Not)
            }
            [Token::Word(name), ..] if name != "WARP_SZ" => {
                self.cursor.next();
                match self.resolve(name) {
                    Some(register) => Some(Operand::Register(register)),
                    None if name == "_" => Some(Operand::Sink),
                    None => Some(Operand::Special(name.strip_prefix('%')?.to_owned())),
                }
            }
            _ => expression::constant(&mut self.cursor),
        }
    }

    fn register(&mut self) -> Option<Register> {
        let name = self.cursor.word()?;
        self.resolve(name)
    }

    /// The register `name`, which gets its number when it is first used.
    fn resolve(&mut self, name: &str) -> Option<Register> {
        let widths = &mut self.assembly.widths;
        self.scopes.iter_mut().rev().find_map(|scope| {
            scope.registers.get(name).copied().or_else(|| {
                let register = Register(widths.len());
                widths.push(scope.width_of(name)?);
                scope.registers.insert(name.to_owned(), register);
                Some(register)
            })
        })
    }
}
