//! A message is a JavaScript array: a header, then any attachments. The page passes attachments
//! from one worker to another without copying them into its own memory.

use js_sys::{Array, ArrayBuffer, Uint8Array, WebAssembly};
use overtone_core::Error;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsCast, JsValue};

/// From the page. Each gets one [`Report`] besides those of progress.
#[derive(Serialize, Deserialize)]
pub enum Order {
    /// Drops any earlier job and plans this one. Attached: the request, and a map of all blobs.
    Begin {
        name: String,
        /// Whether this worker is to finish the job. Any other only plans it, and waits for orders.
        leads: bool,
    },
    Run {
        task: usize,
    },
    /// Attached: a slice of the next part in task order, to keep for the finish.
    Hold {
        start: u32,
        /// Of the whole part.
        length: u32,
    },
    /// Attached: a map of the blobs that the tasks made, then every other part, in task order.
    Finish,
}

/// From a worker.
#[derive(Serialize, Deserialize)]
pub enum Report {
    /// How far the current order has come, from 0 to 1.
    Progress(f64),
    /// The worker waits for orders. A lead does a job with fewer than two tasks at once instead.
    Planned {
        tasks: usize,
    },
    /// Attached: the task's part, and a map of the blobs made so far.
    Ran,
    /// Attached: the output, a map of the blobs made for it, and the part of a job's only task.
    Done,
    Failed(Error),
}

pub struct Message<H> {
    pub header: H,
    /// The size of the sender's memory, in bytes.
    pub memory: usize,
    pub attachments: Vec<JsValue>,
}

impl<H: Serialize + DeserializeOwned> Message<H> {
    pub fn new(header: H, attachments: impl Into<Vec<JsValue>>) -> Self {
        let memory: WebAssembly::Memory = wasm_bindgen::memory().unchecked_into();
        Self {
            header,
            memory: memory
                .buffer()
                .unchecked_into::<ArrayBuffer>()
                .byte_length() as usize,
            attachments: attachments.into(),
        }
    }

    pub fn pack(&self) -> Array {
        let header = encode(&(&self.header, self.memory));
        [&header].into_iter().chain(&self.attachments).collect()
    }

    pub fn unpack(packed: JsValue) -> Self {
        let mut attachments = packed.unchecked_into::<Array>().to_vec();
        let (header, memory) = decode(&attachments.remove(0));
        Self {
            header,
            memory,
            attachments,
        }
    }
}

pub fn to_bytes(value: &impl Serialize) -> Vec<u8> {
    postcard::to_vec(value).expect("postcard writes every type that a job uses")
}

pub fn from_bytes<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("the page and the worker share their types")
}

/// A value as a byte array in JavaScript's memory.
pub fn encode(value: &impl Serialize) -> JsValue {
    Uint8Array::from(to_bytes(value).as_slice()).into()
}

pub fn decode<T: DeserializeOwned>(array: &JsValue) -> T {
    from_bytes(&array.unchecked_ref::<Uint8Array>().to_vec())
}
