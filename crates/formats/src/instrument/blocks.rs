//! Files that hold several spectra, each with an axis of its own.

use std::collections::HashMap;

use overtone_core::{Samples, Unit};

use crate::problem::refuse;
use crate::scans::{Known, Scans, choose_part};
use crate::{Options, Result, limits};

#[derive(Default)]
pub(super) struct Block {
    pub title: String,
    pub positions: Vec<f64>,
    pub unit: Option<Unit>,
    pub values: Vec<f64>,
    /// What the values are. Only blocks that agree in it belong together.
    pub quantity: String,
    /// A dark or a white reference.
    pub is_background: bool,
    pub properties: Vec<overtone_core::Column>,
}

/// The blocks that belong together. Where several groups could be the samples, the user picks.
pub(super) fn gather(blocks: Vec<Block>, options: &Options) -> Result<Scans> {
    let mut groups: Vec<Vec<Block>> = Vec::new();
    let mut places = HashMap::new();
    for (index, mut block) in blocks.into_iter().enumerate() {
        if block.title.is_empty() {
            block.title = format!("block {}", index + 1);
        }
        let axis: Vec<u64> = block.positions.iter().map(|at| at.to_bits()).collect();
        let key = (
            axis,
            block.quantity.clone(),
            block.is_background.then_some(index),
        );
        let place = *places.entry(key).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(block);
    }
    if groups.is_empty() {
        refuse!("The file holds no spectrum. Export the data again.");
    }
    let name = |group: &Vec<Block>| match group.len() - 1 {
        0 => group[0].title.clone(),
        more => format!("{} and {more} more", group[0].title),
    };
    let names = crate::scans::unique(groups.iter().map(name));
    let samples =
        Vec::from_iter((0..groups.len()).filter(|&place| !groups[place][0].is_background));
    let plain = (samples.len() == 1).then(|| samples[0]);
    let chosen = choose_part("blocks", &names, plain, options)?;

    let mut group = groups.swap_remove(chosen);
    let positions = std::mem::take(&mut group[0].positions);
    limits::check_shape(group.len(), positions.len())?;
    let mut scans = Scans::new(positions, group[0].unit, Vec::new());
    let mut samples = Samples::default();
    for block in group {
        scans.values.extend(block.values);
        samples.append(Samples {
            ids: vec![block.title],
            columns: block.properties,
        });
        limits::check_count("properties", samples.columns.len(), limits::FIELDS)?;
    }
    // One title for all is the name of the export, and says nothing of the samples.
    let are_ids = samples.ids.iter().any(|title| *title != samples.ids[0])
        && !samples.ids[0].starts_with("block ");
    scans.known = Known {
        ids: are_ids.then(|| ("title".into(), samples.ids)),
        columns: samples.columns,
    };
    Ok(scans.part_of(names, chosen))
}
