//! The library as a language runtime uses it.

mod analysis;
mod cache;
mod coverage;
mod devices;
mod isolation;
mod pass_manager;
mod rules;
mod runtime;
mod target;
mod variants;

use kopt::Input;
use kopt::launch::LaunchFile;

/// Two kernels that add `amount` to a float through one helper, and a third that does not reach it.
fn kernels(amount: &str) -> [Input; 1] {
    let text = format!(
        "func.func private @add(%total: memref<f32>) {{
           %amount = arith.constant {amount} : f32
           %old = memref.atomic_rmw addf %amount, %total[] : (f32, memref<f32>) -> f32
           return
         }}
         func.func @first(%total: memref<f32>) attributes {{gpu.kernel}} {{
           call @add(%total) : (memref<f32>) -> ()
           return
         }}
         func.func @second(%total: memref<f32>) attributes {{gpu.kernel}} {{
           call @add(%total) : (memref<f32>) -> ()
           return
         }}
         func.func @apart(%total: memref<f32>) attributes {{gpu.kernel}} {{
           return
         }}"
    );
    [Input::new("kernels.mlir", text)]
}

/// Eight work-items of `kernel`, on a float that starts at 1.
fn launch_text(kernel: &str) -> String {
    format!(
        "buffers.total = {{ type = 'f32', shape = [], fill = 1.0 }}
         launch = [{{ kernel = '{kernel}', grid = [1], block = [8], args = [{{ buffer = 'total' }}] }}]"
    )
}

fn eight_items(kernel: &str) -> LaunchFile {
    LaunchFile::parse(&launch_text(kernel), "launch.toml".as_ref()).unwrap()
}
