//! The examples that come with the page. Their form is known, so the first click on the page
//! needs none of the readers, which are a download of their own.

use overtone_core::{Axis, Column, Dataset, Error, Result, Samples, Spectra, Unit, Values};

/// Reads ids, then properties, then nanometres, with commas between them and no quotation marks.
pub fn read_example(text: &str) -> Result<Dataset> {
    let number = |cell: &str| {
        let damaged = |_| Error::Data("The example arrived damaged. Reload the page.".into());
        cell.parse::<f64>().map_err(damaged)
    };
    let mut lines = text.lines().map(|line| line.split(','));
    let header = lines.next().into_iter().flatten().skip(1);
    let (positions, names): (Vec<&str>, Vec<&str>) = header.partition(|name| number(name).is_ok());
    let (mut ids, mut references, mut values) =
        (Vec::new(), vec![Vec::new(); names.len()], Vec::new());
    for mut cells in lines {
        ids.extend(cells.next().map(String::from));
        for (column, cell) in references.iter_mut().zip(&mut cells) {
            column.push(cell.parse().ok());
        }
        for cell in cells {
            values.push(number(cell)?);
        }
    }
    let column = |(name, numbers): (&str, _)| Column {
        name: name.into(),
        values: Values::Numbers(numbers),
    };
    let columns = names.into_iter().zip(references).map(column).collect();
    let axis = Axis::new(
        positions.into_iter().map(number).collect::<Result<_>>()?,
        Unit::Nanometre,
    )?;
    Dataset::new(Samples { ids, columns }, Spectra::new(axis, values)?)
}
