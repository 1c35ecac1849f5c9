//! The game's way to be heard: the same few calls on the desktop and in the browser.
//!
//! The mixer runs on the audio thread and is only sent commands, so a slow frame never breaks the music. With no
//! device every call still works, and does nothing.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(target_arch = "wasm32")]
mod web;

use std::sync::Arc;

#[cfg(not(target_arch = "wasm32"))]
use desktop::Output;
#[cfg(target_arch = "wasm32")]
use web::Output;

use crate::content::Content;
use crate::content::media::{Asset, Usage};
use crate::sim::{Sim, Status};
use crate::sound::{Dispatcher, EffectName, Library, MenuSound, MixerCommand, answer};

/// The pressure of a full gauge.
const FULL_PRESSURE: f32 = 1000.0;

pub struct Speaker {
    library: Arc<Library>,
    /// The way out, or why there is none.
    output: Result<Output, String>,
    /// Knows which of an author's sounds the mixer has.
    dispatcher: Dispatcher,
    /// The game whose menus are showing.
    game: Option<Content>,
    /// The last order of each lasting kind, so that a screen may repeat them every frame for nothing.
    tune: Option<MixerCommand>,
    volumes: Option<MixerCommand>,
    paused: Option<MixerCommand>,
}

impl Speaker {
    /// Plays on the default device, whenever there is one.
    pub fn open() -> Self {
        let speaker = match Library::embedded().map(Arc::new) {
            Ok(library) => Self::new(Output::open(&library), library),
            Err(fault) => Self::new(Err(fault.to_string()), Arc::default()),
        };
        if let Err(trouble) = &speaker.output {
            eprintln!("squall: playing without sound: {trouble}");
        }
        speaker
    }

    /// A speaker with no device, which says nothing of it.
    #[cfg(test)]
    pub fn silent() -> Self {
        Self::new(Err("there is no sound device".into()), Arc::default())
    }

    fn new(output: Result<Output, String>, library: Arc<Library>) -> Self {
        Self {
            dispatcher: Dispatcher::new(Arc::clone(&library)),
            game: None,
            library,
            output,
            tune: None,
            volumes: None,
            paused: None,
        }
    }

    /// Why there is no sound, if there is none.
    pub fn trouble(&self) -> Option<String> {
        self.output.as_ref().map_or_else(|why| Some(why.clone()), Output::trouble)
    }

    /// Sets the two sliders, each from 0 to 1.
    pub fn set_volumes(&mut self, music: f32, effects: f32) {
        let change = changed(&mut self.volumes, MixerCommand::Volumes { music, effects });
        self.send(change);
    }

    /// Has the menus use a game's own sounds, wherever it hides a built-in one.
    pub fn adopt(&mut self, game: &Content) {
        self.game = Some(game.clone());
        self.stock(game);
    }

    /// Fades to a tune of the adopted game, or to silence. Naming the tune that plays changes nothing.
    pub fn play_tune(&mut self, name: Option<&str>) {
        match (self.game.clone(), name) {
            (Some(game), Some(name)) => self.play(&game, &game.media().shared.sound(name)),
            _ => self.play_built_in(name),
        }
    }

    /// Fades to a tune of some content. If its file is not at hand, the tune that it hides stands in.
    pub fn play(&mut self, content: &Content, tune: &Asset) {
        let Ok(output) = &self.output else { return };
        match *tune {
            Asset::BuiltIn(ref name) => self.play_built_in(Some(name)),
            Asset::Own(sound) => match self.dispatcher.play(content, sound, |parcel| output.deliver(parcel)) {
                true => self.tune = None,
                false => self.order_tune(Some(&content.media().sounds[sound].name)),
            },
        }
    }

    fn play_built_in(&mut self, name: Option<&str>) {
        self.dispatcher.forget_tune();
        self.order_tune(name);
    }

    fn order_tune(&mut self, name: Option<&str>) {
        let change = changed(&mut self.tune, MixerCommand::Tune(name.and_then(|name| self.library.tune(name))));
        self.send(change);
    }

    /// Holds the music where it is. Effects still play.
    pub fn set_paused(&mut self, paused: bool) {
        let change = changed(&mut self.paused, MixerCommand::Paused(paused));
        self.send(change);
    }

    pub fn menu(&mut self, sound: MenuSound) {
        let own = self
            .game
            .as_ref()
            .and_then(|game| self.dispatcher.effect(game, &game.media().shared.sound(sound.effect())));
        self.effect(own.or_else(|| self.library.effect(sound.effect())), 0.0, 0.0);
    }

    /// Plays the effects of the tick that has just run, and follows its scene's tune.
    pub fn hear(&mut self, sim: &Sim) {
        let (content, media) = (sim.content(), sim.content().media());
        self.stock(content);
        let (ship, pressure) = (sim.player().position, f32::from(sim.tally().pressure) / FULL_PRESSURE);
        for sound in sim.events().iter().filter_map(|event| answer(event, ship, pressure)) {
            let effect = match sound.effect {
                EffectName::Cue(id) => self.dispatcher.effect(content, media.asset(Usage::Cue, id)),
                EffectName::Game(name) => match media.levels[sim.level()].sounds.get(name) {
                    Some(&own) => self.dispatcher.effect(content, &Asset::Own(own)),
                    None => self.library.effect(name),
                },
            };
            self.effect(effect, sound.pan, sound.transpose);
        }
        match sim.status() {
            Status::Playing => match sim.scene().tune {
                Some(id) => self.play(content, media.asset(Usage::Tune, id)),
                None => self.play_tune(None),
            },
            // Each has a jingle, in a key of its own.
            Status::StageClear | Status::GameOver | Status::Faulted => self.play_tune(None),
            // What follows the run is the screen's to choose.
            Status::Finished => {}
        }
    }

    /// Sends the mixer whichever of a content's effects it lacks.
    fn stock(&mut self, content: &Content) {
        if let Ok(output) = &self.output {
            self.dispatcher.stock(content, self.game.as_ref(), |parcel| output.deliver(parcel));
        }
    }

    fn effect(&self, effect: Option<usize>, pan: f32, transpose: f32) {
        self.send(effect.map(|effect| MixerCommand::Effect { effect, pan, transpose }));
    }

    fn send(&self, command: Option<MixerCommand>) {
        if let (Ok(output), Some(command)) = (&self.output, command) {
            output.send(command);
        }
    }
}

/// Remembers `command`, and gives it back if it is news.
fn changed(last: &mut Option<MixerCommand>, command: MixerCommand) -> Option<MixerCommand> {
    (last.replace(command) != Some(command)).then_some(command)
}
