//! What a function says about how it must run: its subgroup size, its subnormal numbers, and a kernel's launch.

use kopt_dialects::launch;
use kopt_dialects::num::Subnormals;
use kopt_dialects::target::{self, Arch};
use kopt_ir::{Attr, Body, Op, Type};

use super::annotations::mode;
use super::api::Denormal;
use super::module::Importer;
use super::source::{DenormalMode, Module, Val};
use super::{Supported, treatment};

/// What `amdgpu-cluster-dims` says for each dimension if the launch chooses.
const ANY_CLUSTER: [u64; 3] = [1024; 3];

impl<V: Val> Importer<'_, V> {
    /// Puts the facts of the definition `function` on `op`.
    pub(super) fn set_facts(&self, ir: &mut Body, op: Op, function: V, is_kernel: bool) -> Supported<()> {
        for (ty, stated) in Subnormals::TYPES.into_iter().zip(function.denormal_modes()) {
            self.subnormals(function, ty, stated, is_kernel).apply(ir, op, ty);
        }
        if let Some(size) = self.subgroup_size(function)? {
            ir.set_attr(op, launch::SUBGROUP_SIZE, Attr::int(self.cx, Type::I32, size as i64));
        }
        if is_kernel {
            self.set_launch_shape(ir, op, function);
            self.set_tuning(ir, op, function);
        }
        Ok(())
    }

    /// The highest `+ptxNN` of any function.
    pub(super) fn ptx_version(&self) -> Option<i64> {
        let highest =
            |function| features(&function).filter_map(|it| it.strip_prefix("+ptx")?.parse().ok()).max();
        self.module.functions().filter_map(highest).max()
    }

    fn subnormals(&self, function: V, ty: Type, stated: Option<DenormalMode>, is_kernel: bool) -> Subnormals {
        let widths: &[u64] = if ty == Type::F32 { &[32] } else { &[16, 64] };
        let has_mode = |mode, width: &u64| self.annotations.values(function, mode).any(|it| it == [*width]);
        if widths.iter().any(|width| has_mode(mode::DENORM_PRESERVE, width)) {
            return Subnormals::Keep;
        }
        if widths.iter().all(|width| has_mode(mode::DENORM_FLUSH_TO_ZERO, width))
            || ty == Type::F32 && function.text_attribute("nvptx-f32ftz") == Some("true")
        {
            return Subnormals::Flush;
        }
        match stated.map(|mode| (mode.output, mode.input)) {
            Some((Denormal::PreserveSign, Denormal::PreserveSign)) => Subnormals::Flush,
            // It runs in its caller's mode. That of a launch is IEEE's.
            Some((Denormal::Dynamic, Denormal::Dynamic)) if !is_kernel => Subnormals::Either,
            // OpenCL C makes subnormal numbers optional in single precision.
            None if self.is_opencl_c && ty == Type::F32 => Subnormals::Either,
            // No GPU has the mixed modes or flushes to +0, and LLVM's back ends keep subnormals there too.
            _ => Subnormals::Keep,
        }
    }

    fn subgroup_size(&self, function: V) -> Supported<Option<u64>> {
        let required = self.module.attached_numbers(function, "intel_reqd_sub_group_size");
        let required =
            required.as_deref().or_else(|| self.annotations.values(function, mode::SUBGROUP_SIZE).next());
        match required {
            Some(&[size]) if size.is_power_of_two() && size <= 64 => Ok(Some(size)),
            Some(_) => Err("a subgroup size that is not a power of two up to 64".into()),
            None if self.types.arch == Arch::Amdgpu => Ok(self.wavefront_size(function)),
            None => Ok(None),
        }
    }

    /// A function that names no chip, as in AMD's device library, is written for any size.
    fn wavefront_size(&self, function: V) -> Option<u64> {
        let named =
            features(&function).filter_map(|it| it.strip_prefix("+wavefrontsize")?.parse().ok()).last();
        named.or_else(|| {
            // From generation 10 on, the default is 32. A triple such as `amdgpu11.00` names the chip too.
            let chip = function
                .text_attribute("target-cpu")
                .filter(|chip| !chip.is_empty() && !chip.starts_with("generic"));
            let in_triple = self
                .triple
                .strip_prefix("amdgpu")
                .filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
            let version = chip.map(|chip| chip.trim_start_matches("gfx")).or(in_triple)?;
            Some(if version.starts_with('1') { 32 } else { 64 })
        })
    }

    /// The reader has turned the bounds in `!nvvm.annotations` into attributes.
    fn set_launch_shape(&self, ir: &mut Body, kernel: Op, function: V) {
        let numbers = |key| -> Option<Vec<u64>> {
            function.text_attribute(key)?.split(',').map(|number| number.trim().parse().ok()).collect()
        };
        let block = numbers("nvvm.reqntid")
            .or_else(|| self.module.attached_numbers(function, "reqd_work_group_size"))
            .or_else(|| Some(self.annotations.values(function, mode::LOCAL_SIZE).next()?.to_vec()));
        let cluster = numbers("nvvm.cluster_dim").or_else(|| {
            numbers("amdgpu-cluster-dims").filter(|sizes| *sizes != ANY_CLUSTER && *sizes != [1; 3])
        });
        let is_size = |size: &u64| (1..=i32::MAX as u64).contains(size);
        for (key, sizes) in [(launch::BLOCK_SIZE, block), (launch::CLUSTER_SIZE, cluster)] {
            if let Some(sizes) = sizes.filter(|sizes| sizes.iter().all(is_size)) {
                let sizes = [0, 1, 2].map(|dim| sizes.get(dim).map_or(1, |&size| size as i64));
                ir.set_attr(kernel, key, Attr::dense_array(self.cx, Type::I32, &sizes));
            }
        }
        let most = numbers("nvvm.maxntid").and_then(|sizes| sizes.into_iter().try_fold(1, u64::checked_mul));
        if let Some(most) = most.or_else(|| numbers("amdgpu-flat-work-group-size")?.pop()).filter(is_size) {
            ir.set_attr(kernel, launch::MAX_BLOCK_ITEMS, Attr::int(self.cx, Type::I32, most as i64));
        }
    }

    fn set_tuning(&self, ir: &mut Body, kernel: Op, function: V) {
        let entry = |key| Some((self.cx.ident(key), Attr::string(self.cx, function.text_attribute(key)?)));
        let entries: Vec<_> = treatment::TUNING.split_whitespace().filter_map(entry).collect();
        if !entries.is_empty() {
            ir.set_attr(kernel, target::TUNING, Attr::dict(self.cx, entries));
        }
    }
}

fn features<V: Val>(function: &V) -> impl Iterator<Item = &str> {
    function.text_attribute("target-features").unwrap_or_default().split(',')
}
