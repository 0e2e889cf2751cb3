//! Every job. A new one is a struct, an `impl` of [`Job`](crate::Job) or
//! [`QuickJob`](crate::QuickJob), and a line in the list below.

mod explore;
mod field;
mod files;
mod learn;
mod model;
mod reading;
mod transfer;
mod wavelengths;

pub use explore::*;
pub use field::*;
pub use files::*;
pub use learn::*;
pub use model::*;
pub use transfer::*;
pub use wavelengths::*;

crate::job::list! {
    ReadExample,
    Combine,
    Simulate,
    Sketch,
    WriteSimulation,
    Lesson,
    RawEquation,
    Thin,
    Pca,
    Suggest,
    Preview,
    Select,
    Sweep,
    Calibrate,
    Compare,
    CrossValidate,
    Transfer,
    SweepStandards,
    Predict,
}

// Quick jobs that need a parser, which the first download does without.
crate::job::list! {
    in reader:
    ReadFiles,
    ReadApart,
    ReadModel,
    WriteModel,
    ReadProject,
    ListAttachments,
    Fingerprint,
}
