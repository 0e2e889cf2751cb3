use js_sys::{Reflect, Uint8Array};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, ReadableStreamByobReader};

/// Small enough to stay in the processor's cache.
const CHUNK_BYTES: u32 = 1 << 19;

/// A blob's bytes, through one buffer. The browser reads ahead while they are being used.
pub struct Stream {
    reader: ReadableStreamByobReader,
    buffer: Uint8Array,
    bytes: Vec<u8>,
}

impl Stream {
    pub(crate) fn new(blob: &Blob) -> Result<Self, JsValue> {
        Ok(Self {
            reader: ReadableStreamByobReader::new(&blob.stream())?,
            buffer: Uint8Array::new_with_length(CHUNK_BYTES),
            bytes: vec![0; CHUNK_BYTES as usize],
        })
    }

    pub async fn next(&mut self) -> Result<Option<&[u8]>, JsValue> {
        let read = JsFuture::from(self.reader.read_with_array_buffer_view(&self.buffer)).await?;
        if Reflect::get(&read, &"done".into())?.is_truthy() {
            return Ok(None);
        }
        // The reader takes the buffer, and gives it back behind the bytes.
        let chunk = Uint8Array::from(Reflect::get(&read, &"value".into())?);
        self.buffer = Uint8Array::new(&chunk.buffer());
        let bytes = &mut self.bytes[..chunk.length() as usize];
        chunk.copy_to(bytes);
        Ok(Some(bytes))
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        _ = self.reader.cancel();
    }
}
