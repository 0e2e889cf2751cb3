use std::sync::Arc;

use leptos::prelude::*;
use overtone_core::method::{Kind, Param};
use overtone_core::transfer::{Against, FAMILY};

use super::{Report, against, title};
use crate::state::{Data, TransferChoices};
use crate::views::recipe::PropertySelect;
use crate::widgets::{Binding, Checkbox, Chip, ParamField, Section, Select, bind};

static STANDARDS: Param = Param {
    name: "standards",
    label: "Most standards",
    kind: Kind::Count { min: 1, max: 200 },
    default: None,
    about: "How many standards a method may use, the most varied first; unset, all of them.",
};

pub(super) fn controls(
    primary: Data,
    secondary: Data,
    choices: Binding<TransferChoices>,
    report: Memo<Option<Arc<Report>>>,
) -> impl IntoView {
    let options = bind!(choices, options);
    let standards = options.part(
        |options| {
            options
                .standards
                .map(|count| count.to_string())
                .unwrap_or_default()
        },
        |options, text: String| options.standards = text.trim().parse().ok(),
    );
    let has_standards = Memo::new(move |_| {
        report
            .get()
            .is_some_and(|report| report.comparison.survey.standards > 0)
    });
    let target = Binding::new(
        move || {
            let wanted = choices.get().against;
            let used = report
                .get()
                .map_or(wanted, |report| against(&report.comparison, wanted));
            if used == Against::Primary {
                "primary"
            } else {
                "reference"
            }
            .to_string()
        },
        move |key: String| {
            choices.update(|choices| {
                choices.against = if key == "primary" {
                    Against::Primary
                } else {
                    Against::Reference
                }
            })
        },
    );
    let targets = [
        ("reference", "Reference values"),
        ("primary", "Primary's predictions"),
    ]
    .map(|(key, text)| (key.into(), text.into()));
    let about_method = Signal::derive(move || {
        FAMILY
            .find(&choices.get().method)
            .map_or("", |method| method.about)
    });
    let formula = Signal::derive(move || FAMILY.find(&choices.get().method).ok()?.formula);
    let remove = move |()| choices.set(TransferChoices::default());
    let own = primary.clone();
    view! {
        <Section title="Primary instrument">
            <Chip name=primary.name.clone() detail=primary.describe() />
            <PropertySelect data=own />
            <p class="muted">"The steps, the model and the test set are those of " <a href="#/model">"your model"</a> "."</p>
        </Section>
        <Section title="Secondary instrument">
            <Chip name=secondary.name.clone() detail=secondary.describe() on_remove=remove />
            <Checkbox
                label="Its samples are typical"
                about="Tick this if they are of the same kind, and over the same range, as the calibration’s. \
                       It matters only without standards or reference values."
                value=bind!(options, typical)
            />
            <Checkbox
                label="Matching ids are different samples"
                about="Samples with the same id in both files count as standards. Tick this if the ids match only by chance."
                value=bind!(options, unpaired)
            />
            {move || has_standards.get().then(|| view! { <ParamField param=&STANDARDS value=standards /> })}
        </Section>
        <Section title="Model to keep">
            <Select label="Method" about=about_method formula options=methods() value=bind!(choices, method) />
            <p class="muted">{about_method}</p>
        </Section>
        <Section title="Comparison">
            <Select
                label="Baseline"
                about="The method that the improvement h and the Wilcoxon tests compare each one with."
                options=methods()
                value=bind!(choices, baseline)
            />
            <Select
                label="Against"
                about="Standards with no reference value can only be compared with the primary's own predictions."
                options=Vec::from(targets)
                value=target
            />
        </Section>
    }
}

fn methods() -> Vec<(String, String)> {
    FAMILY
        .methods
        .iter()
        .map(|method| (method.name.into(), title(method.name).into()))
        .collect()
}
