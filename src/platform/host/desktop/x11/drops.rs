//! Files dropped on X11, by the XDND protocol.
//!
//! miniquad asks for plain text, where a file manager offers a list of addresses. So a hidden window stands proxy for
//! the game's, and takes the drops.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use percent_encoding::percent_decode;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConnectionExt as _, CreateWindowAux, EventMask, PropMode, SelectionNotifyEvent,
    Window, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use super::{Display, Outcome};

const XDND_VERSION: u32 = 5;

pub struct Target {
    proxy: Window,
    /// The window that the last drag came from, and whether it offers files.
    source: Window,
    has_files: bool,
}

impl Target {
    pub fn new(display: &Display) -> Outcome<Self> {
        let Display { connection, atoms, root, window } = display;
        let proxy = connection.generate_id()?;
        connection.create_window(
            0,
            proxy,
            *root,
            0,
            0,
            1,
            1,
            0,
            WindowClass::INPUT_ONLY,
            0,
            &CreateWindowAux::new(),
        )?;
        connection.change_property32(PropMode::REPLACE, proxy, atoms.XdndAware, AtomEnum::ATOM, &[XDND_VERSION])?;
        // A proxy names itself too, to show that it is not left over from a crash.
        for holder in [proxy, *window] {
            connection.change_property32(PropMode::REPLACE, holder, atoms.XdndProxy, AtomEnum::WINDOW, &[proxy])?;
        }
        Ok(Self { proxy, source: x11rb::NONE, has_files: false })
    }

    pub fn answer(&mut self, display: &Display, message: &ClientMessageEvent) -> Outcome {
        let (atoms, [source, flags, details @ ..]) = (&display.atoms, message.data.as_data32());
        self.source = source;
        if message.type_ == atoms.XdndEnter {
            let offers_more_than_three = flags & 1 == 1;
            self.has_files = details.contains(&atoms.URI_LIST)
                || (offers_more_than_three && display.lists(source, atoms.XdndTypeList, atoms.URI_LIST)?);
        } else if message.type_ == atoms.XdndPosition {
            self.tell(display, atoms.XdndStatus, [self.has_files.into(), 0, 0, self.action(display)])?;
        } else if message.type_ == atoms.XdndDrop && self.has_files {
            let (selection, time) = (atoms.XdndSelection, details[0]);
            display.connection.convert_selection(self.proxy, selection, atoms.URI_LIST, selection, time)?;
        } else if message.type_ == atoms.XdndDrop {
            self.finish(display)?;
        }
        Ok(())
    }

    /// Takes the list that a drop asked for.
    pub fn receive(&mut self, display: &Display, notice: &SelectionNotifyEvent) -> Outcome<Vec<PathBuf>> {
        let paths = display.property(self.proxy, notice.property).map(|list| paths_in(&list.value)).unwrap_or_default();
        self.has_files = !paths.is_empty();
        self.finish(display)?;
        Ok(paths)
    }

    fn finish(&self, display: &Display) -> Outcome {
        self.tell(display, display.atoms.XdndFinished, [self.has_files.into(), self.action(display), 0, 0])
    }

    /// Never a move, after which the source would delete the files.
    fn action(&self, display: &Display) -> Atom {
        if self.has_files { display.atoms.XdndActionCopy } else { x11rb::NONE }
    }

    fn tell(&self, display: &Display, kind: Atom, [first, second, third, fourth]: [u32; 4]) -> Outcome {
        let message = ClientMessageEvent::new(32, self.source, kind, [display.window, first, second, third, fourth]);
        display.connection.send_event(false, self.source, EventMask::NO_EVENT, message)?;
        Ok(())
    }
}

/// The files that a `text/uri-list` names.
fn paths_in(list: &[u8]) -> Vec<PathBuf> {
    let path = |line: &[u8]| {
        let address = line.strip_prefix(b"file:")?;
        // A file manager may put this machine's name before the path.
        let path = match address.strip_prefix(b"//") {
            Some(rest) => &rest[rest.iter().position(|&byte| byte == b'/')?..],
            None => address,
        };
        Some(OsString::from_vec(percent_decode(path).collect()).into())
    };
    list.split(|byte| b"\r\n\0".contains(byte)).filter_map(path).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_of_a_files_address_gives_its_path() {
        let list =
            "# two\r\nfile:///a%20b/%E5%B5%90.ron\r\nfile://desk/c\nfile:/d\r\nhttps://e.example/f\r\nfile://\r\n\0";
        assert_eq!(paths_in(list.as_bytes()), ["/a b/嵐.ron", "/c", "/d"].map(PathBuf::from));
    }
}
