//! The `overtone` command: arguments in, the core, text out. Each subcommand is one file.

mod calibrate;
mod convert;
mod input;
mod methods;
mod output;
mod predict;
mod recipe;
mod simulate;
mod threads;
mod transfer;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;

/// Near-infrared chemometrics, for scripts and batches.
#[derive(Parser)]
#[command(name = "overtone", version)]
enum Command {
    /// Print spectra of any kind as one clean, wide CSV
    Convert(convert::Args),
    /// Print made-up spectra whose truth is known, as CSV
    Simulate(simulate::Args),
    /// Build a model and validate it
    Calibrate(calibrate::Args),
    /// Move a model to a second instrument, and compare ways of doing so
    Transfer(transfer::Args),
    /// Apply a saved model to new spectra
    Predict(predict::Args),
    /// Explain the methods and their settings
    Methods(methods::Args),
}

impl Command {
    /// Returns what is to be printed, so that a failure prints no partial result.
    fn run(self) -> anyhow::Result<String> {
        match self {
            Self::Convert(args) => convert::run(args),
            Self::Simulate(args) => simulate::run(args),
            Self::Calibrate(args) => calibrate::run(args),
            Self::Transfer(args) => transfer::run(args),
            Self::Predict(args) => predict::run(args),
            Self::Methods(args) => methods::run(args),
        }
    }
}

fn main() -> ExitCode {
    match Command::parse().run().and_then(print) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn print(text: String) -> anyhow::Result<()> {
    match std::io::stdout().write_all(text.as_bytes()) {
        // A reader such as `head` may stop early.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
