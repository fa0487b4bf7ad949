//! The last step of a compilation: from legal IR to code.

use std::time::{Duration, Instant};

use kopt_ir::Body;

use super::Compilation;
use crate::activity::Activity;
use crate::{Emit, Result, TargetOptions};

/// What a watcher is told of the code of one module.
pub(crate) struct Emission {
    pub uses_llvm: bool,
    /// It does not count the loading of LLVM.
    pub time: Duration,
    /// The code as text, with line tables; or why there is none.
    pub assembly: Result<String, String>,
}

pub(super) type Watcher = Box<dyn Fn(Emission) + Send + Sync>;

impl Compilation<'_> {
    pub(crate) fn watch_emission(&mut self, watcher: Watcher) {
        self.emission_watcher = Some(watcher);
    }

    /// The code of `module`, which a target's pipeline has run on.
    pub fn emit(&mut self, module: &Body, emit: Emit) -> Result<Vec<u8>> {
        let options = self.options.target.clone().or_else(|| self.emission.clone());
        if self.emission_watcher.is_none() {
            return self.generate(module, options.as_ref(), emit);
        }
        let uses_llvm = kopt_targets::uses_llvm(module);
        if uses_llvm && self.compiler.worker.is_none() {
            _ = crate::llvm_info();
        }
        let start = Instant::now();
        let code = self.generate(module, options.as_ref(), emit)?;
        let time = start.elapsed();
        let assembly = self.assembly_with_lines(module, options);
        self.emission_watcher
            .iter()
            .for_each(|watcher| watcher(Emission { uses_llvm, time, assembly: assembly.clone() }));
        Ok(code)
    }

    /// It is generated apart, so that watching changes neither the code nor the messages.
    fn assembly_with_lines(
        &mut self,
        module: &Body,
        options: Option<TargetOptions>,
    ) -> Result<String, String> {
        let mut options = options.unwrap_or_else(|| TargetOptions::new(""));
        options.line_tables = true;
        let messages = self.take_messages();
        let text = self.generate(module, Some(&options), Emit::Asm);
        self.messages = messages;
        text.map(|text| String::from_utf8_lossy(&text).into_owned()).map_err(|error| error.to_string())
    }

    fn generate(&mut self, module: &Body, options: Option<&TargetOptions>, emit: Emit) -> Result<Vec<u8>> {
        let generate = |_: &Self| kopt_targets::emit(module, options, emit);
        let uses_llvm = kopt_targets::uses_llvm(module);
        match &self.compiler.worker {
            _ if !uses_llvm => self.check(generate),
            Some(worker) => worker.emit(module, options, emit),
            None => Activity::Emitting.during(|| self.check(generate)),
        }
    }
}
