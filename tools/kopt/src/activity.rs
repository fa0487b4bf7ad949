//! What the process is busy with, for a parent that has to explain its death.

use std::sync::OnceLock;

/// A kind of work. All but `Compiling` run foreign code, which may crash or hang whatever kopt does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Activity {
    Compiling,
    Reading,
    Emitting,
    Driver,
    Kernel,
}

/// Hears that an activity starts (`true`) or ends. Only the tools set it, in their child process.
pub(crate) static LISTENER: OnceLock<fn(Activity, bool)> = OnceLock::new();

impl Activity {
    pub(crate) const ALL: [Self; 5] =
        [Self::Compiling, Self::Reading, Self::Emitting, Self::Driver, Self::Kernel];

    pub(crate) fn during<R>(self, work: impl FnOnce() -> R) -> R {
        struct End(Activity, fn(Activity, bool));
        impl Drop for End {
            fn drop(&mut self) {
                self.1(self.0, false);
            }
        }
        let _end = LISTENER.get().map(|&listener| {
            listener(self, true);
            End(self, listener)
        });
        work()
    }
}
