//! A [`Program`] as one file.
//!
//! The file is: the magic, a `u32` version, a `u64` length, that many bytes of JSON description, the code,
//! and a BLAKE3 hash of all that. A program that has been loaded is consistent: the runtime can follow
//! its indices and sizes.

use crate::{Error, Kernel, Param, Program, Result, Source};

const MAGIC: &[u8] = b"\x7fKOPTBDL";
/// Changes whenever the description or the layout of the kernel state does.
const VERSION: u32 = 1;
/// The largest parameter in bytes: far more than any device takes.
const MAX_PARAM_SIZE: u64 = 1 << 20;

impl Program {
    /// Whether `file` starts as a bundle does.
    pub fn is_bundle(file: &[u8]) -> bool {
        file.starts_with(MAGIC)
    }

    /// The contents of a bundle file.
    pub fn to_bundle(&self) -> Vec<u8> {
        let description = serde_json::to_vec(self).expect("a program has no map, so it is always JSON");
        let length = (description.len() as u64).to_le_bytes();
        let mut file = [MAGIC, &VERSION.to_le_bytes(), &length, &description, &self.code].concat();
        let hash = blake3::hash(&file);
        file.extend(hash.as_bytes());
        file
    }

    /// Decodes and checks the contents of a bundle file.
    pub fn from_bundle(file: &[u8]) -> Result<Self> {
        let damaged = |why: &str| Error::refused(format!("the bundle is damaged ({why}); compile it again"));
        let cut_short = || damaged("it is cut short");
        let rest = file.strip_prefix(MAGIC).ok_or_else(|| Error::refused("this is not a kopt bundle"))?;
        let version = u32::from_le_bytes(*rest.first_chunk().ok_or_else(cut_short)?);
        if version != VERSION {
            return Err(Error::refused(format!(
                "the bundle has format version {version}, and this kopt reads version {VERSION}; \
                 run it with the kopt that made it, or compile it again"
            )));
        }
        let (hashed, hash) = file.split_last_chunk::<{ blake3::OUT_LEN }>().ok_or_else(cut_short)?;
        if blake3::hash(hashed) != *hash {
            return Err(damaged("its checksum does not match"));
        }
        let (length, rest) =
            hashed.get(MAGIC.len() + 4..).and_then(|rest| rest.split_first_chunk()).ok_or_else(cut_short)?;
        let (description, code) =
            rest.split_at_checked(u64::from_le_bytes(*length) as usize).ok_or_else(cut_short)?;
        let program: Self =
            serde_json::from_slice(description).map_err(|error| damaged(&error.to_string()))?;
        match program.kernels.iter().find(|kernel| !kernel.is_consistent()) {
            Some(kernel) => Err(damaged(&format!("the parameters of `{}` make no sense", kernel.name))),
            None => Ok(Self { code: code.to_vec(), ..program }),
        }
    }
}

impl Kernel {
    /// Whether its parameters have sizes that a device could take, and sources that exist.
    pub fn is_consistent(&self) -> bool {
        let rank = |param: u32| match self.params.get(param as usize) {
            Some(Param::MemRef(memref)) => Some(memref.shape.len()),
            _ => None,
        };
        let params_are_sane = self.params.iter().all(|param| match param {
            Param::Pointer | Param::Workgroup | Param::Image { .. } | Param::Sampler { .. } => true,
            Param::MemRef(memref) => {
                memref.lanes > 0
                    && memref.element.size() <= MAX_PARAM_SIZE
                    && [0, memref.shape.len()].contains(&memref.strides.len())
            }
            Param::Scalar(scalar) => scalar.size() <= MAX_PARAM_SIZE,
            Param::ByValue { size, align } => *size.max(align) <= MAX_PARAM_SIZE,
        });
        params_are_sane
            && self.code_params.iter().all(|code_param| {
                let source_exists = match code_param.source {
                    Source::Bytes { param, offset } => {
                        (param as usize) < self.params.len() && offset <= MAX_PARAM_SIZE
                    }
                    Source::Dim { param, dim } | Source::Stride { param, dim } => {
                        rank(param).is_some_and(|rank| (dim as usize) < rank)
                    }
                    Source::Offset { param } => rank(param).is_some(),
                    Source::State | Source::Data | Source::GridWorkspace => code_param.size == 8,
                    Source::DynamicWorkgroupSize => code_param.size == 4,
                    Source::DynamicWorkgroup => true,
                    _ => false,
                };
                source_exists && code_param.size.max(code_param.align) <= MAX_PARAM_SIZE
            })
    }
}
