//! Draws vistas: each into a texture of its own, which a lens then puts among the frame's sprites.
//!
//! Only that texture is ever bent, blurred or graded, so nothing here can touch a bullet.

mod meshes;
pub mod programs;
#[cfg(all(test, target_os = "linux"))]
mod tests;

use macroquad::math::Rect;
use macroquad::miniquad::{
    FilterMode, MipmapFilterMode, PassAction, Pipeline, RenderPass, RenderingBackend, TextureId, TextureParams,
    TextureWrap,
};

use crate::art::vista::{KINDS, Kind, LENS, Mesh, PASS_FIELDS, Shot, Value};
use crate::storage::profile::Quality;
use meshes::Meshes;

/// A larger rectangle counts as this many pixels.
const MOST_PIXELS: f32 = 1.3e6;
/// Along each side: the share of those pixels that a vista's texture has, and the share of a grid's squares.
const HIGH: [f32; 2] = [0.85, 0.75];
const MEDIUM: [f32; 2] = [0.5, 0.5];
/// What is left of the first where there is a body of cloud, which is soft, and dear for each pixel.
const VAPOUR: f32 = 0.6;

/// A shot, and its place in a frame.
pub struct Placed {
    pub shot: Shot,
    /// In logical pixels.
    pub rect: Rect,
    pub clip: [f32; 4],
    /// How many calls of sprites lie beneath it.
    pub over: usize,
}

struct Target {
    pass: RenderPass,
    texture: TextureId,
    size: [u32; 2],
}

/// Gives the texture of an atlas page, and whether this is the first time since it was made.
pub type Pages<'a> = &'a mut dyn FnMut(usize) -> (TextureId, bool);

#[derive(Default)]
pub struct Painter {
    /// For each of the kinds, and then for the lens.
    programs: Vec<Pipeline>,
    meshes: Meshes,
    /// One for each vista of a frame.
    targets: Vec<Target>,
}

impl Painter {
    pub fn is_ready(&self) -> bool {
        self.programs.len() > KINDS.len()
    }

    /// Compiles one more shader, and draws a triangle with it: drivers leave much of the work until then.
    pub fn prepare(&mut self, gl: &mut dyn RenderingBackend, source: fn(&Kind) -> &'static str) -> Result<(), String> {
        let kind = KINDS.get(self.programs.len()).unwrap_or(&LENS);
        let program = programs::compile(gl, kind, source(kind)).map_err(|cause| format!("{}: {cause}", kind.name))?;
        self.programs.push(program);
        let sample = gl.new_texture_from_rgba8(2, 2, &[0; 16]);
        repeat(gl, sample);
        let pass = self.target(gl, 0, [2, 2]).pass;
        gl.begin_pass((!self.is_ready()).then_some(pass), PassAction::Nothing);
        let mut textures = [sample; 6];
        if self.is_ready() {
            textures[0] = self.targets[0].texture;
        }
        let values = vec![[0.0; 4]; programs::value_count(kind)];
        self.draw(gl, program, (kind.mesh, 1), &textures, &values);
        gl.end_render_pass();
        gl.delete_texture(sample);
        Ok(())
    }

    /// Draws a frame's vista of some number into its texture. `ratio` is the pixels to a logical one.
    pub fn paint(
        &mut self,
        gl: &mut dyn RenderingBackend,
        (number, placed): (usize, &Placed),
        quality: Quality,
        ratio: f32,
        pages: Pages<'_>,
    ) {
        let ([sharpness, fineness], Placed { shot, rect, .. }) =
            (if quality == Quality::High { HIGH } else { MEDIUM }, placed);
        let sharpness = sharpness * if shot.passes.iter().any(|pass| pass.kind.is_vapour()) { VAPOUR } else { 1.0 };
        let scale = ratio.min((MOST_PIXELS / (rect.w * rect.h)).sqrt()) * sharpness;
        let size = [rect.w, rect.h].map(|side| ((side * scale).round() as u32).clamp(1, 2048));
        let [red, green, blue, alpha] = shot.base.map_or([0.0; 4], |[red, green, blue, _]| [red, green, blue, 1.0]);
        let target = self.target(gl, number, size).pass;
        gl.begin_pass(Some(target), PassAction::clear_color(red, green, blue, alpha));
        for pass in &shot.passes {
            let mut values = [&shot.values[..], &pass.values].concat();
            let (mesh, squares) = match pass.kind.mesh {
                Mesh::Grid(columns, rows) => {
                    let [columns, rows] = [columns, rows].map(|count| ((f32::from(count) * fineness) as u16).max(2));
                    values[shot.values.len()][..2].copy_from_slice(&[columns.into(), rows.into()]);
                    (Mesh::Grid(columns, rows), i32::from(columns) * i32::from(rows))
                }
                Mesh::Squares(each) => {
                    values[shot.values.len()][..2].copy_from_slice(&size.map(|side| side as f32));
                    (pass.kind.mesh, i32::from(each) * pass.values[PASS_FIELDS.len() + 1][0] as i32)
                }
            };
            let textures = pass.pages.map(|page| map(gl, pages, page));
            if pass.kind.is_vapour() {
                // Within a loop, a driver cannot tell how far away a texture is.
                for texture in [textures[0], textures[5]] {
                    gl.texture_set_min_filter(texture, FilterMode::Linear, MipmapFilterMode::None);
                }
            }
            let program = KINDS.iter().position(|kind| kind.name == pass.kind.name).unwrap_or_default();
            self.draw(gl, self.programs[program], (mesh, squares), &textures, &values);
        }
        gl.end_render_pass();
    }

    /// Draws a painted vista over the present pass's viewport.
    pub fn show(&mut self, gl: &mut dyn RenderingBackend, number: usize, shot: &Shot, pages: Pages<'_>) {
        let (Target { texture, size, .. }, grain) = (&self.targets[number], map(gl, pages, shot.grain));
        let values = [&shot.values[..], &[[size[0] as f32, size[1] as f32, 0.0, 0.0], [0.0; 4]]].concat();
        let Mesh::Grid(columns, rows) = LENS.mesh else { return };
        let (textures, squares) = ([*texture, grain, grain, grain, grain, grain], i32::from(columns * rows));
        self.draw(gl, self.programs[KINDS.len()], (LENS.mesh, squares), &textures, &values);
    }

    /// Frees the textures of all but so many vistas.
    pub fn keep_targets(&mut self, gl: &mut dyn RenderingBackend, count: usize) {
        self.targets.drain(count.min(self.targets.len())..).for_each(|target| gl.delete_render_pass(target.pass));
    }

    fn draw(
        &mut self,
        gl: &mut dyn RenderingBackend,
        program: Pipeline,
        (mesh, squares): (Mesh, i32),
        textures: &[TextureId],
        values: &[Value],
    ) {
        let [nodes, corners] = self.meshes.buffers(gl, mesh);
        gl.apply_pipeline(&program);
        gl.apply_bindings_from_slice(&[nodes], corners, textures);
        gl.apply_uniforms_from_bytes(values.as_ptr().cast(), size_of_val(values));
        gl.draw(0, 6 * squares, 1);
    }

    fn target(&mut self, gl: &mut dyn RenderingBackend, number: usize, size: [u32; 2]) -> &Target {
        if self.targets.get(number).is_none_or(|target| target.size != size) {
            self.keep_targets(gl, number);
            let texture =
                gl.new_render_texture(TextureParams { width: size[0], height: size[1], ..Default::default() });
            self.targets.push(Target { pass: gl.new_render_pass(texture, None), texture, size });
        }
        &self.targets[number]
    }
}

/// A page's texture, made to repeat.
fn map(gl: &mut dyn RenderingBackend, pages: Pages<'_>, page: usize) -> TextureId {
    let (texture, is_new) = pages(page);
    if is_new {
        repeat(gl, texture);
    }
    texture
}

fn repeat(gl: &mut dyn RenderingBackend, texture: TextureId) {
    gl.texture_set_wrap(texture, TextureWrap::Repeat, TextureWrap::Repeat);
    gl.texture_generate_mipmaps(texture);
    gl.texture_set_min_filter(texture, FilterMode::Linear, MipmapFilterMode::Linear);
}
