//! What all ops with the trait [`FUNCTION`](Traits::FUNCTION) have in common.

use crate::{Attr, Body, Def, FunctionType, Loc, Op, Traits, Type, Value};

impl Body {
    /// The functions at the top level of this module, declarations included.
    pub fn functions(&self) -> Vec<Op> {
        self.top_level().filter(|&op| self.has(op, Traits::FUNCTION)).collect()
    }

    /// The signature of the function `op`.
    #[track_caller]
    pub fn signature(&self, op: Op) -> &FunctionType {
        let ty = self.named_attr(op, "function_type").and_then(|attr| attr.as_type(self));
        ty.and_then(|ty| ty.as_function(self)).expect("a verified function")
    }

    /// Changes the signature of the function `op`. Its blocks and callers are the caller's to change.
    pub fn set_signature(&mut self, op: Op, inputs: &[Type], results: &[Type]) {
        let ty = Type::function(self, inputs, results);
        self.set_named_attr(op, "function_type", Some(Attr::of_type(self, ty)));
    }

    /// Gives this function, which has a body, a last parameter with the attributes `dict`. Calls stay as they are.
    pub fn append_param(&mut self, ty: Type, dict: Option<Attr>, loc: Loc) -> Value {
        let root = self.root();
        let mut signature = self.signature(root).clone();
        let mut dicts = self.arg_dicts(root);
        signature.inputs.push(ty);
        dicts.push(dict);
        self.set_signature(root, &signature.inputs, &signature.results);
        self.set_arg_dicts(root, &dicts);
        self.add_arg(self.entry().expect("a function with a body"), ty, loc)
    }

    /// Whether the function `op` has no blocks.
    pub fn is_declaration(&self, op: Op) -> bool {
        let inside = if op == self.root() { Some(self) } else { self.body(op) };
        inside.is_some_and(|body| body.entry().is_none())
    }

    /// Which argument of this function's entry block `value` is, if it is one.
    pub fn entry_position(&self, value: Value) -> Option<usize> {
        match self.origin(value) {
            Def::Arg(block, position) if Some(block) == self.entry() => Some(position),
            _ => None,
        }
    }

    /// The dictionary of attributes of each parameter of the function `op`; `None` for an empty one.
    pub fn arg_dicts(&self, op: Op) -> Vec<Option<Attr>> {
        let dicts = self.named_attr(op, "arg_attrs").and_then(|list| list.as_array(self)).unwrap_or_default();
        let dict =
            |position: usize| dicts.get(position).copied().filter(|dict| dict.as_dict(self) != Some(&[]));
        (0..self.signature(op).inputs.len()).map(dict).collect()
    }

    /// Replaces the attributes of all parameters.
    pub fn set_arg_dicts(&mut self, op: Op, dicts: &[Option<Attr>]) {
        let empty = Attr::dict(self, []);
        let dicts: Vec<_> = dicts.iter().map(|dict| dict.unwrap_or(empty)).collect();
        let list = dicts.iter().any(|&dict| dict != empty).then(|| Attr::array(self, &dicts));
        self.set_named_attr(op, "arg_attrs", list);
    }

    /// The attribute `key` of the parameter at `position`.
    pub fn arg_attr(&self, op: Op, position: usize, key: &str) -> Option<Attr> {
        self.named_attr(op, "arg_attrs")?.as_array(self)?.get(position)?.get(self, key)
    }

    /// Sets or removes the attribute `key` of the parameter at `position`.
    pub fn set_arg_attr(&mut self, op: Op, position: usize, key: &str, value: impl Into<Option<Attr>>) {
        let mut dicts = self.arg_dicts(op);
        dicts[position] = Some(Attr::dict_with(self, dicts[position], key, value.into()));
        self.set_arg_dicts(op, &dicts);
    }
}
