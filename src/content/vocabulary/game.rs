//! The words of a `Game`.

use super::{Field, IMPORTS, LOOKS, SOUNDS, VERSION, Word, word};

const ID: Field = ("id", "What scores go by, so that the name is free to change. Default: the name.");
const MUSIC: Field = ("music", "A tune's name.");

pub(super) const GAME: Word = word("Game", "Stages in order, with a title screen, ships and an ending. What it leaves out is the built-in game's.", &[
    ("name", "Its title."),
    VERSION, ID,
    ("subtitle", "A line shown under the name. Default: none."),
    ("edition", "Raise it when a change makes old scores unfair. They stay, in tables of their own. Default 1."),
    ("stages", "The paths of its stages, in order. One may come twice."),
    ("title", "Its title screen."),
    ("modes", "The ways to play it. Default: one, `Play`."),
    ("ships", "The ships to choose from: each a built-in one's id in quotes, or a ship of its own."),
    ("survival", "Its lives and bombs."),
    ("scoring", "What earns points and power."),
    ("ending", "What follows the last stage."),
    ("tracks", "The tunes of its music room. Default: none, and no such room."),
    ("credits", "Who made it, as `{\"Music\": \"a name\"}`."),
    ("languages", "Its translations: the path of a gettext catalogue for each language's tag, as `{\"ja\": \"ja.po\"}`. Default: none."),
    IMPORTS, LOOKS, SOUNDS,
]);

pub const TITLE: Word = word("Title", "A game's title screen, under `title`.", &[
    ("logo", "The name of a look to show in place of the game's name. Default: none."),
    ("backdrop", "A backdrop's name."),
    MUSIC,
]);

pub const MODE: Word = word("Mode", "A way to play a game, under `modes`. It has a row in the title's menu, and its own scores.", &[
    ("name", "The label of its row."),
    ID,
    ("about", "A line shown while its row is selected."),
    ("stages", "Its stages. Default: the game's."),
    ("survival", "Changes to the game's `survival`."),
    ("ending", "Its ending. Default: the game's."),
    ("bosses_only", "If true it is a boss rush: each stage is cut down to its last `Boss` that has no `when`."),
    ("opened_by", "An earlier mode's id. This one is shut until that is cleared with no continue. Practice can always reach it."),
    ("in_extras", "If true its row is under Extras, which keeps the title's menu short."),
]);

pub const ENDING: Word = word("Ending", "What follows a game's last stage, under `ending`.", &[
    ("slides", "What it shows, in order, before the credits."),
    MUSIC,
]);

pub const SLIDE: Word = word("Slide", "One picture of an ending, under `slides`.", &[
    ("text", "The words under it."),
    ("backdrop", "A backdrop's name. Default: that of the slide before, or of the title."),
    ("portrait", "The name of a look to show. Default: the ship glides over the backdrop."),
    ("ship", "A ship's id. It shows only after a run with that ship."),
    ("continued", "If true it shows only after a run with a continue, and if false only after one with none."),
]);

pub const TRACK: Word = word("Track", "A tune in the music room, under `tracks`.", &[
    MUSIC,
    ("title", "The label of its row. Default: the tune's name."),
    ("about", "A line shown while its row is selected."),
    ("backdrop", "The name of a backdrop to show while it plays. Default: that of the track before, or of the title."),
    ("portrait", "The name of a look to show over that. Default: none."),
]);

pub const SURVIVAL: Word = word("Survival", "Lives and bombs, under `survival`.", &[
    ("lives", "Spare lives, at the start and after a continue."),
    ("bombs", "Bombs at the start, and at least this many after a death."),
    ("power", "The power at the start, of 400."),
    ("most_in_stock", "The most lives, or bombs, that can be held. It is never less than those above."),
    ("ticks_to_bomb", "The ticks after a hit in which a bomb still saves the ship."),
    ("ticks_down", "The ticks between a death and the next ship."),
    ("ticks_safe", "The ticks for which that ship cannot be hit."),
    ("power_lost", "The power that a death costs, of 400."),
    ("ticks_between_stages", "The ticks for which a stage's results show."),
]);

pub const SCORING: Word = word("Scoring", "Points, pressure and power, under `scoring`.", &[
    ("graze", "The points for a graze."),
    ("graze_reach", "How near a bullet's edge must come to the ship's centre to be grazed."),
    ("pressure_per_graze", "The pressure that a graze adds, of 1000."),
    ("pressure_per_multiple", "The pressure that adds 1 to the score's multiple."),
    ("least_release", "The least pressure that can be released."),
    ("release_radius", "The reach of a release, as `(with no pressure, with all of it)`."),
    ("released_bullet", "The points for each bullet that a release takes."),
    ("cancelled_bullet", "The points for each bullet that a bomb, or the end of an attack, takes."),
    ("collection_line", "The y above which the ship draws in every item, and points are worth their most."),
    ("point_item", "The most that a point item is worth."),
    ("power_item", "The power in a small item, of 400."),
    ("big_power_item", "The power in a big one."),
    ("spare_power_item", "The points for a power item at full power."),
    ("tick_left", "The points for each tick left on the clock when a boss's phase is beaten."),
    ("boss_damage", "In a phase with `health`, a graze's points and pressure go by the damage being dealt: this much a tick gives their usual worth. 0 turns that off."),
    ("stage_clear", "The points for clearing a stage, times its number."),
    ("extra_lives", "The scores that each earn a life, in rising order."),
]);

pub const SHIP: Word = word("Ship", "A ship of a game's own, under `ships`.", &[
    ("name", "Its name."),
    ID,
    ("like", "The id of the built-in ship that has whatever this leaves out. Default: the first."),
    ("blurb", "A line about it, shown where ships are chosen."),
    ("pilot", "The name of who flies it, shown there too. Default: none."),
    ("portrait", "The name of that pilot's look. Default: none."),
    ("look", "A look's name. Default: that of the ship that it is `like`."),
    ("drone_look", "The name of its drones' look."),
    ("speed", "Its speed."),
    ("focused_speed", "Its speed while focused."),
    ("drone_lag", "Gives it drones, which close 1/n of the gap to it each tick; 0 for none."),
    ("guns", "What it fires."),
    ("focused_guns", "What it fires while focused. Default: its `guns`, if those are given."),
    ("bomb", "Its bomb."),
]);

pub const GUN: Word = word("Gun", "One of a ship's `guns`.", &[
    ("damage", "The damage of each shot. Default 4."),
    ("every", "The ticks from one volley to the next. Default 4."),
    ("speed", "The speed of its shots. Default 14."),
    ("barrels", "One shot for each `(offset to the right, angle from straight up)`. Default `[(0, 0)]`."),
    ("look", "Its shots' look: `dart`, `lance`, `missile`, `tracer`, a bullet's, or your own. Default `dart`."),
    ("power", "The power from which it fires, of 400. Default 0."),
    ("seek", "Turns its shots toward the nearest enemy, by this many degrees a tick."),
    ("intercept", "The same, but toward where that enemy is going to be."),
    ("on_drones", "If true each drone fires it, and the ship does not."),
]);

pub const BOMB: Word = word("Bomb", "A ship's `bomb`.", &[
    ("name", "Its name."),
    ("ticks", "How long it lasts."),
    ("damage", "The damage for each tick that an enemy spends in its area."),
    ("area", "Where it clears bullets and does damage."),
    ("portrait", "The name of the look that cuts in with it. Default: the ship's `portrait`."),
]);

pub const BOMB_AREAS: &[Word] = &[
    word("Wave", "A circle that grows from where the bomb was set off.", &[("speed", "How fast its radius grows.")]),
    word("Column", "A band from the ship to the top of the field.", &[("radius", "Half its width.")]),
    word("Shield", "A circle that goes with the ship.", &[("radius", "Its radius.")]),
];
