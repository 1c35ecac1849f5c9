//! Files dropped on Windows.
//!
//! miniquad never announces a drop there, and panics at a folder. So a hook takes each drop from the thread's messages
//! before the window sees it.

// Every call into Windows is unsafe by Rust's rules.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::null_mut;

use windows_sys::Win32::Foundation::{LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::System::Threading::GetCurrentThreadId;
use windows_sys::Win32::UI::Shell::{DragFinish, DragQueryFileW, HDROP};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CallNextHookEx, HC_ACTION, MSG, PM_REMOVE, SetWindowsHookExW, WH_GETMESSAGE, WM_DROPFILES, WM_NULL,
};

thread_local!(static DROPPED: RefCell<Vec<PathBuf>> = const { RefCell::new(Vec::new()) });

/// Call once, on the window's thread. The hook ends with that thread.
pub fn listen() {
    // SAFETY: a hook on a thread of this process needs no module, and the function lives as long as the process.
    unsafe { SetWindowsHookExW(WH_GETMESSAGE, Some(intercept), null_mut(), GetCurrentThreadId()) };
}

/// Those since the last call.
pub fn take() -> Vec<PathBuf> {
    DROPPED.take()
}

unsafe extern "system" fn intercept(code: i32, removal: WPARAM, message: LPARAM) -> LRESULT {
    // A message that is only peeked at comes again.
    if code == HC_ACTION as i32 && removal & PM_REMOVE as WPARAM != 0 {
        // SAFETY: with this code, Windows passes the address of a message that the hook may change.
        let message = unsafe { &mut *(message as *mut MSG) };
        if message.message == WM_DROPFILES {
            message.message = WM_NULL;
            // SAFETY: that message carries a drop, which nothing else will now see.
            let paths = unsafe { consume(message.wParam as HDROP) };
            DROPPED.with_borrow_mut(|dropped| dropped.extend(paths));
        }
    }
    // SAFETY: these are the arguments that it was given.
    unsafe { CallNextHookEx(null_mut(), code, removal, message) }
}

/// # Safety
///
/// The drop must be live, and is freed.
unsafe fn consume(drop: HDROP) -> Vec<PathBuf> {
    // SAFETY: no more is written than the buffer holds. With an empty one it gives a length, or at `u32::MAX` a count.
    let query = |index, buffer: &mut [u16]| unsafe {
        DragQueryFileW(
            drop,
            index,
            if buffer.is_empty() { null_mut() } else { buffer.as_mut_ptr() },
            buffer.len() as u32,
        )
    };
    let paths = Vec::from_iter((0..query(u32::MAX, &mut [])).map(|index| {
        let mut name = vec![0; query(index, &mut []) as usize + 1];
        let length = query(index, &mut name) as usize;
        OsString::from_wide(&name[..length]).into()
    }));
    // SAFETY: it is not used again.
    unsafe { DragFinish(drop) };
    paths
}
