use super::{CAL, Shares, Split, Splitter, VAL};
use crate::data::Training;
use crate::method::{Method, Param, Settings};
use crate::{Result, Samples, random};

pub const METHOD: Method = Method {
    name: "random",
    title: "Random",
    about: "Draws the sets by lot, so the test samples are as hard as future ones will be.",
    formula: None,
    params: &[CAL, VAL, Param::SEED],
};

pub fn build(settings: &Settings) -> Result<Box<dyn Splitter>> {
    Ok(Box::new(Random {
        shares: Shares::new(settings)?,
        seed: settings.get("seed")?,
    }))
}

struct Random {
    shares: Shares,
    seed: u64,
}

impl Splitter for Random {
    fn split(&self, data: &Training, _: &Samples) -> Result<Split> {
        let order = random::shuffled(data.replicates.samples(), self.seed).concat();
        let mut split = Split::deal(order, &data.replicates, self.shares.of(data.rows()));
        split.calibration.sort_unstable();
        split.validation.sort_unstable();
        Ok(split)
    }
}
