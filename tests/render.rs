//! `squall render`, through the binary and with no display.

use std::io::Cursor;

use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;
use tempfile::TempDir;

/// One red ball, which is at (100, 112) after 50 ticks.
const BALL: &str = r#"Pattern(duration: 50, script: [Fire(look: "ball", color: "red", angle: 0, speed: 2)])"#;

/// Renders `text` to a file called `name`, and gives what was written there.
fn render(text: &str, name: &str, flags: &[&str]) -> (Assert, Option<Vec<u8>>) {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("in.ron"), text).unwrap();
    let mut command = cargo_bin_cmd!("squall");
    command.current_dir(&folder).env_remove("DISPLAY").args(["render", "in.ron", "-o", name]).args(flags);
    (command.assert(), std::fs::read(folder.path().join(name)).ok())
}

struct Picture {
    size: (u32, u32),
    rgb: Vec<u8>,
}

impl Picture {
    fn of_ball(flags: &[&str]) -> Self {
        let (outcome, bytes) = render(BALL, "out.png", flags);
        outcome.success();
        let mut reader = png::Decoder::new(Cursor::new(bytes.unwrap())).read_info().unwrap();
        let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut rgb).unwrap();
        Self { size: (frame.width, frame.height), rgb }
    }

    fn is_white(&self, x: u32, y: u32) -> bool {
        self.rgb[3 * (y * self.size.0 + x) as usize..][..3].iter().all(|&channel| channel > 240)
    }
}

#[test]
fn a_picture_shows_the_bullet_where_it_is_at_that_tick() {
    let end = Picture::of_ball(&["--scale", "1"]);
    assert_eq!(end.size, (384, 448));
    assert!(end.is_white(292, 112) && !end.is_white(232, 112));
    let early = Picture::of_ball(&["--scale", "0.5", "--ticks", "20", "--grey"]);
    assert!(early.is_white(116, 56) && !early.is_white(146, 56));
    assert!(early.rgb.chunks(3).all(|pixel| pixel[0] == pixel[1] && pixel[1] == pixel[2]));
}

#[test]
fn a_sheet_has_its_moments_in_order() {
    let sheet = Picture::of_ball(&["--sheet", "2", "--scale", "0.5", "--from", "10"]);
    assert_eq!(sheet.size, (2 * 192 + 4, 224));
    assert!(sheet.is_white(96 + 30, 56) && sheet.is_white(196 + 96 + 50, 56));
}

#[test]
fn an_animation_plays_at_the_speed_of_the_game() {
    let (outcome, bytes) = render(BALL, "out.GIF", &["--ticks", "60", "--scale", "0.5"]);
    outcome.success();
    let frames: Vec<_> =
        gif::Decoder::new(Cursor::new(bytes.unwrap())).unwrap().into_iter().map(Result::unwrap).collect();
    assert_eq!(frames.iter().map(|frame| frame.delay).sum::<u16>(), 100);
    assert!(frames.windows(2).all(|pair| pair[0].buffer != pair[1].buffer));
}

#[test]
fn wrong_usage_and_faults_write_nothing_and_say_why() {
    let cases: [(&str, &str, &[&str], i32, &str); 8] = [
        (BALL, "out.jpg", &[], 2, ".png or .gif"),
        (BALL, "out.gif", &["--sheet", "4"], 2, ".png"),
        (BALL, "out.png", &["--scale", "NaN"], 2, "0.25 to 4"),
        (BALL, "out.png", &["--from", "51"], 2, "past the last tick"),
        (BALL, "out.png", &["--sheet", "64", "--scale", "4"], 2, "too large"),
        (BALL, "out.gif", &["--ticks", "36001"], 2, "at most 36000"),
        (BALL, "nowhere/out.png", &["--scale", "0.25"], 1, "cannot write nowhere/out.png"),
        ("Pattern(script: [Fier()])", "out.png", &[], 1, "in.ron:1:"),
    ];
    for (text, name, flags, code, cause) in cases {
        let (outcome, bytes) = render(text, name, flags);
        let said = String::from_utf8_lossy(&outcome.code(code).get_output().stderr).into_owned();
        assert!(said.contains(cause) && bytes.is_none(), "{name} {flags:?}: {said}");
    }
}
