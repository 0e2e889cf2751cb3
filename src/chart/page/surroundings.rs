//! What a chart follows in the page: the theme, and its own size.

use js_sys::Reflect;
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{EventTarget, MutationObserver, MutationObserverInit, ResizeObserver};

use crate::chart::theme::Theme;
use crate::turns;

pub fn theme() -> Signal<Theme> {
    thread_local!(static THEME: ArcRwSignal<Theme> = watch_theme());
    THEME.with(Clone::clone).into()
}

fn root() -> web_sys::Element {
    document().document_element().expect("a page has a root")
}

fn read_theme() -> Theme {
    let style = window().get_computed_style(&root()).ok().flatten();
    let token = |name: &str| style.as_ref()?.get_property_value(name).ok();
    Theme::new(
        &|name| token(name).unwrap_or_default(),
        window().device_pixel_ratio(),
    )
}

/// The listeners are set up once, and last as long as the page.
fn watch_theme() -> ArcRwSignal<Theme> {
    let theme = ArcRwSignal::new(read_theme());
    let listener = |is_forced: bool| -> js_sys::Function {
        let theme = theme.clone();
        let refresh = move || {
            let now = read_theme();
            theme.maybe_update(|theme| std::mem::replace(theme, now) != *theme || is_forced);
        };
        Closure::<dyn Fn()>::new(refresh).into_js_value().into()
    };
    let (on_change, on_font) = (listener(false), listener(true));

    if let Ok(Some(query)) = window().match_media("(prefers-color-scheme: dark)") {
        _ = query.add_event_listener_with_callback("change", &on_change);
    }
    // Zooming the page changes the density of pixels.
    _ = window().add_event_listener_with_callback("resize", &on_change);
    // A canvas keeps the text that it drew before the typeface arrived.
    if let Ok(fonts) = Reflect::get(&document(), &"fonts".into()) {
        _ = EventTarget::from(fonts).add_event_listener_with_callback("loadingdone", &on_font);
    }
    if let Ok(observer) = MutationObserver::new(&on_change) {
        let options = MutationObserverInit::new();
        options.set_attributes(true);
        _ = observer.observe_with_options(&root(), &options);
    }
    theme
}

/// The width and height of an element: zero until it is laid out, and while it is hidden.
pub fn size_of(element: NodeRef<Div>) -> Memo<(f64, f64)> {
    let size = RwSignal::new((0.0, 0.0));
    let watch = StoredValue::new_local(None);
    Effect::new(move || {
        let Some(element) = element.get() else { return };
        let target = element.clone();
        let measure = Closure::<dyn Fn()>::new(move || {
            let now = (element.client_width(), element.client_height());
            // This is within a frame, which laying the chart out here would prolong.
            turns::paint(move |_| {
                size.try_set((now.0.into(), now.1.into()));
                0.0
            });
        });
        if let Ok(observer) = ResizeObserver::new(measure.as_ref().unchecked_ref()) {
            observer.observe(&target);
            watch.set_value(Some(Watch {
                observer,
                _listener: measure,
            }));
        }
    });
    Memo::new(move |_| size.get())
}

struct Watch {
    observer: ResizeObserver,
    _listener: Closure<dyn Fn()>,
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}
