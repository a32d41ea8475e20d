//! The entry point in a browser. `web/page/start.js` calls it.

use wasm_bindgen::prelude::*;

use crate::app::{App, Session, Start, UserConfig};
use crate::files::link::Link;
use crate::host::page;
use crate::paint::PaintOptions;

/// Runs the app in a `<canvas>`. If a link is about to be opened, earlier work is left where it is.
#[wasm_bindgen]
pub async fn start(canvas: JsValue, link: Option<String>) -> Result<(), JsValue> {
    std::panic::set_hook(Box::new(|panic| page::show_crash(&panic.to_string())));
    crate::app::start_logging();
    let create = move |eframe: &eframe::CreationContext| {
        let ctx = eframe.egui_ctx.clone();
        let mut app = App::new(
            &ctx,
            Session::first()?,
            PaintOptions::at_start(),
            None,
            UserConfig::of_user(),
        );
        let has_link = link.is_some_and(|link| Link::parse(&link).is_ok());
        app.start(if has_link {
            Start::AsGiven
        } else {
            Start::Resume
        });
        page::on_arrival(move || ctx.request_repaint());
        Ok(Box::new(app) as _)
    };
    eframe::WebRunner::new()
        .start(
            canvas.dyn_into()?,
            eframe::WebOptions::default(),
            Box::new(create),
        )
        .await
}
