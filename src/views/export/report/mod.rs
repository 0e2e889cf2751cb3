//! The report: the views' own tables and charts, on one page that needs nothing else.

mod chapters;
mod commands;
mod comparisons;
mod findings;
mod paper;

use leptos::prelude::*;

use self::findings::Jobs;
use crate::pool::State;
use crate::state::{Errands, Workbench};
use crate::widgets::{Card, Glyph, Icon, Notice, download};

#[component]
pub fn ReportCard() -> impl IntoView {
    let (project, errands, jobs) = (Workbench::get().project, Errands::get(), Jobs::get());
    let findings = move || jobs.findings();
    let waiting = move || {
        let (name, activity) = jobs
            .comparisons(|state| state == State::Working)
            .into_iter()
            .next()?;
        Some(view! {
            <Notice text=format!("The report is waiting for a comparison: {name}.") attr:aria-busy="true">
                <button on:click=move |_| activity.cancel()>"Leave it out"</button>
            </Notice>
        })
    };
    let lines = move || {
        let lines = commands::calibration(&project.read());
        paper::command(&lines.join("\n"))
    };
    let export = move |_| {
        let Some(findings) = findings() else { return };
        errands.run("Writing the report…", async move {
            let name = format!("{} report.html", findings.project.stem());
            let page = paper::write(findings.report().await?).await;
            download(&name, "text/html", page.as_bytes());
            Ok(())
        });
    };
    view! {
        <Card
            title="Report"
            caption="One page to print or send: fingerprints, recipe, figures, charts, and the commands that repeat it."
        >
            <div class="stack">
                <pre class="command">{lines}</pre>
                {waiting}
                <div class="row">
                    <button class="primary" disabled=move || findings().is_none() on:click=export>
                        <Icon glyph=Glyph::DOWNLOAD />
                        "Export report"
                    </button>
                </div>
            </div>
        </Card>
    }
}
