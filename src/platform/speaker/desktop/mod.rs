//! Sound on the desktop. A stream ends when headphones come or go, so a thread keeps opening the default device.
//!
//! Opening one can take longer than a frame, which is why the game's thread does not.

mod device;
mod standing;

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use device::Playing;
use standing::{Order, Standing};

use crate::sound::{Library, MixerCommand, Parcel};

/// Between one try at opening the device and the next.
const RETRY: Duration = Duration::from_secs(1);

enum Message {
    Order(Order),
    StreamEnded,
    Stop,
}

pub struct Output {
    keeper: Sender<Message>,
    trouble: Arc<Mutex<Option<String>>>,
}

impl Output {
    pub fn open(library: &Arc<Library>) -> Result<Self, String> {
        let (sender, inbox) = channel();
        let output = Self { keeper: sender.clone(), trouble: Arc::default() };
        let keeper = Keeper {
            library: Arc::clone(library),
            standing: Standing::default(),
            inbox,
            sender,
            trouble: Arc::clone(&output.trouble),
        };
        thread::Builder::new().name("sound".into()).spawn(|| keeper.run()).map_err(|error| error.to_string())?;
        Ok(output)
    }

    /// Why there is no sound just now, if there is none.
    pub fn trouble(&self) -> Option<String> {
        self.trouble.lock().ok()?.clone()
    }

    pub fn send(&self, command: MixerCommand) {
        let _ = self.keeper.send(Message::Order(Order::Command(command)));
    }

    pub fn deliver(&self, parcel: Parcel) {
        let _ = self.keeper.send(Message::Order(Order::Parcel(parcel)));
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        let _ = self.keeper.send(Message::Stop);
    }
}

struct Keeper {
    library: Arc<Library>,
    standing: Standing,
    inbox: Receiver<Message>,
    /// For a stream to say that it has ended.
    sender: Sender<Message>,
    trouble: Arc<Mutex<Option<String>>>,
}

impl Keeper {
    fn run(mut self) {
        loop {
            let next_try = Instant::now() + RETRY;
            let mut playing = self.open();
            while let Some(message) = self.next_message(playing.is_none().then_some(next_try)) {
                match message {
                    Message::Order(order) => {
                        playing.iter().for_each(|playing| self.pass_on(&order, playing));
                        self.standing.note(order);
                    }
                    Message::StreamEnded => playing = None,
                    Message::Stop => return,
                }
            }
        }
    }

    /// Gives none once the deadline has passed. Orders that keep coming must not put off the next try.
    fn next_message(&self, deadline: Option<Instant>) -> Option<Message> {
        match deadline {
            Some(deadline) => self.inbox.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok(),
            None => self.inbox.recv().ok(),
        }
    }

    fn open(&self) -> Option<Playing> {
        let sender = self.sender.clone();
        let opened = Playing::open(&self.library, move || drop(sender.send(Message::StreamEnded)));
        let trouble = opened.as_ref().err();
        let was_well =
            self.trouble.lock().is_ok_and(|mut told| std::mem::replace(&mut *told, trouble.cloned()).is_none());
        if let Some(trouble) = trouble.filter(|_| was_well) {
            eprintln!("squall: playing without sound: {trouble}");
        }
        opened.ok().inspect(|playing| self.standing.orders().for_each(|order| self.pass_on(order, playing)))
    }

    /// A parcel is opened here, so that the audio thread has only to play it.
    fn pass_on(&self, order: &Order, playing: &Playing) {
        match order {
            Order::Command(command) => playing.send(*command),
            Order::Parcel(parcel) => {
                parcel.clone().open(&self.library).into_iter().for_each(|sound| playing.deliver(sound))
            }
        }
    }
}
