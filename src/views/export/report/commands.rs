//! The command lines that repeat a project.

use overtone_core::simulate::Instrument;
use overtone_core::transfer::Entry;
use overtone_formats::command::Command;
use overtone_worker::jobs::Transfer;

use crate::pool::Answer;
use crate::state::{Data, Origin, Project};

pub const TYPED_VALUES: &str = "typed-values.csv";

pub fn calibration(project: &Project) -> Vec<String> {
    let mut script = Script::default();
    let Some(data) = &project.data else {
        return Vec::new();
    };
    // Reading flags would apply to a test file too.
    let command = match &project.test {
        None if data.origin == Origin::Own => reading(Command::new("calibrate"), data),
        _ => Command::new("calibrate").files([script.file(data, "calibration")]),
    };
    let test = project.test.as_ref().map(|test| script.file(test, "test"));
    script.end(command.each("test", test).recipe(&project.recipe))
}

pub fn transfer(project: &Project, secondary: &Data, answer: &Answer<Transfer>) -> Vec<String> {
    let mut script = Script::default();
    let Some(primary) = &project.data else {
        return Vec::new();
    };
    let method = |entry: &Entry| {
        let standards = entry.outcome.as_ref().ok()?.chosen.get("standards");
        Some(standards.map_or(entry.method.clone(), |count| {
            entry.method.clone().with("standards", count)
        }))
    };
    // The first is the one that `--save` would write.
    let mut methods = Vec::from_iter(answer.entries.iter().filter_map(method));
    methods.sort_by_key(|method| method.name() != project.transfer.method);
    let baseline = Some(&project.transfer.baseline).filter(|name| answer.outcome(name).is_some());
    let options = &answer.job.options;
    let command = Command::new("transfer")
        .files([
            script.file(primary, "primary"),
            script.file(secondary, "secondary"),
        ])
        .each(
            "test",
            project.test.as_ref().map(|test| script.file(test, "test")),
        )
        .each(
            "secondary-reference",
            (!options.references.is_empty()).then_some(TYPED_VALUES),
        )
        .switch("unpaired", options.unpaired)
        .recipe(&project.recipe)
        .each("baseline", baseline)
        .each("method", methods);
    script.end(command)
}

#[derive(Default)]
struct Script(Vec<String>);

impl Script {
    /// One file that holds the data, after any command that must first make it.
    fn file(&mut self, data: &Data, role: &str) -> String {
        let provenance = &data.provenance;
        let maker = match (&data.origin, provenance.files.as_slice()) {
            (Origin::Example(file), _) => return file.clone(),
            (Origin::Simulated(spec, instrument), _) => Command::new("simulate")
                .files([spec.to_string()])
                .switch("secondary", *instrument == Instrument::Secondary),
            (_, [file])
                if provenance.references.is_empty() && provenance.options.flags().is_empty() =>
            {
                return file.clone();
            }
            _ => reading(Command::new("convert"), data),
        };
        let file = format!("overtone-{role}.csv");
        self.0.push(format!("{} > {file}", maker.line()));
        file
    }

    fn end(mut self, command: Command) -> Vec<String> {
        self.0.push(command.line());
        self.0
    }
}

fn reading(command: Command, data: &Data) -> Command {
    let provenance = &data.provenance;
    command
        .files(data.file_names())
        .each("reference", &provenance.references)
        .reading(&provenance.options)
}
