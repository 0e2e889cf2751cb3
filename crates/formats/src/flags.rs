//! The options as the command line spells them, for its parser, its advice and reports.

use overtone_core::Unit;

use crate::{Decimal, Ids, Layout, Missing, Options, SharedIds};

/// A setting's values, each with its name.
pub type Names<T> = &'static [(&'static str, T)];

pub const LAYOUTS: Names<Layout> = &[
    ("rows", Layout::Rows),
    ("columns", Layout::Columns),
    ("long", Layout::Long),
];
pub const DECIMALS: Names<Decimal> = &[("point", Decimal::Point), ("comma", Decimal::Comma)];
pub const UNITS: Names<Unit> = &[
    ("nm", Unit::Nanometre),
    ("um", Unit::Micrometre),
    ("cm-1", Unit::Wavenumber),
    ("none", Unit::Other),
];
pub const MISSING: Names<Missing> = &[
    ("fill", Missing::Fill),
    ("drop-wavelengths", Missing::DropWavelengths),
    ("drop-spectra", Missing::DropSpectra),
];
pub const SHARED_IDS: Names<SharedIds> = &[
    ("same", SharedIds::Same),
    ("different", SharedIds::Different),
];

pub fn name_of<T: PartialEq>(names: Names<T>, value: Option<T>) -> Option<&'static str> {
    let named = names
        .iter()
        .find(|(_, named)| Some(named) == value.as_ref());
    named.map(|&(name, _)| name)
}

pub fn value_of<T: Copy>(names: Names<T>, name: &str) -> Option<T> {
    names
        .iter()
        .find(|(known, _)| *known == name)
        .map(|&(_, value)| value)
}

impl Options {
    /// The arguments that ask for these options, not yet quoted for a shell.
    pub fn flags(&self) -> Vec<String> {
        let id = match &self.ids {
            Some(Ids::Column(name)) => Some(name.as_str()),
            _ => None,
        };
        let settings = [
            ("--layout", name_of(LAYOUTS, self.layout)),
            ("--part", self.part.as_deref()),
            ("--id", id),
            ("--decimal", name_of(DECIMALS, self.decimal)),
            ("--unit", name_of(UNITS, self.unit)),
            ("--missing", name_of(MISSING, self.missing)),
            ("--shared-ids", name_of(SHARED_IDS, self.shared_ids)),
        ];
        let switches = [
            ("--no-ids", self.ids == Some(Ids::FileName)),
            ("--match-by-order", self.match_by_order),
            ("--average", self.average),
        ];
        let mut words = Vec::new();
        words.extend(
            settings
                .into_iter()
                .filter_map(|(flag, value)| Some([flag, value?]))
                .flatten(),
        );
        words.extend(
            self.properties
                .iter()
                .flat_map(|name| ["--as-property", name]),
        );
        words.extend(self.labels.iter().flat_map(|name| ["--as-label", name]));
        words.extend(
            switches
                .into_iter()
                .filter_map(|(flag, is_on)| is_on.then_some(flag)),
        );
        let span = self
            .span
            .map(|(first, last)| ["--span".into(), first.to_string(), last.to_string()]);
        words
            .into_iter()
            .map(String::from)
            .chain(span.into_iter().flatten())
            .collect()
    }
}
