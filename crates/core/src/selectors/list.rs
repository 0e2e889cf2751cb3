use super::{Input, Selector, Trace, ascending};
use crate::method::{Kind, Method, Param, Settings};
use crate::{Axis, Error, Result};

pub const METHOD: Method = Method {
    name: "list",
    title: "Your own list",
    about: "Keeps the wavelengths and ranges that you name.",
    formula: None,
    params: &[Param {
        name: "at",
        label: "Wavelengths",
        kind: Kind::Wavelengths,
        default: None,
        about: "Wavelengths or ranges between slashes, such as 1200/1400-1450; each takes the nearest channel.",
    }],
};

pub fn build(settings: &Settings) -> Result<Box<dyn Selector>> {
    Ok(Box::new(List {
        ranges: settings.wavelengths("at")?,
    }))
}

struct List {
    ranges: Vec<(f64, f64)>,
}

fn channels_in(axis: &Axis, (from, to): (f64, f64)) -> Result<Vec<usize>> {
    let positions = axis.positions();
    let within: Vec<usize> = (0..axis.channels())
        .filter(|&i| (from..=to).contains(&positions[i]))
        .collect();
    if !within.is_empty() {
        Ok(within)
    } else if axis
        .segments()
        .any(|run| positions[run.start] <= from && to <= positions[run.end - 1])
    {
        Ok(vec![axis.nearest(from.midpoint(to))])
    } else {
        let problem = format!(
            "there is no channel at {}. The spectra cover {axis}.",
            axis.describe(from, to)
        );
        Err(Error::setting(METHOD.name, problem))
    }
}

impl Selector for List {
    fn select(&self, input: &Input) -> Result<(Vec<usize>, Trace)> {
        let each = self
            .ranges
            .iter()
            .map(|&range| channels_in(input.training.spectra.axis(), range));
        let channels = each.collect::<Result<Vec<_>>>()?.concat();
        Ok((ascending(channels), Trace::default()))
    }

    fn learns(&self) -> bool {
        false
    }
}
