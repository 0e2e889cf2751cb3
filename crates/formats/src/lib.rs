//! Overtone's files: spectra in, models and tables out. Nothing here touches a disk or a browser.
//!
//! [`read`] is the one way in. It knows each file by its content, and accounts for what it did.

mod account;
mod archive;
pub mod command;
mod example;
pub mod export;
pub mod field;
pub mod flags;
mod import;
mod instrument;
pub mod limits;
mod options;
pub mod packed;
mod problem;
pub mod project;
mod scans;
pub mod stored;
mod table;
mod text;
mod words;
mod workbook;

pub use account::{Account, FileAccount, Join, Reading};
pub use example::read_example;
pub use import::{
    Batch, Cells, Import, Request, Source, Strip, Strips, is_clutter, read, read_apart,
};
pub use options::{Answer, Decimal, Ids, Layout, Missing, Options, SharedIds};
pub use problem::{Problem, Result, listed};
