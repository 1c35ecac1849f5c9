//! Screenshots by the real renderer. It needs a display, such as `xvfb-run` gives. See docs/scenery.md.
//!
//! Each picture is `FILE.png=STAGE,PLACE,TICKS`, with `,bomb` after it for a bomb just before; or `FILE.png=title`.
//! With `,film` it saves every third of those ticks, as `FILE-001.png` and so on. The pilot flies from the place on.
//! The stage is a path, or a number from 1, which `/2` after it flies in the second ship.
//! Other arguments are a size such as `1920x1080`, a quality, and `field`, which leaves out all but the field.

use squall::Input;
use squall::probes::{Flight, Orders, Screening, Survey};

/// How long before the picture a bomb goes off.
const BOMB_TICKS: usize = 30;
const FILM_STEP: usize = 3;

fn main() {
    let (pictures, options): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|argument| argument.contains('='));
    let (mut size, mut quality, mut is_field) = (None, "high".to_owned(), false);
    for option in options {
        match option.split_once('x') {
            Some(sides) => size = Some(<[_; 2]>::from(sides).map(|side| side.parse().expect("a size in pixels"))),
            None if option == "field" => is_field = true,
            None => quality = option,
        }
    }
    Screening::open(size.unwrap_or(if is_field { [576, 672] } else { [1280, 720] }), async move {
        let mut screening = Screening::new(&quality).expect("the qualities are low, medium and high");
        let mut save = |flight: Option<&Flight>, file: &str| {
            match flight {
                Some(flight) if is_field => screening.show_field(flight),
                flight => screening.show(flight),
            }
            assert_eq!(screening.trouble(), None);
            let mut picture = screening.picture();
            picture.get_image_data_mut().iter_mut().for_each(|pixel| pixel[3] = u8::MAX);
            picture.export_png(file);
        };
        for (file, moment) in pictures.iter().filter_map(|picture| picture.split_once('=')) {
            if moment == "title" { save(None, file) } else { fly(moment, file, &mut save) }
        }
    });
}

fn fly(moment: &str, file: &str, save: &mut impl FnMut(Option<&Flight>, &str)) {
    let parts: Vec<_> = moment.split(',').collect();
    let [stage, place, ticks, ..] = parts[..] else { panic!("a picture is FILE.png=STAGE,PLACE,TICKS") };
    let ticks: u32 = ticks.parse().expect("a whole number of ticks");
    let (number, ship) = stage.split_once('/').unwrap_or((stage, "1"));
    let mut flight = match [number, ship].map(str::parse::<usize>) {
        [Ok(number), Ok(ship)] => Flight::in_ship(number.clamp(1, Flight::stages()) - 1, ship.saturating_sub(1)),
        _ => Flight::open(stage.as_ref()),
    };
    flight.start_at(place);
    assert!(flight.fly_to(place), "the stage has no `{place}`; its cues are {:?}", flight.cues());
    let orders = Orders { human: true, shoots: true, live: true, ticks: Some(ticks) };
    let route = Survey::new(&flight.sim, orders).finish().route;
    for (tick, &input) in route.iter().enumerate() {
        let bombs = parts.get(3) == Some(&"bomb") && tick == route.len().saturating_sub(BOMB_TICKS);
        flight.step(Input { buttons: input.buttons | if bombs { Input::BOMB } else { 0 }, ..input });
        if parts.get(3) == Some(&"film") && tick % FILM_STEP == 0 {
            save(Some(&flight), &file.replace(".png", &format!("-{:03}.png", tick / FILM_STEP + 1)));
        }
    }
    save(Some(&flight), file);
}
