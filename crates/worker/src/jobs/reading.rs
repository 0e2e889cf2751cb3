//! Reading files as one dataset. One large table is shared out in strips.

use overtone_core::{Result, progress};
use overtone_formats::packed::Run;
use overtone_formats::{Account, Cells, Import, Source, Strips, limits};

use super::{Imported, ReadFiles};
use crate::{BlobId, Job, Plan, Store};

/// A smaller file is read before a second worker could start.
const LEAST_STRIP_BYTES: usize = 6_000_000;
/// A worker holds one strip's numbers at a time.
const MOST_STRIP_BYTES: usize = 50_000_000;

/// A strip's cells, how its numbers are packed, and their blob.
type Read = (Cells, Vec<Run>, BlobId);

impl Job for ReadFiles {
    /// Nothing, if something in the strip was unusual.
    type Part = Option<Read>;
    type Output = Imported;

    fn plan<'a>(&'a self, store: &'a Store) -> Result<impl Plan<Self>> {
        Ok(Reading {
            job: self,
            store,
            strips: self.strips(store),
        })
    }
}

impl ReadFiles {
    /// How the file divides, and into how many strips.
    fn strips(&self, store: &Store) -> Option<(Strips, usize)> {
        let ([file], []) = (self.files.as_slice(), self.references.as_slice()) else {
            return None;
        };
        let size = store.size(file.contents).ok()?;
        limits::check_file(size).ok()?;
        let size = Some(size as usize).filter(|&size| size >= 2 * LEAST_STRIP_BYTES)?;
        let opening = Source::new(
            &file.name,
            store.opening(file.contents, Strips::OPENING).ok()?,
        );
        let count = size.div_ceil(MOST_STRIP_BYTES).next_multiple_of(2);
        Some((Strips::of(opening, size, &self.options)?, count))
    }
}

struct Reading<'a> {
    job: &'a ReadFiles,
    store: &'a Store,
    strips: Option<(Strips, usize)>,
}

impl Reading<'_> {
    async fn strip(&self, index: usize) -> Option<Read> {
        let (strips, count) = self.strips.as_ref()?;
        let (mut strip, start) = strips.strip(index, *count);
        let mut stream = self.store.stream(self.job.files[0].contents, start).ok()?;
        while let Some(bytes) = stream.next().await.ok()? {
            let done = strip.feed(bytes)?;
            progress::report(done);
            if done == 1.0 {
                break;
            }
        }
        let (cells, values) = strip.finish()?;
        Some((
            cells,
            values.runs,
            self.store.keep_values(&values.words).ok()?,
        ))
    }

    fn join(&self, parts: Vec<Option<Read>>) -> Option<Imported> {
        let taken = |(cells, runs, id): Read| (cells, (runs, self.store.take(id)));
        let parts = Vec::from_iter(parts.into_iter().map(|part| part.map(taken)));
        let (cells, (runs, values)): (_, (Vec<_>, Vec<_>)) =
            parts.into_iter().collect::<Option<_>>()?;
        let (samples, axis, account) = self.strips.as_ref()?.0.join(cells)?;
        let stored = Ok(self
            .store
            .keep_parts(samples, axis, &runs.concat(), &values)
            .ok()?);
        Some(Imported { stored, account })
    }

    fn whole(&self) -> Result<Imported> {
        let mut left_out = Account::default();
        let request = self.job.request(self.store, &mut left_out)?;
        let Import {
            dataset,
            mut account,
            ..
        } = overtone_formats::read(&request, &mut progress::report);
        account.files.extend(left_out.files);
        let stored = dataset.and_then(|dataset| Ok(self.store.keep(dataset)?));
        Ok(Imported { stored, account })
    }
}

impl Plan<ReadFiles> for Reading<'_> {
    fn tasks(&self) -> usize {
        self.strips.as_ref().map_or(0, |(_, count)| *count)
    }

    async fn run(&self, task: usize) -> Result<Option<Read>> {
        Ok(self.strip(task).await)
    }

    fn finish(&self, parts: Vec<Option<Read>>) -> Result<Imported> {
        self.join(parts).map_or_else(|| self.whole(), Ok)
    }
}
