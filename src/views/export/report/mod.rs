//! The report: the views' own tables and charts, on one page that needs nothing else.

mod chapters;
mod paper;

use leptos::prelude::*;

use self::chapters::Findings;
use crate::state::{Errands, Workbench};
use crate::widgets::{Card, Glyph, Icon, download};

#[component]
pub fn ReportCard() -> impl IntoView {
    let (workbench, errands) = (Workbench::get(), Errands::get());
    let (project, calibration) = (workbench.project, workbench.calibration());
    let findings = move || {
        Some(Findings {
            project: project.get(),
            calibration: calibration.current()?,
        })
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
            caption="One page to print or send: fingerprints, recipe, figures, charts, and this command that repeats it."
        >
            <div class="stack">
                <pre class="command">{move || chapters::command(&project.read())}</pre>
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
