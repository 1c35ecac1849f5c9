//! What miniquad gets wrong on X11, done over a second connection to the display.

mod drops;

use std::error::Error;
use std::path::PathBuf;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::res::{ClientIdMask, ClientIdSpec, ConnectionExt as _};
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConfigureWindowAux, ConnectionExt as _, EventMask,
    GetPropertyReply, Window,
};
use x11rb::rust_connection::RustConnection;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// In units of four bytes.
const LONGEST_PROPERTY: u32 = 1 << 20;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        _NET_WM_STATE,
        _NET_WM_STATE_FULLSCREEN,
        XdndActionCopy,
        XdndAware,
        XdndDrop,
        XdndEnter,
        XdndFinished,
        XdndPosition,
        XdndProxy,
        XdndSelection,
        XdndStatus,
        XdndTypeList,
        URI_LIST: b"text/uri-list",
    }
}

/// The connection, and the game's window as it is known there.
struct Display {
    connection: RustConnection,
    atoms: Atoms,
    root: Window,
    window: Window,
}

impl Display {
    fn property(&self, window: Window, name: Atom) -> Outcome<GetPropertyReply> {
        Ok(self.connection.get_property(false, window, name, AtomEnum::ANY, 0, LONGEST_PROPERTY)?.reply()?)
    }

    fn lists(&self, window: Window, name: Atom, wanted: Atom) -> Outcome<bool> {
        Ok(self.property(window, name)?.value32().is_some_and(|mut atoms| atoms.any(|atom| atom == wanted)))
    }

    /// The process that made a window or any other resource. A display across a network does not know.
    fn process_of(&self, resource: u32) -> Option<u32> {
        let question = ClientIdSpec { client: resource, mask: ClientIdMask::LOCAL_CLIENT_PID };
        let answer = self.connection.res_query_client_ids(&[question]).ok()?.reply().ok()?;
        answer.ids.first()?.value.first().copied()
    }

    /// miniquad does not tell which window it made, so this looks for the one of a class that this process owns.
    fn find_window(&self, class: &str) -> Option<Window> {
        // The display is asked, since in a sandbox it knows us by another number.
        let process = self.process_of(self.connection.setup().resource_id_base)?;
        let mut waiting = vec![self.root];
        while let Some(window) = waiting.pop() {
            // Any other window may close while we look.
            let Ok(names) = self.property(window, AtomEnum::WM_CLASS.into()) else { continue };
            if names.value.is_empty() {
                let tree = self.connection.query_tree(window).ok()?.reply();
                waiting.extend(tree.into_iter().flat_map(|tree| tree.children));
            } else if names.value.starts_with(class.as_bytes()) && self.process_of(window) == Some(process) {
                return Some(window);
            }
        }
        None
    }
}

pub struct X11Window {
    display: Display,
    drops: drops::Target,
    fullscreen: bool,
}

impl X11Window {
    pub fn find(class: &str) -> Outcome<Self> {
        let (connection, screen) = RustConnection::connect(None)?;
        let (atoms, root) = (Atoms::new(&connection)?.reply()?, connection.setup().roots[screen].root);
        let mut display = Display { connection, atoms, root, window: x11rb::NONE };
        display.window = display.find_window(class).ok_or("the window was not found")?;
        let watch = ChangeWindowAttributesAux::new().event_mask(EventMask::PROPERTY_CHANGE);
        display.connection.change_window_attributes(display.window, &watch)?;
        let mut found = Self { drops: drops::Target::new(&display)?, display, fullscreen: false };
        found.read_state()?;
        Ok(found)
    }

    /// Call once a frame. Gives the files that were dropped.
    pub fn poll(&mut self) -> Vec<PathBuf> {
        let mut dropped = Vec::new();
        while let Ok(Some(event)) = self.display.connection.poll_for_event() {
            // These fail only when a window has closed, which leaves nothing to do.
            let _ = match event {
                Event::PropertyNotify(change) if change.atom == self.display.atoms._NET_WM_STATE => self.read_state(),
                Event::ClientMessage(message) => self.drops.answer(&self.display, &message),
                Event::SelectionNotify(notice) => {
                    self.drops.receive(&self.display, &notice).map(|paths| dropped.extend(paths))
                }
                _ => Ok(()),
            };
        }
        let _ = self.display.connection.flush();
        dropped
    }

    fn read_state(&mut self) -> Outcome {
        let Display { atoms, window, .. } = self.display;
        self.fullscreen = self.display.lists(window, atoms._NET_WM_STATE, atoms._NET_WM_STATE_FULLSCREEN)?;
        Ok(())
    }

    /// As the window manager has it, which has keys of its own for this.
    pub fn is_fullscreen(&self) -> bool {
        self.fullscreen
    }

    /// Asks the window manager. miniquad hides the window and shows it anew, which loses its size and its place.
    pub fn set_fullscreen(&self, fullscreen: bool) {
        const FROM_AN_APPLICATION: u32 = 1;
        let Display { connection, atoms, root, window } = &self.display;
        let wish = [fullscreen.into(), atoms._NET_WM_STATE_FULLSCREEN, 0, FROM_AN_APPLICATION, 0];
        let message = ClientMessageEvent::new(32, *window, atoms._NET_WM_STATE, wish);
        let manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        let _ = connection.send_event(false, *root, manager, message);
    }

    pub fn resize(&self, [width, height]: [u32; 2]) {
        let size = ConfigureWindowAux::new().width(width).height(height);
        let _ = self.display.connection.configure_window(self.display.window, &size);
    }
}
