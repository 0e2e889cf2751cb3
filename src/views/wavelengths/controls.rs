use leptos::prelude::*;
use overtone_core::method::Method;
use overtone_core::{Spec, selectors};

use super::comparison::rivals;
use crate::state::{Data, Workbench};
use crate::views::recipe::{ModelForm, PropertySelect};
use crate::widgets::{Binding, Chain, Checkbox, Section, bind};

#[component]
pub fn Controls(data: Data) -> impl IntoView {
    let Workbench {
        project, recipe, ..
    } = Workbench::get();
    let chosen = Binding::new(
        move || project.read().rivals.clone(),
        move |rivals| project.write().rivals = rivals,
    );
    let rival = move |method: &'static Method| {
        let value = chosen.part(
            |specs| specs.iter().any(|spec| spec.name() == method.name),
            |specs, is_ticked| {
                specs.retain(|spec| spec.name() != method.name);
                specs.extend(is_ticked.then(|| Spec::named(method.name)));
            },
        );
        view! { <Checkbox label=method.title about=method.about formula=method.formula value /> }
    };
    view! {
        <Section title="Your selection">
            <p class="muted">"Each selector works on what the one before it kept."</p>
            <Chain family=&selectors::FAMILY specs=bind!(recipe, selectors) />
        </Section>
        <Section title="Compare with">
            <div>{rivals().map(rival).collect_view()}</div>
        </Section>
        <Section title="Your model">
            <PropertySelect data />
            <ModelForm />
        </Section>
    }
}

/// Adds a range to the list at the head of a chain, which it starts if there is none.
pub fn add_range(chain: &mut Vec<Spec>, (from, to): (f64, f64)) {
    if chain.first().is_none_or(|first| first.name() != "list") {
        chain.insert(0, Spec::named("list"));
    }
    let at = match chain[0].get("at") {
        Some(earlier) => format!("{earlier}/{from}-{to}"),
        None => format!("{from}-{to}"),
    };
    chain[0] = chain[0].clone().with("at", at);
}
