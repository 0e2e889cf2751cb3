use leptos::prelude::*;
use overtone_core::Spec;
use overtone_core::method::{Family, Method};

use super::field::unique_id;
use super::{Binding, Glyph, Help, Icon, IconButton, ParamFields};

/// A list of a family's methods that apply in turn. Each can be set, moved and removed.
#[component]
pub fn Chain(family: &'static Family, #[prop(into)] specs: Binding<Vec<Spec>>) -> impl IntoView {
    let count = Memo::new(move |_| specs.get().len());
    let menu = unique_id();
    let choice = |method: &&'static Method| {
        let (name, about) = (method.name, unique_id());
        view! {
            <div>
                <button
                    aria-describedby=about.clone()
                    popovertarget=menu.clone()
                    on:click=move |_| specs.update(|specs| specs.push(Spec::named(name)))
                >
                    {method.title}
                </button>
                <small id=about.clone()>{method.about}</small>
            </div>
        }
    };
    let choices = family.methods.iter().map(choice).collect_view();
    view! {
        <ol class="chain">
            <For each=move || 0..count.get() key=|place| *place let:place>
                <Link family specs place />
            </For>
        </ol>
        <button class:primary=move || count.get() == 0 popovertarget=menu.clone()>
            <Icon glyph=Glyph::PLUS />
            {format!("Add a {}", family.noun)}
        </button>
        <div class="menu" id=menu.clone() popover="auto">{choices}</div>
    }
}

#[component]
fn Link(family: &'static Family, specs: Binding<Vec<Spec>>, place: usize) -> impl IntoView {
    let spec = specs.part(
        move |specs| specs.get(place).cloned().unwrap_or_else(|| Spec::named("")),
        move |specs, spec| specs[place] = spec,
    );
    let method = Memo::new(move |_| family.find(spec.get().name()).ok());
    let is_last = move || place + 1 >= specs.get().len();
    let label = |verb: &str| format!("{verb} {} {}", family.noun, place + 1);
    let title = move |method: &'static Method| {
        view! {
            <h3>{method.title}</h3>
            <Help topic=method.title about=method.about formula=method.formula />
        }
    };
    view! {
        <li>
            <header>
                {move || method.get().map(title)}
                <span class="chain-buttons">
                    <IconButton
                        glyph=Glyph::UP
                        label=label("Move") + " up"
                        attr:disabled=place == 0
                        on:click=move |_| specs.update(|specs| specs.swap(place, place - 1))
                    />
                    <IconButton
                        glyph=Glyph::DOWN
                        label=label("Move") + " down"
                        attr:disabled=is_last
                        on:click=move |_| specs.update(|specs| specs.swap(place, place + 1))
                    />
                    <IconButton
                        glyph=Glyph::CLOSE
                        label=label("Remove")
                        on:click=move |_| specs.update(|specs| drop(specs.remove(place)))
                    />
                </span>
            </header>
            {move || method.get().map(|method| view! { <ParamFields method spec /> })}
        </li>
    }
}
