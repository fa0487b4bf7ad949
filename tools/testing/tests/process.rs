//! A command leaves no process behind, however it ends.

use std::fs::File;
use std::io::Read;
use std::process::Command;
use std::time::Duration;

use kopt_testing::Finished;

/// Runs `script` in a shell that has started a child, and says whether that child came to its end.
///
/// The child holds a FIFO open, so reading that ends just when the child is gone.
fn run_with_child(script: &str, limit: Duration) -> (Finished, bool) {
    let folder = tempfile::tempdir().unwrap();
    let fifo = folder.path().join("fifo");
    assert!(Command::new("mkfifo").arg(&fifo).status().unwrap().success());
    let reader = std::thread::spawn(move || {
        let mut said = String::new();
        File::open(fifo).unwrap().read_to_string(&mut said).unwrap();
        said
    });
    let script = format!("exec 3>fifo; (sleep 60; echo survived >&3) & {script}");
    let finished =
        Finished::of(Command::new("sh").args(["-c", &script]).current_dir(&folder), limit).unwrap();
    (finished, reader.join().unwrap().contains("survived"))
}

#[test]
fn the_time_limit_ends_the_children_too() {
    let (finished, survived) = run_with_child("wait", Duration::from_secs(2));
    assert!(finished.timed_out && !survived);
}

#[test]
fn children_do_not_outlive_a_command_that_fails() {
    let (finished, survived) = run_with_child("exit 3", Duration::MAX);
    assert!(finished.status == Some(3) && !survived);
}
