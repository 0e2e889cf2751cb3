//! The ways that files reach the page: picked, dropped with their folders, or pasted.

use js_sys::{Array, Function, Promise};
use overtone_formats::{is_clutter, limits};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, DataTransfer, FileList, HtmlInputElement};

use super::Upload;

// The few members of the File and Directory Entries API that are needed.
#[wasm_bindgen]
extern "C" {
    type Transfer;
    #[wasm_bindgen(method, getter)]
    fn items(this: &Transfer) -> JsValue;

    type Item;
    #[wasm_bindgen(method, js_name = webkitGetAsEntry)]
    fn entry(this: &Item) -> Option<Entry>;

    type Entry;
    #[wasm_bindgen(method, getter, js_name = isDirectory)]
    fn is_folder(this: &Entry) -> bool;
    #[wasm_bindgen(method, getter, js_name = fullPath)]
    fn path(this: &Entry) -> String;
    #[wasm_bindgen(method)]
    fn file(this: &Entry, resolve: &Function, reject: &Function);
    #[wasm_bindgen(method, js_name = createReader)]
    fn listing(this: &Entry) -> Listing;

    type Listing;
    #[wasm_bindgen(method, js_name = readEntries)]
    fn more(this: &Listing, resolve: &Function, reject: &Function);

    type InFolder;
    #[wasm_bindgen(method, getter, js_name = webkitRelativePath)]
    fn relative_path(this: &InFolder) -> Option<String>;
}

fn listed(list: Option<FileList>) -> Vec<Upload> {
    let files = list
        .iter()
        .flat_map(|list| (0..list.length()).filter_map(|i| list.get(i)));
    let mut is_folder = false;
    let upload = |file: web_sys::File| {
        let path = file
            .unchecked_ref::<InFolder>()
            .relative_path()
            .filter(|path| !path.is_empty());
        is_folder |= path.is_some();
        Upload::new(path.unwrap_or_else(|| file.name()), file.into())
    };
    let uploads = files.map(upload).collect();
    if is_folder { tidied(uploads) } else { uploads }
}

/// A folder's files come in no order, and among those that the system leaves there.
fn tidied(mut uploads: Vec<Upload>) -> Vec<Upload> {
    uploads.retain(|upload| !is_clutter(&upload.name));
    uploads.sort_by(|a, b| a.name.split('/').cmp(b.name.split('/')));
    uploads
}

pub fn picked(input: &HtmlInputElement) -> Vec<Upload> {
    let uploads = listed(input.files());
    // So that picking the same file again is a change too.
    input.set_value("");
    uploads
}

/// Cells of a spreadsheet, or else copied files. A spreadsheet offers a picture of its cells too.
pub fn pasted(transfer: &DataTransfer) -> Vec<Upload> {
    let text = transfer.get_data("text/plain").unwrap_or_default();
    if !text.trim().contains('\n') {
        return listed(transfer.files());
    }
    let cells = Blob::new_with_str_sequence(&Array::of1(&text.into()));
    Vec::from_iter(cells.map(|cells| Upload::new("Pasted cells", cells)))
}

/// The transfer is emptied when its event ends, so this looks at it before it waits for anything.
pub fn dropped(transfer: &DataTransfer) -> impl Future<Output = Vec<Upload>> + use<> {
    let items = Array::from(&transfer.unchecked_ref::<Transfer>().items());
    let mut entries = Vec::from_iter(
        items
            .iter()
            .filter_map(|item| item.unchecked_into::<Item>().entry()),
    );
    let plain = (!entries.iter().any(Entry::is_folder)).then(|| listed(transfer.files()));
    async move {
        if let Some(files) = plain {
            return files;
        }
        let mut files = Vec::new();
        // One file past the limit is enough for the reader to refuse them.
        while let Some(entry) = entries.pop().filter(|_| files.len() <= limits::FILES) {
            let name = entry.path().trim_start_matches('/').to_owned();
            if !entry.is_folder() {
                files.push((
                    name,
                    Promise::new(&mut |resolve, reject| entry.file(&resolve, &reject)),
                ));
            } else if !is_clutter(&name) {
                entries.extend(children(&entry).await);
            }
        }
        let mut uploads = Vec::new();
        for (name, file) in files {
            // One that can't be had goes on as an empty file, so that it is named.
            let contents = JsFuture::from(file)
                .await
                .map(Blob::from)
                .or_else(|_| Blob::new());
            uploads.extend(contents.map(|contents| Upload::new(name, contents)));
        }
        tidied(uploads)
    }
}

async fn children(folder: &Entry) -> Vec<Entry> {
    let (listing, mut children) = (folder.listing(), Vec::new());
    loop {
        // Each call gives at most a hundred.
        let more = JsFuture::from(Promise::new(&mut |resolve, reject| {
            listing.more(&resolve, &reject)
        }));
        match more.await.map(|more| Array::from(&more)) {
            Ok(more) if more.length() > 0 => {
                children.extend(more.iter().map(Entry::unchecked_from_js))
            }
            _ => return children,
        }
    }
}
