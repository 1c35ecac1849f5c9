//! One stream to the default device, through cpal. Its thread owns the mixer, and neither side ever waits for the other.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Device, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig};

use crate::sound::{Delivery, Library, Mixer, MixerCommand};
use crate::translation::phrase;

/// The sound asked for at a time. The device holds two such periods, and a command may wait out one more.
const PERIOD_SECONDS: f32 = 0.01;
/// Commands that may wait for the audio thread: many ticks' worth. More than that means the device has stopped.
const QUEUE: usize = 2048;

/// A command or a delivery. They share a queue, since their order matters.
enum Order {
    Command(MixerCommand),
    Delivery(Delivery),
}

pub struct Playing {
    commands: SyncSender<Order>,
    /// Plays until it is dropped.
    _stream: Stream,
}

impl Playing {
    /// `on_end` is called once, from any thread, if the stream can go on no longer.
    pub fn open(library: &Arc<Library>, on_end: impl FnOnce() + Clone + Send + 'static) -> Result<Self, String> {
        // With no card ALSA prints a page of its own complaints. This takes them, and we say it in a line.
        #[cfg(target_os = "linux")]
        let _complaints = alsa::Output::local_error_handler();

        let device = cpal::default_host().default_output_device().ok_or(phrase("there is no sound device"))?;
        let usual = device.default_output_config().map_err(|_| phrase("no device could be opened"))?;
        let start = |buffer_size| {
            let config = StreamConfig { buffer_size, ..usual.config() };
            Self::start(&device, config, usual.sample_format(), library, on_end.clone())
        };
        // Late sound is better than none, where a device insists on its own period.
        start(BufferSize::Fixed(period_frames(usual.sample_rate())))
            .or_else(|_| start(BufferSize::Default))
            .map_err(|error| format!("the sound device would not start: {error}"))
    }

    fn start(
        device: &Device,
        config: StreamConfig,
        format: SampleFormat,
        library: &Arc<Library>,
        on_end: impl FnOnce() + Send + 'static,
    ) -> Result<Self, cpal::Error> {
        let (commands, feed) = Feed::new(library, config.sample_rate, config.channels);
        let stream = match format {
            SampleFormat::I16 => feed.into_stream::<i16>(device, config, on_end),
            SampleFormat::I24 => feed.into_stream::<cpal::I24>(device, config, on_end),
            SampleFormat::I32 => feed.into_stream::<i32>(device, config, on_end),
            SampleFormat::U16 => feed.into_stream::<u16>(device, config, on_end),
            _ => feed.into_stream::<f32>(device, config, on_end),
        }?;
        stream.play()?;
        Ok(Self { commands, _stream: stream })
    }

    pub fn send(&self, command: MixerCommand) {
        // A full queue means that nothing is being played, so nothing is missed.
        let _ = self.commands.try_send(Order::Command(command));
    }

    pub fn deliver(&self, delivery: Delivery) {
        let _ = self.commands.try_send(Order::Delivery(delivery));
    }
}

fn period_frames(rate: u32) -> u32 {
    (rate as f32 * PERIOD_SECONDS).round() as u32
}

/// The audio thread's end.
struct Feed {
    mixer: Mixer,
    commands: Receiver<Order>,
    channels: usize,
}

impl Feed {
    fn new(library: &Arc<Library>, rate: u32, channels: u16) -> (SyncSender<Order>, Self) {
        let (sender, commands) = sync_channel(QUEUE);
        (sender, Self { mixer: Mixer::new(Arc::clone(library), rate), commands, channels: channels.max(1).into() })
    }

    fn into_stream<T: SizedSample + FromSample<f32>>(
        mut self,
        device: &Device,
        config: StreamConfig,
        on_end: impl FnOnce() + Send + 'static,
    ) -> Result<Stream, cpal::Error> {
        let mut on_end = Some(on_end);
        let on_error = move |error: cpal::Error| {
            let passing =
                matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied);
            if let Some(on_end) = on_end.take_if(|_| !passing) {
                on_end();
            }
        };
        device.build_output_stream(config, move |samples: &mut [T], _| self.fill(samples), on_error, None)
    }

    fn fill<T: SizedSample + FromSample<f32>>(&mut self, samples: &mut [T]) {
        for order in self.commands.try_iter() {
            match order {
                Order::Command(command) => self.mixer.obey(command),
                Order::Delivery(delivery) => self.mixer.receive(delivery),
            }
        }
        for frame in samples.chunks_mut(self.channels) {
            let [left, right] = self.mixer.next_frame();
            if let [first, second, others @ ..] = frame {
                (*first, *second) = (T::from_sample(left), T::from_sample(right));
                others.fill(T::EQUILIBRIUM);
            } else {
                frame.fill(T::from_sample(left.midpoint(right)));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn effect(library: &Library, name: &str, pan: f32) -> Order {
        Order::Command(MixerCommand::Effect { effect: library.effect(name).unwrap(), pan, transpose: 0.0 })
    }

    #[test]
    fn an_effect_leaves_the_device_within_50_ms() {
        // At worst a command just misses one period, and the next then waits behind the device's two.
        const PERIODS_WAITED: u32 = 3;
        let library = Arc::new(Library::embedded().unwrap());
        for rate in [22_050, 44_100, 48_000, 96_000] {
            let (commands, mut feed) = Feed::new(&library, rate, 1);
            let mut period = vec![0.0f32; period_frames(rate) as usize];
            feed.fill(&mut period);
            commands.send(effect(&library, "graze", 0.0)).unwrap();
            feed.fill(&mut period);
            let onset = period.iter().position(|sample| sample.abs() > 0.003).expect("it starts in the next period");
            let seconds = (PERIODS_WAITED * period_frames(rate) + onset as u32) as f32 / rate as f32;
            assert!(seconds < 0.05, "{seconds} s at {rate} Hz");
        }
    }

    #[test]
    fn a_surround_device_plays_on_its_front_pair() {
        let library = Arc::new(Library::embedded().unwrap());
        let (commands, mut feed) = Feed::new(&library, 48_000, 6);
        commands.send(effect(&library, "kill", -0.5)).unwrap();
        let mut samples = vec![1i16; 6 * 2400];
        feed.fill(&mut samples);
        let peak = |channel| samples.iter().skip(channel).step_by(6).map(|sample| sample.abs()).max().unwrap();
        assert!(peak(0) > peak(1) && peak(1) > 100);
        assert!((2..6).all(|channel| peak(channel) == 0));
    }
}
