//! The shader of each kind of layer, made from its file, `common.glsl`, and the names in the kind's tables.

use std::fmt::Write;

use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, CullFace, Equation, Pipeline, PipelineParams, RenderingBackend,
    ShaderMeta, ShaderSource, UniformBlockLayout, UniformDesc, UniformType, VertexAttribute, VertexFormat,
};

use crate::art::vista::{Kind, PASS_FIELDS, SHOT_FIELDS, VIEW};

const TEXTURES: [&str; 6] = ["own", "heights", "ramp", "rough", "puffs", "billows"];

/// A kind's own part of its shader.
pub fn source(kind: &Kind) -> &'static str {
    match kind.name {
        "Sky" => include_str!("sky.glsl"),
        "Planet" => include_str!("planet.glsl"),
        "Sea" => include_str!("sea.glsl"),
        "Land" => include_str!("land.glsl"),
        "Cloudbank" | "Funnel" => include_str!("vapour.glsl"),
        "Standing" | "Landmark" => include_str!("standing.glsl"),
        "Towers" => include_str!("towers.glsl"),
        "Halo" => include_str!("halo.glsl"),
        "Clouds" => include_str!("clouds.glsl"),
        "Aurora" => include_str!("aurora.glsl"),
        "Stars" | "Bolt" | "Weather" => include_str!("streaks.glsl"),
        "Whirl" | "Drift" => include_str!("pattern.glsl"),
        _ => include_str!("lens.glsl"),
    }
}

/// How many values a kind's shader takes: a shot's, and then a pass's.
pub fn value_count(kind: &Kind) -> usize {
    SHOT_FIELDS.len() + VIEW.dials.len() + PASS_FIELDS.len() + kind.dials.len()
}

/// Fails with what the driver said.
pub fn compile(gl: &mut dyn RenderingBackend, kind: &Kind, source: &str) -> Result<Pipeline, String> {
    let mut names = format!("#define IS_{}\n", kind.name.to_ascii_uppercase());
    let dials = |kind: &Kind| kind.dials.iter().map(|dial| (dial.name, dial.width)).collect();
    let fields: [Vec<_>; 4] = [SHOT_FIELDS.into(), dials(&VIEW), PASS_FIELDS.into(), dials(kind)];
    for (place, (name, width)) in fields.concat().into_iter().enumerate() {
        _ = writeln!(names, "#define {} values[{place}].{}", name.to_ascii_uppercase(), &"xyzw"[..width]);
    }
    let count = value_count(kind);
    let [vertex, fragment] = ["VERTEX", "FRAGMENT"].map(|stage| {
        let common = include_str!("common.glsl");
        format!("#version 100\n#define {stage}\nprecision highp float;\nuniform vec4 values[{count}];\n{names}{common}{source}")
    });
    let uniforms = vec![UniformDesc::new("values", UniformType::Float4).array(count)];
    let meta = ShaderMeta { uniforms: UniformBlockLayout { uniforms }, images: TEXTURES.map(String::from).into() };
    let shader = gl.new_shader(ShaderSource::Glsl { vertex: &vertex, fragment: &fragment }, meta);
    let over = BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
    let cull_face = if matches!(kind.name, "Land" | "Towers") { CullFace::Back } else { CullFace::Nothing };
    Ok(gl.new_pipeline(
        &[BufferLayout::default()],
        &[VertexAttribute::new("node", VertexFormat::Float3)],
        shader.map_err(|fault| fault.to_string())?,
        PipelineParams { color_blend: Some(over), cull_face, ..PipelineParams::default() },
    ))
}
