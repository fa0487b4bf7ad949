//! Points in a queue.

use std::fmt;
use std::time::Duration;

use kopt_abi::Result;

use crate::Device;
use crate::driver::Marker;

/// The end of the commands that a queue had when this was [recorded](crate::Queue::record).
///
/// Waiting for one reports no exception and gathers no prints: [`Queue::wait`](crate::Queue::wait) does that.
pub struct Event {
    pub(crate) marker: Box<dyn Marker>,
    pub(crate) device: Device,
}

impl Event {
    /// Whether those commands have finished.
    pub fn is_done(&self) -> Result<bool> {
        self.marker.is_reached()
    }

    /// Waits until they have.
    pub fn wait(&self) -> Result<()> {
        self.marker.wait()
    }

    /// Waits for both events, and gives the time from `earlier` to this one by the device's clock; zero if this
    /// one came first.
    pub fn since(&self, earlier: &Self) -> Result<Duration> {
        self.device.must_own(Some(&earlier.device), "the earlier event")?;
        earlier.wait()?;
        self.wait()?;
        self.marker.since(&*earlier.marker)
    }
}

impl fmt::Debug for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Event({})", self.device)
    }
}
