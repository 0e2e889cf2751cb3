//! The seven transfers of Zhao et al. (2019), with figures that were computed independently, and
//! the comparison in `docs/transfer.md`.

mod support;

use overtone_core::simulate::{Instrument, simulate};
use overtone_core::transfer::{Against, Comparison, Outcome};
use overtone_core::{Column, Dataset, Values, random};
use support::transfer::*;
use support::*;

const MODEL: &str = "--cv blocks:folds=10 --model pls:max=15,pick=lowest";

struct Case {
    name: String,
    primary: Dataset,
    secondary: Dataset,
    property: &'static str,
}

impl Case {
    fn public(name: &str, [primary, secondary]: [&str; 2], property: &'static str) -> Option<Self> {
        let [primary, secondary] = [primary, secondary].map(|file| public(&format!("{file}.csv")));
        Some(Self {
            name: name.into(),
            primary: primary?,
            secondary: secondary?,
            property,
        })
    }

    /// Both instruments saw the same samples, and the test set is the primary's by Kennard–Stone.
    fn paper(&self, methods: &str) -> Comparison {
        compare(
            &self.primary,
            &self.secondary,
            self.property,
            &format!("--split ks:cal=0.8 {MODEL}"),
            methods,
        )
        .unwrap()
    }

    /// A random half for the primary, another 30 % unlabelled for the secondary, and the rest to test.
    fn disjoint(&self, seed: u64, methods: &str) -> Comparison {
        let rows = random::shuffled(Vec::from_iter(0..self.primary.rows()), seed);
        let [half, most] = [0.5, 0.8].map(|share| (share * rows.len() as f64).round() as usize);
        let primary = edited(
            &self
                .primary
                .select(&[&rows[..half], &rows[most..]].concat()),
            |samples| {
                let set = |row| if row < half { "calibration" } else { "test" }.to_string();
                let values = Values::Labels((0..samples.ids.len()).map(set).collect());
                samples.columns.push(Column {
                    name: "set".into(),
                    values,
                });
            },
        );
        let secondary = edited(&self.secondary.select(&rows[half..]), |samples| {
            samples.columns.clear()
        });
        compare(
            &primary,
            &secondary,
            self.property,
            &format!("--split column:column=set {MODEL}"),
            methods,
        )
        .unwrap()
    }
}

fn seven() -> Option<Vec<Case>> {
    let corn = ["moisture", "oil", "protein", "starch"]
        .map(|property| Case::public(property, ["corn/m5", "corn/mp6"], property));
    let wheat = [["B1", "B2"], ["B1", "B3"], ["B3", "B2"]].map(|pair| {
        let [a, b] = pair.map(|instrument| format!("wheat-idrc2016/{instrument}"));
        Case::public(&pair.join("→"), [&a, &b], "protein")
    });
    corn.into_iter().chain(wheat).collect()
}

fn errors(comparison: &Comparison) -> Vec<f64> {
    let error = |outcome: &Outcome| outcome.held_out(Against::Reference).unwrap().rmse;
    comparison
        .entries
        .iter()
        .map(|entry| entry.outcome.as_ref().map_or(f64::NAN, error))
        .collect()
}

/// The geometric mean of one method's error over another's, in the runs where both have one.
fn ratio(runs: &[Vec<f64>], method: usize, other: usize) -> f64 {
    let logs: Vec<f64> = runs
        .iter()
        .map(|errors| (errors[method] / errors[other]).ln())
        .filter(|log| log.is_finite())
        .collect();
    (logs.iter().sum::<f64>() / logs.len() as f64).exp()
}

#[test]
fn the_papers_protocol() {
    const RMSEP: [[&str; 7]; 7] = [
        [
            "0.21095", "0.08233", "0.16615", "0.34714", "0.41420", "0.68215", "0.38447",
        ],
        [
            "1.60762", "0.81533", "2.09666", "2.10291", "0.71977", "2.90011", "1.08009",
        ],
        [
            "1.66890", "1.23209", "1.80088", "1.93129", "0.92194", "2.40588", "1.38468",
        ],
        [
            "0.27541", "0.10289", "0.14545", "0.39214", "0.44859", "0.86542", "0.40419",
        ],
        [
            "0.27749", "0.09427", "0.14657", "0.36213", "0.40660", "0.33092", "0.38686",
        ],
        [
            "0.21011", "0.09803", "0.13009", "0.33395", "0.64852", "0.79693", "0.45122",
        ],
        [
            "0.14961", "0.08417", "0.19462", "0.28501", "0.38536", "0.32127", "0.40051",
        ],
    ];
    const CTAI_RMSEC: [&str; 7] = [
        "0.22646", "0.08141", "0.17248", "0.39517", "0.55683", "0.81896", "0.54754",
    ];
    const CTAI_AGAINST_MSC: [&str; 7] = [
        "4.378e-4",
        "4.378e-4",
        "4.378e-4",
        "4.378e-4",
        "0.1145",
        "7.557e-10",
        "3.175e-9",
    ];
    let Some(cases) = seven() else { return };
    let mut runs = Vec::new();
    for (i, case) in cases.iter().enumerate() {
        let comparison = case.paper("ctai none msc recentre project sbc:standards=20 recalibrate auto:standards=0 auto:standards=20");
        runs.push(errors(&comparison));
        runs[i]
            .iter()
            .zip(RMSEP)
            .for_each(|(&error, printed)| assert_figure(error, printed[i]));
        let [ctai, msc] = ["ctai", "msc"].map(|name| comparison.outcome(name).unwrap());
        assert_figure(ctai.fitted(Against::Reference).unwrap().rmse, CTAI_RMSEC[i]);
        assert_figure(
            ctai.contrast(msc, Against::Reference)
                .predictions_p
                .unwrap(),
            CTAI_AGAINST_MSC[i],
        );
        if case.property == "moisture" {
            // The r and slope that the paper gives for CTAI are those of the predictions before it acts.
            let before = &comparison.outcome("none").unwrap().model.headline.merit;
            assert_figure(before.r.unwrap(), "0.81922");
            assert_figure(before.slope.unwrap(), "0.65192");
            assert_figure(ctai.model.headline.merit.r.unwrap(), "0.81765");
        }
    }
    let [unlabelled, with_standards] = [7, 8].map(|auto| ratio(&runs, auto, 0));
    assert!(
        unlabelled <= 0.85 && with_standards <= 0.75,
        "{unlabelled}, {with_standards}"
    );
}

#[test]
fn corn_oil_from_the_examples() {
    let case = Case {
        name: String::new(),
        primary: example("corn-m5.csv"),
        secondary: example("corn-mp6.csv"),
        property: "oil",
    };
    let errors = errors(&case.paper("ctai project sbc:standards=20"));
    errors
        .into_iter()
        .zip(["0.08233", "0.09427", "0.09803"])
        .for_each(|(error, printed)| assert_figure(error, printed));
}

fn disjoint_runs(cases: &[Case], methods: &str) -> Vec<Vec<f64>> {
    cases
        .iter()
        .flat_map(|case| (1..=10).map(|seed| errors(&case.disjoint(seed, methods))))
        .collect()
}

#[test]
fn auto_beats_ctai_on_other_samples() {
    let Some(cases) = seven() else { return };
    let ratio = ratio(&disjoint_runs(&cases, "ctai auto:standards=0"), 1, 0);
    assert!(ratio <= 0.88, "{ratio}");
}

fn sugarcane() -> Option<Vec<Case>> {
    let pairs = [
        ["micronir1700rep1", "micronir1700rep2"],
        ["micronir1700rep1", "nirscan_nano"],
        ["micronir1700rep1", "tellspec"],
        ["nirscan_nano", "tellspec"],
        ["micronir2200", "micronir1700rep1"],
        ["micronir2200", "nirone22"],
        ["f750", "scio"],
    ];
    let case = |pair: [&str; 2], property| {
        let [a, b] = pair.map(|instrument| format!("sugarcane/{instrument}"));
        Case::public("", [&a, &b], property)
    };
    pairs
        .into_iter()
        .flat_map(|pair| ["ts", "cp", "adf", "ivomd"].map(|property| case(pair, property)))
        .collect()
}

fn simulations() -> Vec<Case> {
    let case = |difference: &str, property| {
        let spec = format!("grain:samples=100,channels=350,{difference}")
            .parse()
            .unwrap();
        let [primary, secondary] = [Instrument::Primary, Instrument::Secondary]
            .map(|instrument| simulate(&spec, instrument).unwrap().data);
        Case {
            name: String::new(),
            primary,
            secondary,
            property,
        }
    };
    let differences = [
        "shift=4,broadening=0,gain=1",
        "shift=0,broadening=15,gain=1",
        "shift=0,broadening=0,gain=1.2",
        "shift=3,broadening=8,gain=1.05",
    ];
    differences
        .into_iter()
        .flat_map(|difference| {
            ["protein", "moisture", "oil"].map(|property| case(difference, property))
        })
        .collect()
}

#[test]
fn auto_holds_up_on_simulated_instruments() {
    let runs: Vec<Vec<f64>> = simulations()
        .iter()
        .map(|case| errors(&case.paper("ctai auto:standards=0 auto:standards=20")))
        .collect();
    // CTAI already comes close to the simulated reference method's own error.
    assert!(
        ratio(&runs, 1, 0) < 1.1 && ratio(&runs, 2, 0) < 1.0,
        "{runs:?}"
    );
}

#[test]
#[ignore = "prints the tables in docs/transfer.md"]
fn comparison() {
    const METHODS: &str = "ctai none msc recentre project di-pls auto:standards=0 bias:standards=20 sbc:standards=20 ds:standards=20 \
                           sst:standards=20 pds:standards=20 cca:standards=20 tcr auto:standards=20 recalibrate";
    let (cases, sugarcane) = (seven().unwrap(), sugarcane().unwrap());
    let paper =
        |cases: &[Case]| Vec::from_iter(cases.iter().map(|case| errors(&case.paper(METHODS))));
    let groups = [
        paper(&cases),
        disjoint_runs(&cases, METHODS),
        paper(&sugarcane),
        paper(&simulations()),
    ];
    let print = |header: Vec<&str>, cells: &dyn Fn(usize) -> Vec<String>| {
        println!(
            "\n| method | {} |\n|{}",
            header.join(" | "),
            " --- |".repeat(header.len() + 1)
        );
        for (i, method) in METHODS.split_whitespace().enumerate() {
            println!("| `{method}` | {} |", cells(i).join(" | "));
        }
    };
    print(
        cases.iter().map(|case| case.name.as_str()).collect(),
        &|i| {
            groups[0]
                .iter()
                .map(|errors| format!("{:.3}", errors[i]))
                .collect()
        },
    );
    let summary = |runs: &Vec<Vec<f64>>, i: usize| match runs
        .iter()
        .filter(|errors| (errors[i] / errors[0]).is_finite())
        .count()
    {
        0 => "–".into(),
        count if count == runs.len() => format!("{:.3}", ratio(runs, i, 0)),
        count => format!("{:.3} ({count} of {})", ratio(runs, i, 0), runs.len()),
    };
    print(
        vec!["same samples", "other samples", "sugarcane", "simulated"],
        &|i| groups.iter().map(|runs| summary(runs, i)).collect(),
    );
}
