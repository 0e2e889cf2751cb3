//! Zip archives. A workbook is one too.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use crate::{Problem, Result, Source, is_clutter, limits};

pub(crate) struct Archive<'a>(ZipArchive<Cursor<&'a [u8]>>);

pub(crate) fn is_zip(file: &[u8]) -> bool {
    matches!(file, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..])
}

impl<'a> Archive<'a> {
    /// Refuses one that would unpack to too much, before it unpacks anything.
    pub fn open(file: &'a [u8]) -> Result<Self> {
        let mut zip = ZipArchive::new(Cursor::new(file)).map_err(unreadable)?;
        limits::check_count("files", zip.len(), limits::FILES)?;
        let mut size = 0u64;
        for index in 0..zip.len() {
            size = size.saturating_add(zip.by_index_raw(index).map_err(unreadable)?.size());
        }
        limits::check_unpacked(size)?;
        Ok(Self(zip))
    }

    pub fn holds(&self, name: &str) -> bool {
        self.0.index_for_name(name).is_some()
    }

    /// The files in order of their names, each unpacked only when it is reached.
    pub fn files(mut self, folder: &str) -> impl ExactSizeIterator<Item = Result<Source>> {
        let named = |index| Some((self.0.name_for_index(index)?.ok()?.into_owned(), index));
        let mut entries: Vec<(String, usize)> = (0..self.0.len()).filter_map(named).collect();
        entries.retain(|(name, _)| !name.ends_with(['/', '\\']) && !is_clutter(name));
        entries.sort();
        entries.into_iter().map(move |(name, index)| {
            let name = format!("{folder}/{name}");
            let bytes = self
                .unpack(index)
                .map_err(|problem| problem.in_file(&name))?;
            Ok(Source { name, bytes })
        })
    }

    fn unpack(&mut self, index: usize) -> Result<Vec<u8>> {
        let entry = self.0.by_index(index).map_err(unreadable)?;
        let size = entry.size();
        limits::check_file(size)?;
        let mut bytes = Vec::new();
        // Asking for one byte more makes the reader reach its checksum, or shows a false size.
        entry
            .take(size + 1)
            .read_to_end(&mut bytes)
            .map_err(unreadable)?;
        if bytes.len() as u64 != size {
            return Err(unreadable("its size is not as announced"));
        }
        Ok(bytes)
    }
}

fn unreadable(cause: impl std::fmt::Display) -> Problem {
    Problem::new(format!(
        "The archive can't be unpacked ({cause}). Copy it again, or unpack it yourself."
    ))
}
