//! The window's name to the system, its size and fullscreen, where miniquad leaves them unfinished.

use std::path::PathBuf;

use macroquad::miniquad::conf::Conf;
use macroquad::miniquad::window;

use super::icon;
#[cfg(target_os = "linux")]
use super::x11::X11Window;

/// What a Linux desktop groups the game's windows by.
const CLASS: &str = "squall";
/// In the system's logical pixels, the least that the window opens at. It fits a 1080-line screen at any scale offered.
const LEAST_SIZE: [f32; 2] = [960.0, 540.0];

/// Makes the window that is about to open the game's own, and not miniquad's.
pub fn brand_window(conf: &mut Conf) {
    conf.platform.linux_wm_class = CLASS;
    conf.icon = icon::for_window();
}

pub struct Window {
    #[cfg(target_os = "linux")]
    x11: Option<X11Window>,
    /// As it was last asked of miniquad.
    fullscreen: bool,
    /// In pixels, to come back to from fullscreen.
    size: [u32; 2],
    #[cfg(windows)]
    place: (u32, u32),
}

impl Window {
    pub fn new() -> Self {
        #[cfg(windows)]
        super::windows_drops::listen();
        let mut new = Self {
            #[cfg(target_os = "linux")]
            x11: X11Window::find(CLASS).ok(),
            fullscreen: false,
            size: present_size(),
            #[cfg(windows)]
            place: window::get_window_position(),
        };
        // Only macOS takes the size that it was opened at as logical pixels.
        let least = LEAST_SIZE.map(|length| (length * window::dpi_scale()) as u32);
        if !cfg!(target_os = "macos") && new.size[1] < least[1] {
            new.size = least;
            new.resize();
        }
        new
    }

    fn resize(&self) {
        #[cfg(target_os = "linux")]
        if let Some(x11) = &self.x11 {
            return x11.resize(self.size);
        }
        window::set_window_size(self.size[0], self.size[1]);
    }

    /// Call once a frame. Gives the dropped files that miniquad does not see.
    pub fn poll(&mut self) -> Vec<PathBuf> {
        #[cfg(target_os = "linux")]
        if let Some(x11) = &mut self.x11 {
            return x11.poll();
        }
        // The green button does not tell miniquad's callers.
        #[cfg(target_os = "macos")]
        if let Some(main_thread) = objc2::MainThreadMarker::new() {
            use objc2_app_kit::{NSApplication, NSWindowStyleMask};
            self.fullscreen = objc2::rc::autoreleasepool(|_| {
                let windows = NSApplication::sharedApplication(main_thread).windows().to_vec();
                windows.iter().any(|window| window.styleMask().contains(NSWindowStyleMask::FullScreen))
            });
        }
        #[cfg(windows)]
        if !self.fullscreen {
            (self.size, self.place) = (present_size(), window::get_window_position());
        }
        #[cfg(windows)]
        return super::windows_drops::take();
        #[cfg(not(windows))]
        Vec::new()
    }

    pub fn is_fullscreen(&self) -> bool {
        #[cfg(target_os = "linux")]
        if let Some(x11) = &self.x11 {
            return x11.is_fullscreen();
        }
        self.fullscreen
    }

    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        #[cfg(target_os = "linux")]
        if let Some(x11) = &self.x11 {
            return x11.set_fullscreen(fullscreen);
        }
        if std::mem::replace(&mut self.fullscreen, fullscreen) == fullscreen {
            return;
        }
        window::set_fullscreen(fullscreen);
        // There miniquad comes back at the size of the monitor, in its corner.
        #[cfg(windows)]
        if !fullscreen {
            self.resize();
            window::set_window_position(self.place.0, self.place.1);
        }
    }
}

fn present_size() -> [u32; 2] {
    <[f32; 2]>::from(window::screen_size()).map(|length| length as u32)
}
