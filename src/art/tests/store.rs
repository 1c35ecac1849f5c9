//! That the baked looks follow the content, and are baked ahead.

use super::own::{BLUE, GREEN, Shot, actor, squares};
use super::*;

fn pixels(art: &Art) -> usize {
    art.atlas.pages.iter().map(|page| page.image.pixels.len()).sum()
}

#[test]
fn a_changed_picture_shows_at_once_and_the_old_one_goes() {
    let (mut camera, mut held) = (Camera::new(0.25, false), Vec::new());
    let mut full_size = Camera::new(1.0, false);
    for color in [GREEN, BLUE, BLUE, GREEN] {
        assert!(
            Shot::with(&mut full_size, &actor(r#"art: "a.png""#, &[("a.png", squares(&[color]))]), 1)
                .shows(0, 200, color)
        );
    }
    for shade in 0..40 {
        Shot::with(&mut camera, &actor(r#"art: "a.png""#, &[("a.png", squares(&[[shade; 3]]))]), 1);
        held.push((camera.art.atlas.pages.len(), pixels(&camera.art)));
    }
    assert_eq!(held[5], held[39]);
}

#[test]
fn content_that_is_compiled_again_keeps_its_looks() {
    let mut art = Art::new(1.0, false);
    let [first, again] = [(); 2].map(|()| {
        art.tidy();
        art.rig(&actor(r#"art: "a.png""#, &[("a.png", squares(&[GREEN]))]), Usage::Actor, &Asset::Own(0), 1.0)
    });
    assert!(Rc::ptr_eq(&first, &again));
}

#[test]
fn a_level_s_looks_and_the_next_one_s_are_baked_ahead_and_those_that_are_past_go() {
    let (campaign, mut art) = (Content::campaign(), Art::new(1.5, false));
    art.bakes_ahead = true;
    let mut held = Vec::new();
    for level in 0..campaign.levels().len() {
        let mut sim = Sim::new(&campaign, &Setup { level, ..Setup::default() });
        sim.step(Input::default());
        art.tidy();
        art.draw_scenery(&mut DrawList::default(), &FieldView::of(&sim));
        assert_eq!(art.is_behind(), level == 0);
        while art.work() {}
        art.tidy();
        held.push(pixels(&art));
    }
    assert!(held[held.len() - 1] < held[3], "{held:?}");
}

#[test]
fn a_menu_s_portrait_holds_no_frame_up_and_shows_once_it_is_baked() {
    let (campaign, mut art) = (Content::campaign(), Art::new(1.0, false));
    art.bakes_ahead = true;
    let look = FieldView::of(&Sim::new(&campaign, &Setup::default())).pilot_portrait();
    let acting = Acting { time: 0.0, target: Vec2::ZERO, tint: Tint::WHITE, lights: true };
    let shows = |art: &mut Art| {
        let room = [Vec2::ZERO, Vec2::new(64.0, 64.0)];
        let image = picture(art, 64, 1.0, |art, list| art.fade_in_portrait(list, &campaign, &look, room, acting));
        image.pixels.iter().any(|pixel| pixel[3] == u8::MAX)
    };
    assert!(!shows(&mut art) && !art.has_waited() && art.is_behind());
    while art.work() {}
    (0..30).for_each(|_| art.tidy());
    assert!(shows(&mut art));
}
