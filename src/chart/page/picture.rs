//! A chart as PNG. Merely to get the memory for so many pixels can hold up the page, so they are
//! drawn a band at a time, and a worker joins and encodes them.

use js_sys::{Array, Promise};
use leptos::prelude::{document, window};
use plotters_canvas::CanvasBackend;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, HtmlCanvasElement, MessageEvent, Worker};

use super::canvas::prepare;
use crate::chart::draw::{Pen, UNITS};
use crate::chart::export::Print;
use crate::chart::geometry::Rect;
use crate::pool::{script_address, sleep};
use crate::turns::EFFORT;

/// In the chart's own pixels. Every band draws all the shapes again, so there are few.
const BAND_HEIGHT: usize = 160;

pub async fn png(print: &Print) -> Option<Blob> {
    thread_local!(static JOIN: Option<String> = script_address(&Array::of1(&include_str!("join.js").into())).ok());
    let worker = Worker::new(&JOIN.with(Clone::clone)?).ok()?;
    for top in (0..print.page.height() as usize).step_by(BAND_HEIGHT) {
        let canvas = band(print, top).await?;
        let bitmap = window().create_image_bitmap_with_html_canvas_element(&canvas);
        let bitmap = JsFuture::from(bitmap.ok()?).await.ok()?;
        (worker.post_message_with_transfer(&bitmap, &Array::of1(&bitmap))).ok()?;
    }
    worker.post_message(&JsValue::NULL).ok()?;
    let reply = Promise::new(&mut |resolve, _| worker.set_onmessage(Some(&resolve)));
    let reply: MessageEvent = JsFuture::from(reply).await.ok()?.into();
    Some(reply.data().into())
}

async fn band(print: &Print, top: usize) -> Option<HtmlCanvasElement> {
    let (Print { figure, page }, top) = (print, top as f64);
    let bottom = page.height().min(top + BAND_HEIGHT as f64);
    let bounds = Rect::between((0.0, top), (page.width(), bottom));
    let (canvas, scrap) = (new_canvas(), new_canvas());
    let scrap = prepare(&scrap, Rect::between((0.0, 0.0), (1.0, 1.0)), 1.0)?;
    sleep(0).await;
    let context = prepare(&canvas, bounds, figure.theme.density)?;
    context.translate(0.0, -top * UNITS).ok()?;
    sleep(0).await;

    let mut backend = CanvasBackend::with_canvas_object(canvas.clone())?;
    let mut pen = Pen::on_canvas(&mut backend, &figure.theme);
    print.draw_page(&mut pen);
    for pass in figure.passes() {
        figure.draw(&pass, &mut pen);
        if pen.effort > EFFORT / 2.0 {
            // A browser fills in a canvas's shapes only once something reads it.
            _ = scrap.draw_image_with_html_canvas_element(&canvas, 0.0, 0.0);
            scrap.clear_rect(0.0, 0.0, UNITS, UNITS);
            pen.effort = 0.0;
            sleep(0).await;
        }
    }
    sleep(0).await;
    Some(canvas)
}

fn new_canvas() -> HtmlCanvasElement {
    let canvas = document().create_element("canvas");
    canvas.expect("“canvas” is an element").unchecked_into()
}
