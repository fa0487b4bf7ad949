//! Launches whose workgroups wait for each other.
//!
//! Two at once could each hold a part of the device and wait for the rest, so they run one after another, whatever
//! their queues. Then one workspace serves them all.

use std::sync::Mutex;

use kopt_abi::{GRID_WORKSPACE_BYTES, Result};

use crate::driver::{Contents, Driver, Marker, Memory, Stream};
use crate::lock;

#[derive(Default)]
pub(crate) struct Cooperation(Mutex<State>);

#[derive(Default)]
struct State {
    /// The end of the last such launch.
    last: Option<Box<dyn Marker>>,
    workspace: Option<Box<dyn Memory>>,
}

impl Cooperation {
    /// Does `launch`, which gets the address of a cleared workspace, after all earlier ones.
    pub(crate) fn launch<T>(
        &self,
        driver: &dyn Driver,
        stream: &mut dyn Stream,
        launch: impl FnOnce(&mut dyn Stream, u64) -> Result<T>,
    ) -> Result<T> {
        let state = &mut *lock(&self.0);
        let workspace = match &mut state.workspace {
            Some(workspace) => workspace,
            none => {
                none.insert(driver.allocate(GRID_WORKSPACE_BYTES, Contents::Runtime("the grid's barrier"))?)
            }
        };
        if let Some(last) = &state.last {
            stream.wait_for(&**last)?;
        }
        stream.fill(workspace.address(), GRID_WORKSPACE_BYTES, [0; 4])?;
        let outcome = launch(stream, workspace.address())?;
        state.last = Some(stream.mark()?);
        Ok(outcome)
    }
}
