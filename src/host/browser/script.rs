//! The functions of `web/page/host.js`, which says what each does.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    #[wasm_bindgen(js_name = readKept)]
    pub fn read_kept(path: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = writeKept)]
    pub fn write_kept(path: &str, bytes: &[u8]) -> Option<String>;
    #[wasm_bindgen(js_name = removeKept)]
    pub fn remove_kept(path: &str);
    #[wasm_bindgen(js_name = keptPaths)]
    pub fn kept_paths() -> Vec<String>;
    #[wasm_bindgen(js_name = keptTime)]
    pub fn kept_time(path: &str) -> Option<f64>;
    #[wasm_bindgen(js_name = wasKeptByThisTab)]
    pub fn was_kept_by_this_tab(path: &str) -> bool;
    #[wasm_bindgen(js_name = uniqueName)]
    pub fn unique_name() -> String;
    #[wasm_bindgen(js_name = takeLock)]
    pub fn take_lock(path: &str) -> bool;
    #[wasm_bindgen(js_name = freeLock)]
    pub fn free_lock(path: &str);

    #[wasm_bindgen(js_name = readOpened)]
    pub fn read_opened(name: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = openedNames)]
    pub fn opened_names() -> Vec<String>;
    #[wasm_bindgen(js_name = isOpened)]
    pub fn is_opened(name: &str) -> bool;
    pub fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = pickFiles)]
    pub fn pick_files();
    #[wasm_bindgen(js_name = takeFiles)]
    pub fn take_files(were_picked: bool) -> Option<Vec<String>>;
    #[wasm_bindgen(js_name = takeLink)]
    pub fn take_link() -> Option<String>;
    #[wasm_bindgen(js_name = onArrival)]
    pub fn on_arrival(wake: JsValue);

    pub fn address() -> String;
    #[wasm_bindgen(js_name = hasClipboard)]
    pub fn has_clipboard() -> bool;
    #[wasm_bindgen(js_name = askForPaste)]
    pub fn ask_for_paste();
    #[wasm_bindgen(js_name = takePaste)]
    pub fn take_paste() -> Option<String>;
    #[wasm_bindgen(js_name = showLink)]
    pub fn show_link(link: &str);
    #[wasm_bindgen(js_name = askBeforeLeaving)]
    pub fn ask_before_leaving(is_wanted: bool);
    #[wasm_bindgen(js_name = playSound)]
    pub fn play_sound(samples: &[f32], rate: u32);
    #[wasm_bindgen(js_name = showCrash)]
    pub fn show_crash(cause: &str);
    #[wasm_bindgen(js_name = setTitle)]
    pub fn set_title(title: &str);
    #[wasm_bindgen(js_name = makeWay)]
    pub async fn make_way();
}
