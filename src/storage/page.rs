//! The one bridge from wasm to the web page: a named call with JSON arguments and a JSON answer.
//!
//! Its other end is assets/web/bridge.js. Storage is the lowest layer that needs it; the host shares it.
#![allow(unsafe_code)]

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    /// Runs a request, holds the answer, and returns the answer's length.
    fn squall_call(request: *const u8, length: usize) -> usize;
    /// Copies the held answer to `buffer`.
    fn squall_answer(buffer: *mut u8);
}

/// What the page threw.
#[derive(Debug, Deserialize)]
pub struct Exception {
    pub name: String,
    pub message: String,
}

/// Calls the page's function `name`. `arguments` is a tuple, or `()` for none.
pub fn call<T: DeserializeOwned>(name: &str, arguments: impl Serialize) -> Result<T, Exception> {
    let malformed = |error: serde_json::Error| Exception { name: "SyntaxError".to_owned(), message: error.to_string() };
    let request = serde_json::to_vec(&(name, arguments)).map_err(malformed)?;
    // SAFETY: the page reads exactly these bytes, and only during the call.
    let length = unsafe { squall_call(request.as_ptr(), request.len()) };
    let mut answer = vec![0; length];
    // SAFETY: the page writes the number of bytes that it has just announced.
    unsafe { squall_answer(answer.as_mut_ptr()) };
    serde_json::from_slice(&answer).map_err(malformed)?
}
