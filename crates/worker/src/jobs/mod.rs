//! Every job. A new one is a struct, an `impl` of [`Job`](crate::Job) or
//! [`QuickJob`](crate::QuickJob), and a line in the list below.

mod explore;
mod field;
mod files;
mod learn;
mod model;
mod transfer;

pub use explore::*;
pub use field::*;
pub use files::*;
pub use learn::*;
pub use model::*;
pub use transfer::*;

crate::job::list! {
    ReadFiles,
    ReadApart,
    Combine,
    ReadModel,
    WriteModel,
    Simulate,
    Sketch,
    WriteSimulation,
    Lesson,
    ReadProject,
    ListAttachments,
    Fingerprint,
    RawEquation,
    Thin,
    Pca,
    Suggest,
    Preview,
    Calibrate,
    Compare,
    CrossValidate,
    Transfer,
    SweepStandards,
    Predict,
}
