//! What goes into the cache's keys, and what an entry holds.
//!
//! There are two levels. The first is keyed by the bytes of the inputs, and answers a repeated request
//! without parsing. The second is keyed by the IR of one unit, and answers when other parts changed.

use kopt_ir::Body;
use kopt_ir::text::PrintOptions;
use kopt_languages::Language;
use kopt_launch::{DeviceInfo, Program};
use kopt_targets::Backend;

use super::key::{Key, KeyBuilder};
use crate::error::guarded;
use crate::input::Format;
use crate::{Compilation, Compiler, Input, Message, Options, Passes, Result, Schedule, TargetOptions};

/// A result with the messages that came with it, so that a hit says what a miss said.
pub(crate) struct Entry {
    pub parts: Vec<Vec<u8>>,
    pub messages: Vec<Message>,
}

impl Entry {
    /// A line of JSON with the messages and the size of each part, then the parts.
    fn encode(&self) -> Vec<u8> {
        let sizes: Vec<_> = self.parts.iter().map(Vec::len).collect();
        let header = serde_json::to_vec(&(&self.messages, sizes)).expect("plain data");
        [header, vec![b'\n'], self.parts.concat()].concat()
    }

    fn decode(mut bytes: &[u8]) -> Option<Self> {
        let header = bytes.split_off(..=bytes.iter().position(|&byte| byte == b'\n')?)?;
        let (messages, sizes): (_, Vec<usize>) = serde_json::from_slice(header).ok()?;
        let parts =
            sizes.into_iter().map(|size| Some(bytes.split_off(..size)?.to_vec())).collect::<Option<_>>()?;
        Some(Self { parts, messages })
    }
}

impl Compiler {
    fn lookup(&self, key: Key) -> Option<Entry> {
        Entry::decode(&self.cache.get(key)?)
    }

    /// The first level: the result of `work` for these inputs and options.
    pub(crate) fn cached(
        &self,
        kind: &str,
        inputs: &[Input],
        options: &Options,
        work: impl FnOnce(&mut Compilation) -> Result<Vec<Vec<u8>>>,
    ) -> Result<Entry> {
        guarded(|| {
            let key = self.request_key(kind, inputs, options);
            let _claim = key.map(|key| self.cache.claim(key));
            if let Some(entry) = key.and_then(|key| self.lookup(key)) {
                return Ok(entry);
            }
            let mut compilation = self.start(options.clone());
            let entry = Entry { parts: work(&mut compilation)?, messages: compilation.take_messages() };
            if let Some(key) = key {
                self.cache.put(key, entry.encode());
            }
            Ok(entry)
        })
    }

    /// The second level: the program of `unit`, which `work` compiles. A specializing pipeline has more passes.
    pub(crate) fn cached_unit(
        &self,
        unit: Body,
        target: &TargetOptions,
        is_specializing: bool,
        work: impl FnOnce(Body) -> Result<(Program, Vec<Message>)>,
    ) -> Result<(Program, Vec<Message>)> {
        // An edit moves the lines of all that follows it. Most results mention no line, and stay good.
        let base =
            self.target_key(KeyBuilder::new("unit").with([u8::from(is_specializing)]), Some(target), false);
        let key = |debug_info| {
            base.clone()
                .with(unit.print(&PrintOptions::default().generic(true).debug_info(debug_info)))
                .finish()
        };
        let anywhere = key(false);
        let located = key(true);
        let _claim = self.cache.claim(anywhere);
        if let Some(Entry { parts, messages }) = self.lookup(anywhere).or_else(|| self.lookup(located))
            && let Some(Ok(program)) = parts.first().map(|bundle| Program::from_bundle(bundle))
        {
            return Ok((program, messages));
        }
        self.cache.count_compile();
        let (program, messages) = work(unit)?;
        let mentions_lines = target.line_tables
            || !program.sites.is_empty()
            || !program.addresses.is_empty()
            || !messages.is_empty();
        let entry = Entry { parts: vec![program.to_bundle()], messages };
        self.cache.put(if mentions_lines { located } else { anywhere }, entry.encode());
        Ok((program, entry.messages))
    }

    /// What the winner of tuning is kept under. The cost model's `program` stands for the kernel and its launches.
    pub(crate) fn winner_key(&self, device: &DeviceInfo, program: &Program) -> Key {
        KeyBuilder::new("winner")
            .with(format!("{} {:?}", device.name, device.driver))
            .with(program.to_bundle())
            .finish()
    }

    pub(crate) fn cached_winner(&self, key: Key) -> Option<Schedule> {
        std::str::from_utf8(&self.cache.get(key)?).ok()?.parse().ok()
    }

    pub(crate) fn keep_winner(&self, key: Key, schedule: Schedule) {
        self.cache.put(key, schedule.to_string().into_bytes());
    }

    /// `None` if the request holds code, which no key can stand for.
    fn request_key(&self, kind: &str, inputs: &[Input], options: &Options) -> Option<Key> {
        // Naming every field makes a new option a compile error here.
        let Options {
            target,
            pipeline,
            kernels,
            only,
            overlays,
            specialize,
            allow_unregistered,
            no_implicit_module,
            verify_last_only,
            single_thread: _,
            hot_kernels: _,
        } = options;
        let pipeline = match pipeline {
            Some(Passes::Typed(_)) => return None,
            Some(Passes::Text(text)) => Some(text),
            None => None,
        };
        let launches = specialize.as_ref().map(|file| {
            let buffers: Vec<_> =
                file.buffers.iter().map(|buffer| (&buffer.name, buffer.element, &buffer.shape)).collect();
            (&file.launches, buffers)
        });
        let settings = (
            pipeline,
            kernels,
            only,
            launches,
            allow_unregistered,
            no_implicit_module,
            verify_last_only,
            inputs.len(),
        );
        let files = || inputs.iter().chain(overlays);
        let key = files().fold(KeyBuilder::new(kind).with(format!("{settings:?}")), |key, file| {
            key.with(&file.name).with(&file.bytes)
        });
        Some(
            self.target_key(key, target.as_ref(), files().any(|file| file.format() == Format::Llvm)).finish(),
        )
    }

    fn target_key(&self, key: KeyBuilder, target: Option<&TargetOptions>, reads_llvm: bool) -> KeyBuilder {
        let key = self.registry.dialects().iter().fold(key, |key, dialect| key.with(dialect.name));
        let key = self
            .registry
            .passes()
            .iter()
            .fold(key, |key, pass| key.with(pass.info.name).with(pass.info.type_name));
        let key = self.registry.extensions::<Language>().fold(key, KeyBuilder::with_static);
        let key = self.registry.extensions::<&dyn Backend>().fold(key, KeyBuilder::with_static);
        let key = match &self.worker {
            _ if !reads_llvm && target.is_some_and(|target| !target.uses_llvm(&self.registry)) => key,
            Some(worker) => key.with(worker.version()),
            None => key.with(self.cache.llvm_identity()),
        };
        let Some(mut target) = target.cloned() else { return key };
        // The text names every option, also one that is added later.
        let libdevice = target.libdevice.take();
        key.with(format!("{target:?} {}", libdevice.is_some())).with(libdevice.unwrap_or_default())
    }
}
