//! Turns the program's result into an exit code.

use std::process::ExitCode;

fn main() -> ExitCode {
    match plotspeaks::run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            plotspeaks::complain(&error);
            ExitCode::FAILURE
        }
    }
}
