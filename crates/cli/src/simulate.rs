use overtone_core::Spec;
use overtone_core::simulate::{Instrument, simulate};
use overtone_formats::export::Csv;

#[derive(clap::Args)]
pub struct Args {
    /// What to simulate, such as grain:samples=60,scatter=0.1,seed=7 or noise:replicates=3
    #[arg(default_value = "grain")]
    spec: Spec,
    /// Measure the same samples on the secondary instrument
    #[arg(long)]
    secondary: bool,
    /// Give the exact amounts in place of the laboratory's, and name each outlier's fault
    #[arg(long)]
    truth: bool,
}

pub fn run(args: Args) -> anyhow::Result<String> {
    let instrument = if args.secondary {
        Instrument::Secondary
    } else {
        Instrument::Primary
    };
    let simulated = simulate(&args.spec, instrument)?;
    let data = if args.truth {
        simulated.answers()?
    } else {
        simulated.data
    };
    let mut csv = Csv::plain();
    csv.dataset(&data, &[]);
    Ok(csv.finish())
}
