//! The ways to deal out a specialized kernel's work-items, among which tuning chooses.

use std::fmt;
use std::str::FromStr;

/// How the work-items of a specialized kernel are dealt out to threads. Each gives the same results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Schedule {
    /// As the target's cost model chooses. Without one, they stay as they are launched.
    #[default]
    Model,
    /// As they are launched.
    Launched,
    /// By the plan of `tile-work-items` that has this rank, from 0.
    Tiled(usize),
    /// By the plan of `stage-tiles` that has this rank, from 0.
    Staged(usize),
    /// With `privatize-atomics`, however small the launch is.
    Privatized,
    /// With `stage-records`, however small the launch and the records are.
    Records,
}

impl Schedule {
    /// Those that tuning tries, the default first.
    pub fn candidates() -> impl Iterator<Item = Self> {
        // Neighbouring ranks differ little, so the later ones are spread out.
        let tiled = [0, 1, 2, 4, 7, 11, 16, 24].map(Self::Tiled);
        let others = [Self::Privatized, Self::Records];
        [Self::Model, Self::Launched].into_iter().chain(tiled).chain((0..4).map(Self::Staged)).chain(others)
    }
}

impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Model => f.write_str("model"),
            Self::Launched => f.write_str("launched"),
            Self::Tiled(rank) => write!(f, "tiled:{rank}"),
            Self::Staged(rank) => write!(f, "staged:{rank}"),
            Self::Privatized => f.write_str("privatized"),
            Self::Records => f.write_str("records"),
        }
    }
}

impl FromStr for Schedule {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once(':').map(|(kind, rank)| (kind, rank.parse())) {
            None if text == "model" => Ok(Self::Model),
            None if text == "launched" => Ok(Self::Launched),
            None if text == "privatized" => Ok(Self::Privatized),
            None if text == "records" => Ok(Self::Records),
            Some(("tiled", Ok(rank))) => Ok(Self::Tiled(rank)),
            Some(("staged", Ok(rank))) => Ok(Self::Staged(rank)),
            _ => Err("a schedule is model, launched, tiled:RANK, staged:RANK, privatized or records"),
        }
    }
}
