use super::{CAL, Shares, Split, Splitter, VAL, kennard_stone};
use crate::data::Training;
use crate::method::{Method, Settings, typeset};
use crate::{Result, Samples};

pub const METHOD: Method = Method {
    name: "ks",
    title: "Kennard–Stone",
    about: "Calibrates on the most varied spectra, and tests on those that lie between them.",
    formula: Some(typeset!(
        r"$$\max_i\,\min_j\,\|x_i - x_j\|$$
        Each next spectrum $x_i$ is the farthest from its nearest chosen one, $x_j$."
    )),
    params: &[CAL, VAL],
};

pub fn build(settings: &Settings) -> Result<Box<dyn Splitter>> {
    Ok(Box::new(KennardStone {
        shares: Shares::new(settings)?,
        with_reference: false,
    }))
}

pub(super) struct KennardStone {
    pub shares: Shares,
    pub with_reference: bool,
}

impl Splitter for KennardStone {
    fn split(&self, data: &Training, _: &Samples) -> Result<Split> {
        let y = self.with_reference.then_some(&data.y[..]);
        Ok(Split::deal(
            kennard_stone(&data.spectra, y, &[])?,
            &data.replicates,
            self.shares.of(data.rows()),
        ))
    }
}
