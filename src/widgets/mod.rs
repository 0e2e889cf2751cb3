//! The parts that views are made of.

mod arrivals;
mod binding;
mod cells;
mod chain;
mod download;
mod field;
mod figure;
mod files;
mod icon;
mod layout;
mod notice;
mod open;
mod results;
mod sheet;
mod spec_form;
mod table;
pub mod words;

pub use binding::Binding;
pub(crate) use binding::bind;
pub use chain::Chain;
pub use download::{download, download_blob, download_csv};
pub use field::{Checkbox, Field, Help, Select, TextInput};
pub use figure::{Figure, Figures};
pub use files::{Chip, DropZone, Upload};
pub use icon::{Glyph, Icon, IconButton};
pub use layout::{Card, Empty, Grid, Late, Section, View};
pub use notice::{Badge, Notice, Tone};
pub use open::{OpenData, SpectraZone};
pub use results::{Answered, Results, Shown, Working, is_dimmed, optional_chart, when_some};
pub use sheet::Sheet;
pub use spec_form::{ParamField, ParamFields, SpecForm};
pub use table::Table;
