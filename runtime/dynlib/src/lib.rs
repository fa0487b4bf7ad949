//! Tables of C functions from a library that is opened at run time: libLLVM, or a driver.

/// Declares a table of C functions, with an unsafe method of the same name and signature for each.
///
/// `look_up` makes the table from a function that finds a symbol's address.
///
/// ```
/// kopt_dynlib::c_functions! {
///     /// A part of the C library.
///     struct Libc {
///         fn abs(number: i32) -> i32;
///     }
/// }
///
/// unsafe extern "C" {
///     fn abs(number: i32) -> i32;
/// }
/// let libc = unsafe { Libc::look_up(|_name| Ok::<_, ()>(abs as *const std::ffi::c_void)) }.unwrap();
/// assert_eq!(unsafe { libc.abs(-2) }, 2);
/// ```
#[macro_export]
macro_rules! c_functions {
    (
        $(#[$meta:meta])*
        $vis:vis struct $table:ident { $(fn $name:ident($($arg:ident: $ty:ty),* $(,)?) $(-> $ret:ty)?;)* }
    ) => {
        $(#[$meta])*
        #[allow(non_snake_case)]
        $vis struct $table {
            $($name: unsafe extern "C" fn($($ty),*) $(-> $ret)?,)*
        }

        #[allow(non_snake_case, clippy::too_many_arguments, clippy::missing_transmute_annotations)]
        impl $table {
            /// # Safety
            /// `find` gives the address of a function that has the declared signature, and is never unloaded.
            unsafe fn look_up<E>(find: impl Fn(&str) -> Result<*const std::ffi::c_void, E>) -> Result<Self, E> {
                // SAFETY: the caller's promise.
                unsafe { Ok(Self { $($name: std::mem::transmute(find(stringify!($name))?),)* }) }
            }

            $(
                $vis unsafe fn $name(&self, $($arg: $ty),*) $(-> $ret)? {
                    // SAFETY: the caller keeps the contract of the C function.
                    unsafe { (self.$name)($($arg),*) }
                }
            )*
        }
    };
}
