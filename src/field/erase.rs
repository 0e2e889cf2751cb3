use leptos::prelude::*;

use crate::device;
use crate::state::Errands;
use crate::widgets::{Card, Notice, Tone};

/// The one button that erases all that Overtone keeps on the device. It asks first.
#[component]
pub fn Erase(
    /// Forgets what is open, too.
    on_erased: impl Fn() + Copy + Send + Sync + 'static,
) -> impl IntoView {
    let errands = Errands::get();
    let is_asking = RwSignal::new(false);
    let erase = move |_| {
        is_asking.set(false);
        errands.run("Erasing…", async move {
            device::erase().await?;
            on_erased();
            errands.tell("Everything has been erased from this device.");
            Ok(())
        });
    };
    let ask = move || {
        view! { <button on:click=move |_| is_asking.set(true)>"Erase everything"</button> }
    };
    view! {
        <Card
            title="This device"
            caption="Saved work, and the checker's models and log, stay in this browser until you erase them."
        >
            <Show when=move || is_asking.get() fallback=ask>
                <Notice tone=Tone::Warning text="This can't be undone.">
                    <button on:click=erase>"Erase"</button>
                    <button on:click=move |_| is_asking.set(false)>"Keep"</button>
                </Notice>
            </Show>
        </Card>
    }
}
