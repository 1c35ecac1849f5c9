//! Sound in the browser. `sound.js` runs a second instance of this same wasm module on the audio thread.
//!
//! The game's instance only sends commands, through [`Output`]. The other only mixes, through the `squall_mixer_`
//! exports, and never runs `main`.

// Naming an import or an export is unsafe by Rust's rules. Only numbers and addresses of plain bytes cross.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::sync::Arc;

use crate::sound::{Library, Mixer, MixerCommand, Parcel};

/// The frames that one call renders: Web Audio's own quantum.
const QUANTUM: usize = 128;
/// The bytes of a parcel that come in at a time, as `sound-mixer.js` has it.
const INBOX: usize = 1 << 19;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    safe fn squall_sound_send(kind: u32, index: u32, first: f32, second: f32);
    /// The page copies the body and the label, and keeps the latest parcel for each `shelf`.
    safe fn squall_sound_deliver(shelf: i32, body: *const u8, length: usize, label: *const u8, label_length: usize);
}

pub struct Output;

impl Output {
    /// The page opens the device itself, on the player's first gesture.
    pub fn open(_library: &Arc<Library>) -> Result<Self, String> {
        Ok(Self)
    }

    pub fn trouble(&self) -> Option<String> {
        None
    }

    pub fn send(&self, command: MixerCommand) {
        let (kind, index, first, second) = command.pack();
        squall_sound_send(kind, index, first, second);
    }

    pub fn deliver(&self, parcel: Parcel) {
        let (label, body) = parcel.pack();
        let shelf = parcel.effect_id().map_or(-1, |id| id as i32);
        squall_sound_deliver(shelf, body.as_ptr(), body.len(), label.as_ptr(), label.len());
    }
}

thread_local! {
    static MIXER: RefCell<Option<Mixer>> = const { RefCell::new(None) };
    static LIBRARY: Arc<Library> = Arc::new(Library::embedded().unwrap_or_default());
    /// Where the page writes a piece of a parcel, and the pieces so far.
    static ARRIVING: RefCell<(Vec<u8>, Vec<u8>)> = const { RefCell::new((Vec::new(), Vec::new())) };
    /// The left channel, then the right.
    static RENDERED: RefCell<[[f32; QUANTUM]; 2]> = const { RefCell::new([[0.0; QUANTUM]; 2]) };
}

#[unsafe(no_mangle)]
extern "C" fn squall_mixer_open(rate: u32) {
    MIXER.set(Some(Mixer::new(LIBRARY.with(Arc::clone), rate)));
}

/// Makes room for a parcel, and gives the address at which each piece of it is to be written.
#[unsafe(no_mangle)]
extern "C" fn squall_mixer_expect(length: usize) -> *mut u8 {
    ARRIVING.with_borrow_mut(|(inbox, parcel)| {
        inbox.resize(INBOX, 0);
        *parcel = Vec::with_capacity(length);
        inbox.as_mut_ptr()
    })
}

#[unsafe(no_mangle)]
extern "C" fn squall_mixer_append(length: usize) {
    ARRIVING.with_borrow_mut(|(inbox, parcel)| parcel.extend_from_slice(&inbox[..length]));
}

/// Takes in the parcel, whose label is its last bytes.
#[unsafe(no_mangle)]
extern "C" fn squall_mixer_receive(label_length: usize) {
    let mut body = ARRIVING.with_borrow_mut(|(_, parcel)| std::mem::take(parcel));
    let label = body.split_off(body.len() - label_length);
    let delivery =
        Parcel::unpack(&label, body.into()).and_then(|parcel| LIBRARY.with(|library| parcel.open(library).ok()));
    MIXER.with_borrow_mut(|mixer| mixer.as_mut().zip(delivery).map(|(mixer, delivery)| mixer.receive(delivery)));
}

#[unsafe(no_mangle)]
extern "C" fn squall_mixer_obey(kind: u32, index: u32, first: f32, second: f32) {
    MIXER.with_borrow_mut(|mixer| {
        if let (Some(mixer), Some(command)) = (mixer, MixerCommand::unpack((kind, index, first, second))) {
            mixer.obey(command);
        }
    });
}

/// Renders a quantum, and gives its address in the module's memory.
#[unsafe(no_mangle)]
extern "C" fn squall_mixer_render() -> *const f32 {
    RENDERED.with_borrow_mut(|rendered| {
        MIXER.with_borrow_mut(|mixer| {
            let (Some(mixer), [lefts, rights]) = (mixer, &mut *rendered) else { return };
            for (left, right) in lefts.iter_mut().zip(rights) {
                [*left, *right] = mixer.next_frame();
            }
        });
        rendered.as_flattened().as_ptr()
    })
}
