//! The vibrations that absorb at each near-infrared wavelength.
//!
//! Bands are broad, overlap and shift with their surroundings, so these are likely causes, no more.

use crate::Unit;

/// From and to, in nm, and the vibration.
const BANDS: &[(f64, f64, &str)] = &[
    (730.0, 770.0, "O–H third overtone"),
    (740.0, 770.0, "C–H fourth overtone"),
    (745.0, 850.0, "N–H third overtone"),
    (860.0, 885.0, "aromatic C–H third overtone"),
    (885.0, 945.0, "C–H third overtone (CH₃, CH₂)"),
    (950.0, 1000.0, "O–H second overtone (water, alcohols)"),
    (1000.0, 1065.0, "N–H second overtone (protein)"),
    (1120.0, 1160.0, "aromatic C–H second overtone"),
    (1150.0, 1240.0, "C–H second overtone (CH₃, CH₂)"),
    (1350.0, 1445.0, "C–H combination"),
    (1395.0, 1480.0, "O–H first overtone (water, alcohols)"),
    (1460.0, 1570.0, "N–H first overtone (protein)"),
    (
        1480.0,
        1600.0,
        "bonded O–H first overtone (starch, cellulose)",
    ),
    (1620.0, 1690.0, "aromatic or alkene C–H first overtone"),
    (1690.0, 1790.0, "C–H first overtone (fat, cellulose)"),
    (1890.0, 1930.0, "C=O second overtone"),
    (1900.0, 1980.0, "O–H combination (water)"),
    (1970.0, 2070.0, "N–H combination (protein)"),
    (2060.0, 2140.0, "O–H combination (starch, sugars)"),
    (2140.0, 2200.0, "N–H and amide combination (protein)"),
    (2140.0, 2190.0, "aromatic or alkene C–H combination"),
    (2190.0, 2220.0, "Al–OH combination (clay)"),
    (
        2240.0,
        2290.0,
        "O–H and C–H combination (starch, cellulose)",
    ),
    (2280.0, 2400.0, "C–H combination (CH₃, CH₂, fat)"),
    (
        2440.0,
        2500.0,
        "C–H and C–C combination (starch, cellulose)",
    ),
];

/// The likely bands at a position, in words, if it is a wavelength that has any.
pub fn at(position: f64, unit: Unit) -> Option<String> {
    let nm = unit.convert(position, Unit::Nanometre);
    let bands = BANDS
        .iter()
        .filter(|(from, to, _)| (*from..=*to).contains(&nm));
    let names: Vec<&str> = bands.map(|&(.., name)| name).collect();
    (unit != Unit::Other && !names.is_empty()).then(|| names.join("; "))
}
